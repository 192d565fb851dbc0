"""Bad input raises InputError, in Python's terms."""

import ast
import itertools
import re
from pathlib import Path

import pytest

import dicesim
from dicesim import InputError, RunError, card, dice, script, snake
from dicesim._spelling import Spelling

REFUSED = {
    "size= must be a whole number": lambda: snake.analyze(size=1),
    "size= must be a whole number from 2": lambda: snake.analyze(size=2.5),
    "trap_every=, unless it is none,": lambda: snake.analyze(trap_every=True),
    "size= takes one value here": lambda: snake.analyze(size=[10, 20]),
    "size= has no values": lambda: snake.sweep(size=[]),
    "size= has more than 100,000 values": lambda: snake.sweep(size=itertools.count(2)),
    "size= must be a number or a string": lambda: snake.sweep(size=[[2, 3]]),
    "size='9..2' runs backwards": lambda: snake.sweep(size="9..2"),
    "did you mean max_turns=?": lambda: snake.analyze(max_turn=5),
    "has no keyword games=; it is for sweep() and analyze()": lambda: snake.solve(games=5),
    "takes only keywords": lambda: snake.analyze(30),
    "jumps= must be pairs": lambda: snake.analyze(jumps=[1, 2]),
    "board= must be plain text": lambda: snake.analyze(board="a\0b"),
    "games= must be": lambda: snake.analyze(games=-1),
    "games= is far too large": lambda: snake.analyze(games=10**5000),
    "seed= must be a whole": lambda: snake.analyze(seed=2**64),
    "seed= must be an int": lambda: snake.analyze(seed=1e19),
    "margin= must be a number above 0": lambda: snake.analyze(margin=float("nan")),
    "threads= must be": lambda: snake.analyze(threads=0),
    "kernel= must be": lambda: snake.analyze(kernel="fast"),
    "exact= must be True or False": lambda: snake.analyze(exact="no"),
    "progress= must be": lambda: snake.analyze(progress="yes"),
    "shard= needs seed=,": lambda: snake.analyze(shard=(0, 2)),
    "shard= must be an index and a count": lambda: snake.analyze(shard=3, seed=1),
    "checkpoint_every= needs checkpoint=": lambda: snake.analyze(checkpoint_every=5),
    "chart='curve' needs a sweep": lambda: snake.analyze(games=10**15, chart="curve"),
    "q900": lambda: snake.analyze(figures="q900"),
    "none of the rule sets can be played": lambda: snake.sweep(size=[19, 20], sides=1),
    "add variant='yahtzee'": lambda: card.solve(joker="free"),
    "needs one expression": dice.solve,
    "the expression must be a string": lambda: dice.solve(6),
    "as in variables={'n': range(3, 11)}": lambda: dice.sweep("{n}d6"),
    "variables['m'] is never used": lambda: dice.solve("d6", variables={"m": [1, 2]}),
    "variables go in variables={'n': ...}": lambda: dice.solve("{n}d6", n=[1, 2]),
    "variables= must be a dict": lambda: dice.solve("d6", variables=["n"]),
    "dicesim.script.bundled() shows those": lambda: script.solve("zzzzzz"),
    "must be a function, a path or": lambda: script.solve(7),
    "arguments['attackers'] takes one value": lambda: script.analyze(
        "risk", arguments={"attackers": [2, 3]}
    ),
    "can't be the string 'none'": lambda: script.solve("risk", arguments={"attackers": "none"}),
    "can't be the string 'a,b'": lambda: script.solve("risk", arguments={"attackers": "a,b"}),
    "scripts have no floats": lambda: script.solve("risk", arguments={"attackers": 2.0}),
    "format= must be": lambda: dice.solve("d6").render("yaml"),
    "missing.json": lambda: dicesim.load("missing.json"),
    "needs results": dicesim.merge,
    "no such dice as 1d0": lambda: dicesim.d(0),
}


@pytest.mark.parametrize("words", REFUSED)
def test_bad_input(words):
    with pytest.raises(ValueError, match=re.escape(words)) as raised:
        REFUSED[words]()
    assert raised.type is InputError
    assert "--" not in str(raised.value)


@pytest.mark.parametrize(
    ("verb", "keywords"),
    [
        (snake.solve, {"sides": 1, "preset": "plain", "add_throw_on": 1}),
        (snake.solve, {"preset": "plain", "size": 21, "sides": 1, "dice": 2}),
    ],
    ids=["none", "word"],
)
def test_advice_can_be_pasted(verb, keywords):
    with pytest.raises(InputError) as first:
        verb(**keywords)
    name, value = re.findall(r"(\w+)=(None|'\w+')", str(first.value))[-1]
    assert verb(**keywords | {name: ast.literal_eval(value)}).mean > 0


def test_a_limit_is_a_run_error():
    with pytest.raises(RunError, match="raise max_turns=, or"):
        snake.analyze(size=10, max_turns=30, games=10**6, seed=1)


def test_a_failure_keeps_the_rows_that_were_done():
    def waits(sides):
        while dicesim.d(sides) > 1:
            pass
        return 1

    with pytest.raises(RunError) as raised:
        script.sweep(waits, arguments={"sides": [1, 2]}, max_rolls=8, games=10**4, seed=1)
    kept = raised.value.result
    assert ([row.games for row in kept], kept.complete) == ([10**4], False)
    assert kept.verify()


def test_notes_and_the_errors_of_rows_are_respelled(caplog):
    result = snake.sweep(size=10, sides=[1, 6], add_throw_on="max", jumps=[(3, 9)], games=10)
    assert "add_throw_on=None" in result[0].error
    assert "add preset='plain'" in result.notes[0]
    assert result.notes[1].startswith("1 of 2 rule sets can't be played")
    assert [f"dicesim: {note}" for note in result.notes] == caplog.messages


@pytest.mark.parametrize("name", ["a --size b.py", "--seed.py", "it's --games 5.py"])
def test_the_name_of_a_file_is_not_respelled(name):
    with pytest.raises(InputError, match=re.escape(name)):
        script.solve(name)
    Path(name).write_text("def play(seed=1):\n    return 1 / --seed\n")
    with pytest.raises(InputError, match=f"^{re.escape(name)}:2: (?s:.*)return 1 / --seed"):
        script.solve(name)


def test_an_expression_is_not_respelled():
    with pytest.raises(InputError, match="d6 --size 3"):
        dice.solve("d6 --size 3")


def test_every_option_that_the_library_mentions_has_a_keyword():
    only_for_commands = {"--mpi", "--show", "--histogram", "--no-exact", "--plot"}
    sources = list((Path(__file__).parents[2] / "sim").rglob("*.cpp"))
    assert sources
    mentioned = {
        option
        for source in sources
        if source.parent.name != "bench"
        for line in re.findall(r'(?m)^[^/\n]*?(".*")', source.read_text())
        for option in re.findall(r"(?<![\w-])--[a-z]+(?:-[a-z]+)*", line)
    }
    left = {option for option in mentioned if "--" in Spelling()(f"give {option} x")}
    assert left <= only_for_commands
