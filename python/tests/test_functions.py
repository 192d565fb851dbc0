"""A Python function as a script."""

import functools
import random
import re
import subprocess
import sys
from pathlib import Path
from random import choice as pick

import numpy as np
import pytest

import dicesim
from dicesim import InputError, Place, RunError, d, pool, script

GOAL = 3 * 4
FACES = {"low": [1, 2], "high": (np.int64(5),), "odd": {1, 3}, "all": range(6)}
PATTERN = re.compile("6")


def two_sixes(sides=6):
    """Rolls until two sixes running."""
    rolls = run = 0
    while run < 2:
        rolls += 1
        run = run + 1 if d(sides) == sides else 0
    return rolls


def test_a_function_is_played_and_solved():
    assert two_sixes() >= 2
    assert script.analyze(two_sixes, games=10**4, seed=1).mean == pytest.approx(42, abs=2)
    solved = script.solve(two_sixes, arguments={"sides": range(4, 13)})
    assert [row.mean for row in solved] == pytest.approx([n * n + n for n in range(4, 13)])
    assert solved[0].variables == {"sides": 4}
    assert str(solved).startswith("Rolls until two sixes running")


def test_its_result_verifies_without_python(cli):
    script.analyze(two_sixes, games=1000).save("a.json")
    assert "matches" in cli("verify a.json")


def test_its_file_is_that_of_the_command_line_on_its_source(cli):
    Path("two_sixes").write_text(script.source(two_sixes))
    wanted = cli("script analyze two_sixes --function two_sixes -n 1k --seed 1 --format json")
    assert script.analyze(two_sixes, games=1000, seed=1).render("json") == wanted


def reaches(total: "int") -> np.bool_:
    return total >= GOAL


def with_helpers(bonus=GOAL // 6, *, goal=GOAL):
    GOAL: float = [bonus for bonus in FACES["low"]][0]  # noqa: C416, RUF015
    total = dicesim.d(2) + random.randint(1, 1) + pick(FACES["high"]) + pool(1, 1)[0] + bonus
    return reaches(total + GOAL) and goal == 12 and 3 in FACES["odd"] and 5 in FACES["all"]


def test_helpers_constants_and_every_form_of_import():
    assert {with_helpers() for _ in range(200)} == {True, False}
    assert script.solve(with_helpers).mean == 0.5


def test_a_constant_has_the_value_that_it_has_now(monkeypatch):
    monkeypatch.setitem(globals(), "GOAL", 0)
    assert script.solve(with_helpers).mean == 1


def test_closures_of_one_def_keep_their_own_values():
    def die(sides):
        def roll(times=1):
            return d(sides) + (roll(times - 1) if times > 1 else 0)

        return roll

    small, large = die(2), die(100)

    def play():
        roll, roll_2 = 1000, 2000
        return small(2) + large() + roll + roll_2

    assert script.solve(play).mean == pytest.approx(3053.5)


def test_helpers_in_other_modules(module):
    module("parts", "from dicesim import d\nN = 2\ndef max(): return d(N)\ndef f(): return max()\n")
    game = module(
        "whole",
        """
        import parts
        from parts import f as g
        N = 100
        def f():
            print(f"é {parts.N}")
            return max(g(), 0) + N + (parts.
                N) + parts.f()
        """,
    )
    assert script.solve(game.f).mean == 105


def test_a_nested_function_keeps_its_strings():
    def play():
        return """a
        b"""

    assert script.source(play).endswith('    return """a\n        b"""\n')


@pytest.mark.parametrize("name", script.bundled())
def test_a_bundled_game_runs_in_python_and_as_a_function(module, name):
    game = module(f"bundled_{name}", script.source(name))
    assert game.play() is not None
    keywords = {"games": 200, "seed": 1, "exact": False}
    if name == "pig_duel":
        keywords["arguments"] = {"goal": 20}
    ours, theirs = script.analyze(game.play, **keywords), script.analyze(name, **keywords)
    assert [row.histogram for row in ours] == [row.histogram for row in theirs]


def test_dice_in_python():
    random.seed(1)
    first = pool(50, 6)
    random.seed(1)
    assert pool(50, 6) == first == sorted(first, reverse=True)
    assert set(first) == {d(6) for _ in range(500)} == set(range(1, 7))
    assert (d(0, 6), d(3, 1)) == (0, 3)


def tries():
    with open("dice.txt"):
        return d(6)


def calls_tries():
    return tries()


def reads_a_pattern():
    return PATTERN.groups


def reads_nothing():
    return MISSING  # noqa: F821


def changes_a_constant():
    FACES["low"].append(1)


@pytest.mark.parametrize(
    ("function", "at", "words"),
    [
        (calls_tries, tries, "with"),
        (reads_a_pattern, reads_a_pattern, "PATTERN is a value of type Pattern"),
        (reads_nothing, reads_nothing, "MISSING"),
        (changes_a_constant, changes_a_constant, "changes the top-level 'FACES'"),
    ],
    ids=lambda value: getattr(value, "__name__", ""),
)
def test_an_error_gives_the_line_in_the_users_file(function, at, words):
    line = at.__code__.co_firstlineno + 1
    with pytest.raises(InputError) as raised:
        script.solve(function)
    first, shown, caret = str(raised.value).splitlines()[:3]
    assert first.startswith(f"{__file__}:{line}: ")
    assert words in first
    assert shown == Path(__file__).read_text().splitlines()[line - 1]
    assert caret.strip() == "^"
    assert raised.value.place == Place(__file__, line)


@pytest.mark.parametrize(
    ("function", "words"),
    [
        (random.Random().choice, "so that each game can make its own objects"),
        (functools.partial(two_sixes, 4), "as arguments="),
        (print, "must be a plain def"),
    ],
    ids=["method", "partial", "built_in"],
)
def test_only_a_function_is_taken(function, words):
    with pytest.raises(InputError, match=words):
        script.solve(function)


def test_a_function_without_source():
    names = {}
    exec("def play(): return 1", names)
    with pytest.raises(InputError, match="can't be found"):
        script.solve(names["play"])


def test_a_function_in_a_command():
    code = "import dicesim\ndef f(): return dicesim.d(3)\nprint(dicesim.script.solve(f).max)"
    assert subprocess.check_output([sys.executable, "-c", code, "an argument"]) == b"3\n"


def short_list():
    return [1, 2, 3, 4, 5][d(6) - 1]


def test_the_advice_on_a_fault_shows_it(capsys):
    with pytest.raises(InputError, match=re.escape("script.play() shows it with rolls=[6]")):
        script.solve(short_list)
    script.play(short_list, rolls=[6])
    place = f"{__file__}:{short_list.__code__.co_firstlineno + 1}"
    assert f"d6: 6   {place}: return" in (out := capsys.readouterr().out)
    assert f"\n{place}: index 5 is out of range" in out


def test_the_advice_on_a_failed_game_replays_it(capsys):
    with pytest.raises(RunError, match="max_rolls=") as raised:
        script.analyze(two_sixes, arguments={"sides": 4}, max_rolls=60, seed=1)
    eval(str(raised.value).splitlines()[-1])
    assert capsys.readouterr().out.count("d4:") == 60


def test_the_table_says_how_to_replay_a_game(capsys):
    result = script.analyze(two_sixes, games=100, seed=1)
    eval(str(result).splitlines()[-1])
    assert capsys.readouterr().out.endswith(f"Result: {result.max}\n")
