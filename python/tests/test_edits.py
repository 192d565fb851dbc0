"""What is played is the function that was passed, whatever has become of its file."""

import linecache
import subprocess
import sys
from pathlib import Path

import pytest
from IPython.core.interactiveshell import InteractiveShell

from dicesim import InputError, script

GAME = """\
import random
from dicesim import d

def helper(face):
    return face > 2 and face < 5

def play(sides=6, *, bonus=1):
    total = random.randint(1, 1)
    for _ in range(2):
        if d(sides) > 3:
            total += bonus
        total += 2
    assert total > 0 or d(2)
    if not helper(d(6)):
        total -= len([face for face in (4, 5) if face > total])
    return total
"""

EDITS = {
    "not": ("if not helper", "if helper"),
    "or": ("> 0 or", "> 0 and"),
    "and_in_a_helper": ("2 and face", "2 or face"),
    "indent": ("        total += 2", "            total += 2"),
    "dedent": ("        total += 2", "    total += 2"),
    "comparison": ("> 3", ">= 3"),
    "operator": ("total -= len", "total += len"),
    "sign": ("return total", "return -total"),
    "equal_constant": ("(1, 1)", "(1, True)"),
    "in_a_comprehension": ("if face > total", "if not face > total"),
    "parameters": ("sides=6, *, bonus=1", "bonus=6, *, sides=1"),
    "default_gone": ("bonus=1", "bonus"),
    "shortened": (GAME, "pass\n"),
    "broken": ("return total", "return total +"),
}


def edit(name, old, new):
    assert old in GAME
    Path(f"{name}.py").write_text(GAME.replace(old, new))
    linecache.clearcache()  # an edit of the same size, within one tick of the clock


# pytest rewrites the asserts of a module with the second name.
@pytest.mark.parametrize("name", ["edited", "test_edited"])
@pytest.mark.parametrize("kind", EDITS)
def test_an_edit_since_the_import_is_refused(module, name, kind):
    game = module(name, GAME)
    assert ("@pytest_ar" in vars(game)) == (name == "test_edited")
    assert "if not helper(d(6)):" in script.source(game.play)
    edit(name, *EDITS[kind])
    with pytest.raises(InputError) as raised:
        script.source(game.play)
    assert raised.value.advice == "reload its module, or run its cell again"
    assert Path(raised.value.place.file).samefile(f"{name}.py")


@pytest.mark.parametrize("name", ["edited", "test_edited"])
def test_comments_and_layout_may_change(module, name):
    game = module(name, GAME)
    edit(name, "    return face > 2 and", "    # A comment.\n\n    return (face>2) and")
    assert "return (face>2) and" in script.source(game.play)


def test_defaults_are_those_of_the_function(module):
    game = module("edited", GAME)
    edit("edited", "sides=6, *, bonus=1", "sides=8, *, bonus=True")
    assert "def play(sides=6, *, bonus=1):" in script.source(game.play)
    game.play.__kwdefaults__ = None
    with pytest.raises(InputError, match="doesn't have the defaults of this def"):
        script.source(game.play)


def test_of_two_defs_the_one_that_was_passed(module):
    text = "def play(x=1): return not x\nfirst = play\ndef play(x=1): return x\n"
    game = module("twice", text)
    Path("twice.py").write_text("\n\n" + text)
    assert script.source(game.first) == "def play(x=1): return not x\n"
    assert script.source(game.play) == "def play(x=1): return x\n"


def test_the_cells_of_a_notebook(monkeypatch, tmp_path):
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])  # a shell replaces it
    shell = InteractiveShell()
    shell.run_cell("from __future__ import annotations").raise_error()
    shell.run_cell(GAME + "first = play\n%pwd").raise_error()
    shell.run_cell(GAME.replace("if not helper", "if helper")).raise_error()
    assert "if not helper" in script.source(shell.user_ns["first"])
    assert "if helper" in script.source(shell.user_ns["play"])


def test_an_assert_that_python_skips_is_not_played():
    Path("game.py").write_text(GAME + "import dicesim\nprint(dicesim.script.source(play))\n")
    played = subprocess.check_output([sys.executable, "-O", "game.py"], text=True)
    assert "    pass\n    if not helper" in played
    assert "assert" not in played
