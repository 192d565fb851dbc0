import re
from pathlib import Path

import pytest

from dicesim import InputError, snake

RULES = {"preset": "plain", "size": 30, "jumps": {3: 12, 27: 5}}
COMMAND = "snake tune --preset plain --size 30 --jumps 3:12,27:5"


@pytest.mark.parametrize(
    ("want", "options"),
    [
        ({"median": (10, 11), "q95": (None, 30)}, "--want median=10..11 --want q95=..30"),
        ({"median": range(10, 12)}, "--want median=10..11"),
        ({"mean": 14.0, "at-most:20": (0.7, None)}, "--want mean=14.0 --want at-most:20=70%.."),
        ("mean=14", "--want mean=14"),
    ],
    ids=["pairs", "range", "floats", "text"],
)
def test_every_file_is_that_of_the_command_line(cli, want, options):
    tuning = snake.tune(want=want, changes=2, **RULES)
    command = f"{COMMAND} {options} --changes 2"
    for format in ("table", "csv", "json", "markdown"):
        assert tuning.render(format) == cli(f"{command} --format {format}")
    cli(f"{command} --save theirs.txt --plot theirs.svg")
    tuning.save("ours.txt")
    assert Path("ours.txt").read_text() == Path("theirs.txt").read_text()
    assert tuning.plot().svg == Path("theirs.svg").read_text()


def test_the_best_board_has_its_figures():
    tuning = snake.tune(want={"mean": (13, 14)}, **RULES)
    assert tuning.met
    assert not tuning.original.met
    assert tuning.best.changes[0].jump in RULES["jumps"].items()
    again = snake.solve(**RULES | {"jumps": tuning.best.jumps})
    assert again.mean == pytest.approx(tuning.best.figures["mean"])
    assert f"jumps={tuning.best.jumps}" in repr(tuning)
    assert "<svg" in tuning._repr_html_()
    assert "<table" in tuning._repr_html_()

    frame = tuning.to_pandas()
    assert list(frame["row"]) == ["original", *["single"] * len(tuning.singles), "best"]
    types = ["string", "int64", "string", "int64", "string", "bool", "float64"]
    assert list(map(str, frame.dtypes)) == types


def test_equal_tunings_compare_as_equal():
    first, same, other = (snake.tune(want={"mean": (low, 14)}, **RULES) for low in (13, 13, 12))
    assert first == same != other
    assert len({first, same, other}) == 2


def test_wants_that_cannot_be_met():
    tuning = snake.tune(want={"mean": (1000, None)}, changes=1, **RULES)
    assert not tuning.met
    assert tuning.notes == ["the wants are not met; the result has the nearest board"]


def test_ctrl_c_gives_the_best_so_far():
    def interrupt(_):
        raise KeyboardInterrupt

    wants = {"mean": (1, 2), "q99": (500, None)}
    tuning = snake.tune(board="chutes-and-ladders", want=wants, changes=50, progress=interrupt)
    assert not tuning.complete
    assert "INCOMPLETE" in tuning._repr_html_()
    Path("board.txt").write_text("mine")
    tuning.save("board.txt")
    assert Path("board.txt").read_text() == "mine"
    assert snake.solve(board="board.txt.partial").rules["size"] == 100


@pytest.mark.parametrize(
    ("keywords", "words"),
    [
        ({}, "needs a want"),
        ({"want": {"mean": (1, 2, 3)}}, "want['mean'] must be a value, or (low, high)"),
        ({"want": {"mean": (None, None)}}, "such as want={"),
        ({"want": "mean"}, "such as 'median=15', 'median=14..16'"),
        ({"want": "mean=3", "changes": -1}, "changes= must be"),
        ({"want": "mean=3", "players": [1, 2]}, "players= takes one value"),
        ({"want": "mean=3", "save": "a.txt"}, "call save() on its result"),
    ],
    ids=["none", "three", "open", "text", "changes", "list", "save"],
)
def test_bad_input(keywords, words):
    with pytest.raises(InputError, match=re.escape(words)):
        snake.tune(**RULES, **keywords)
