"""The dice of scripts, for when Python itself runs one. They come from the `random` module."""

import operator
import random
from collections.abc import Sequence
from typing import TypeVar

from ._errors import InputError

_T = TypeVar("_T")


def pool(count: int, sides: int, /) -> list[int]:
    """Roll `count` dice, and give their faces, highest first."""
    if operator.index(count) < 0 or operator.index(sides) < 1:
        raise InputError(f"there are no such dice as {count}d{sides}")
    return sorted((random.randint(1, sides) for _ in range(count)), reverse=True)


def choose(options: Sequence[_T], /, *, minimize: bool = False, **seen: object) -> _T:
    """A player's decision, whose keywords are what the player sees.

    The engine makes it by a strategy, and by default the best. Python itself picks at random.
    """
    if len(options) == 0:
        raise InputError("choose() has no options here; give it at least one, or skip the choice")
    return options[d(len(options)) - 1]


class SetAside(Exception):
    """A `given` was false, so the game doesn't count."""


def given(condition: object, /) -> None:
    """Set the game aside unless the condition holds. Every figure is then of the other games."""
    if not condition:
        raise SetAside


def d(first: int, sides: int | None = None, /) -> int:
    """Roll dice: `d(6)` is one die, and `d(3, 6)` is the sum of three."""
    return sum(pool(1, first) if sides is None else pool(first, sides))
