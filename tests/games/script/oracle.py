"""Asks Python itself about scripts. Each job takes the members of a JSON object as its arguments:

oracle.py JOB INPUT.json ANSWER.json
"""

from __future__ import annotations

import collections
import contextlib
import enum
import importlib.util
import io
import json
import multiprocessing
import random
import re
import statistics  # noqa: F401 (it must meet the real `random`)
import sys
import types
import warnings
from collections.abc import Callable, Iterator
from fractions import Fraction
from pathlib import Path
from typing import Any
from unittest import mock

sys.dont_write_bytecode = True
sys.path.insert(0, str(Path(__file__).parents[2] / "data" / "scripts"))
import model  # noqa: E402


def members(result: Any) -> list[Any]:
    if isinstance(result, dict):
        return [result[key] for key in sorted(result)]
    return list(result) if isinstance(result, tuple) else [result]


def shown(result: Any) -> str:
    if isinstance(result, enum.Enum):
        return result.name
    if isinstance(result, str):
        return result
    return str(int(result)) if result == int(result) else repr(float(result))


@contextlib.contextmanager
def model_dice(die: model.Die, with_numpy: bool) -> Iterator[None]:
    """Makes the modules that a script imports roll this die."""
    source = model.random_module(die)
    vars(source).update(Random=lambda seed=None: source, SystemRandom=lambda: source)
    modules = {"dicesim": model.dice_module(die), "random": source}
    with contextlib.ExitStack() as patches:
        if with_numpy:
            from numpy_model import numpy_random

            modules["numpy.random"] = numpy_random(source)
            patches.enter_context(mock.patch("numpy.random", modules["numpy.random"]))
        patches.enter_context(mock.patch.dict(sys.modules, modules))
        yield


def transcripts(source: str, seed: int, games: int) -> list[str]:
    die = model.seeded_die(seed, 0)
    script = sys.modules["script"] = types.ModuleType("script")
    texts = []
    with model_dice(lambda sides: die(sides), "numpy" in source):
        with contextlib.redirect_stdout(io.StringIO()):
            exec(compile(source, "script.py", "exec", dont_inherit=True), vars(script))
        for game in range(games):
            die = model.seeded_die(seed, game)
            with contextlib.redirect_stdout(io.StringIO()) as printed:
                try:
                    print("=", *map(shown, members(script.play())))
                except Exception:
                    print("fault")
            texts.append(printed.getvalue())
    return texts


def play_games(sources: list[str], seed: int, games: int) -> list[list[str]]:
    """What each game of each source prints and returns."""
    return [transcripts(source, seed, games) for source in sources]


def run_as_program(source: str) -> str:
    program = types.ModuleType("__main__")
    dicesim = types.ModuleType("dicesim")
    vars(dicesim).update(d=lambda sides: sides)
    sys.modules.update(__main__=program, dicesim=dicesim)
    for name in ["matplotlib", "matplotlib.pyplot", "numpy", "pandas", "tqdm"]:
        sys.modules[name] = mock.MagicMock()
    sys.stdin, sys.stdout, sys.argv = io.StringIO("3\n" * 9), io.StringIO(), ["game.py"]
    try:
        exec(compile(source, "game.py", "exec", dont_inherit=True), vars(program))
        return f"= {program.play():d}\n"
    except Exception:
        return "fault\n"


def run_programs(sources: list[str]) -> list[str]:
    """What play() returns once the whole file has run. Each gets a process, which it may patch."""
    answers = []
    forking = multiprocessing.get_context("fork")
    for source in sources:
        reader, writer = forking.Pipe(duplex=False)
        child = forking.Process(target=send_answer, args=(writer, source))
        child.start()
        writer.close()
        answers.append(reader.recv())
        child.join()
    return answers


def send_answer(writer: Any, source: str) -> None:
    writer.send(run_as_program(source))


def is_python(source: str) -> bool:
    try:
        compile(source, "game.py", "exec", dont_inherit=True)
    except (SyntaxError, ValueError):
        return False
    return True


def judge(sources: list[str]) -> list[bool]:
    return [is_python(source) for source in sources]


def mutate(sources: list[str], seed: int, count: int) -> list[tuple[str, bool]]:
    """Sources with a token lost, added or changed, and whether each is still Python."""
    chance = random.Random(seed)
    cut = [re.findall(r'\w*"[^"\n]*"|\w+|\n *|[-+*/:=<>]+| +|.', source) for source in sources]
    words = sorted({token for tokens in cut for token in tokens})
    mutants = []
    for _ in range(count):
        tokens = list(chance.choice(cut))
        at = chance.randrange(len(tokens))
        word = chance.choice(chance.choice([words, tokens]))
        tokens[at : at + chance.randrange(3)] = chance.choice([[], [word], [" ", word, " "]])
        mutants.append(("".join(tokens), is_python("".join(tokens))))
    return mutants


def odds_of(source: str) -> dict[str, str]:
    """The chance of each result of play(), from every way that `random` could go."""
    path: list[list[int]] = []
    used = 0

    def below(sides: int) -> int:
        nonlocal used
        if used == len(path):
            path.append([0, sides])
        used += 1
        return path[used - 1][0]

    class Enumerator(random.Random):
        def _randbelow(self, sides: int) -> int:
            return below(sides)

        def getrandbits(self, bits: int) -> int:
            return below(2**bits)

        def random(self) -> float:
            return (below(60) + 0.5) / 60

    dicesim = types.SimpleNamespace(d=lambda sides: below(sides) + 1)
    odds: dict[str, Fraction] = collections.defaultdict(Fraction)
    with mock.patch.dict(sys.modules, random=Enumerator(), dicesim=dicesim):
        while True:
            used = 0
            names: dict[str, Any] = {}
            exec(source, names)
            result, chance = str(int(names["play"]())), Fraction(1)
            for _, sides in path:
                chance /= sides
            odds[result] += chance
            while path and path[-1][0] + 1 == path[-1][1]:
                path.pop()
            if not path:
                return {outcome: str(share) for outcome, share in sorted(odds.items())}
            path[-1][0] += 1


def find_odds(sources: list[str]) -> list[dict[str, str]]:
    return [odds_of(source) for source in sources]


def is_recent() -> bool:
    """Whether it can judge floats, whose sum changed in 3.12, and arrays."""
    return sys.version_info >= (3, 12) and importlib.util.find_spec("numpy") is not None


JOBS: dict[str, Callable[..., Any]] = {
    "play": play_games,
    "run": run_programs,
    "judge": judge,
    "mutate": mutate,
    "odds": find_odds,
    "recent": is_recent,
    "version": lambda: f"{sys.version_info.major}.{sys.version_info.minor}",
}

if __name__ == "__main__":
    warnings.simplefilter("ignore")
    answer = JOBS[sys.argv[1]](**json.loads(Path(sys.argv[2]).read_text("utf-8")))
    Path(sys.argv[3]).write_text(json.dumps(answer), "utf-8")
