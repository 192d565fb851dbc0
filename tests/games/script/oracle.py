"""Plays many scripts in Python itself. It reads a JSON list of sources, and writes for each a list
with what each game printed and returned:

    oracle.py SOURCES.json SEED GAMES ANSWERS.json
"""

from __future__ import annotations

import contextlib
import io
import json
import sys
import warnings
from pathlib import Path
from typing import Any

sys.dont_write_bytecode = True
sys.path.insert(0, str(Path(__file__).parents[2] / "data" / "scripts"))
import model  # noqa: E402


def members(result: Any) -> list[Any]:
    if isinstance(result, dict):
        return [result[key] for key in sorted(result)]
    return list(result) if isinstance(result, tuple) else [result]


def transcripts(path: Path, seed: int, games: int) -> list[str]:
    die = model.seeded_die(seed, 0)
    with contextlib.redirect_stdout(io.StringIO()):
        play = model.load(path, lambda sides: die(sides))
    texts = []
    for game in range(games):
        die = model.seeded_die(seed, game)
        with contextlib.redirect_stdout(io.StringIO()) as printed:
            try:
                print(
                    "=", *(each if isinstance(each, str) else int(each) for each in members(play()))
                )
            except Exception:
                print("fault")
        texts.append(printed.getvalue())
    return texts


def main(sources: Path, seed: int, games: int, answers: Path) -> None:
    warnings.simplefilter("ignore")
    script = answers.with_name("script.py")
    found = []
    for source in json.loads(sources.read_text("utf-8")):
        script.write_text(source, "utf-8")
        found.append(transcripts(script, seed, games))
    answers.write_text(json.dumps(found), "utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]), int(sys.argv[3]), Path(sys.argv[4]))
