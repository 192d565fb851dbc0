"""choose() in plain Python, and best play from the package."""

import json
import random

import pytest

import dicesim
from dicesim import choose, d, script


def three_rolls(rolls=3):
    face = d(6)
    for left in range(rolls - 1, 0, -1):
        if choose(["keep", "roll"], face=face, left=left) == "keep":
            break
        face = d(6)
    return face


def greedy(options, face, left):
    return "keep" if face == 6 else "roll"


def test_choose_picks_at_random_in_plain_python():
    random.seed(1)
    assert {choose("ab", minimize=True, options=3) for _ in range(40)} == {"a", "b"}
    with pytest.raises(dicesim.InputError, match="no options"):
        choose([])


def test_strategies_may_be_words_or_functions():
    rows = script.solve(three_rolls, strategy=["optimal", greedy, "random"])
    assert [row.rules["strategy"] for row in rows] == ["optimal", "greedy", "random"]
    assert [row.exact.mean for row in rows] == pytest.approx([14 / 3, 307 / 72, 3.5])
    assert list(rows.to_pandas()["strategy"]) == ["optimal", "greedy", "random"]
    with pytest.raises(dicesim.InputError, match="its name"):
        script.solve("three_rolls", strategy=greedy)


def test_the_strategy_is_a_data_frame():
    best = script.strategy(three_rolls)
    assert best.mean == pytest.approx(14 / 3)
    frame = best.to_pandas()
    assert len(frame) == 12
    assert (frame["face"].dtype, frame["value_roll"].dtype) == ("int64", "float64")
    row = frame.set_index(["face", "left"]).loc[4, 2]
    assert (row["best"], row["value_keep"], row["value_roll"]) == ("roll", 4, pytest.approx(4.25))
    assert "keep when `face` is at least 5" in repr(best)
    assert "<svg" in best.plot().svg
    assert "<table" in best._repr_html_()


def test_at_and_against():
    seen = {"tiles": (1, 2, 3, 4), "total": 5}
    assert len(script.strategy("shut_the_box", arguments={"highest": 4}, at=seen).to_pandas()) == 1
    judged = script.strategy(three_rolls, against=greedy)
    assert judged.to_pandas()["loss"].sum() == pytest.approx(judged.mean - judged.mean_against)
    with pytest.raises(dicesim.InputError, match="at= names 'fac'"):
        script.strategy(three_rolls, at={"fac": 1})


def test_python_itself_plays_the_saved_function(tmp_path):
    best = script.strategy("shut_the_box", arguments={"highest": 5})
    best.save(tmp_path / "best.py")
    names = {}
    exec((tmp_path / "best.py").read_text(), names)
    for situation in json.loads(best.render("json"))["situations"]:
        options = [tuple(option) for option in situation["options"]]
        tiles, total = situation["seen"].values()
        assert names["best"](options, tiles=tuple(tiles), total=total) == tuple(situation["best"])


def test_play_shows_the_values(capsys):
    script.play(three_rolls, rolls=[4, 4])
    assert "keep is worth 4; roll is worth 4.25" in capsys.readouterr().out
    script.play(three_rolls, rolls=[5, 6], strategy=greedy)
    assert capsys.readouterr().out.endswith("Result: 6\n")
