"""The dice of scripts, for when Python itself runs one. They come from the `random` module."""

import operator
import random

from ._errors import InputError


def pool(count: int, sides: int, /) -> list[int]:
    """Roll `count` dice, and give their faces, highest first."""
    if operator.index(count) < 0 or operator.index(sides) < 1:
        raise InputError(f"there are no such dice as {count}d{sides}")
    return sorted((random.randint(1, sides) for _ in range(count)), reverse=True)


class SetAside(Exception):  # noqa: N818
    """A `given` was false, so the game doesn't count."""


def given(condition: object, /) -> None:
    """Set the game aside unless the condition holds. Every figure is then of the other games."""
    if not condition:
        raise SetAside


def d(first: int, sides: int | None = None, /) -> int:
    """Roll dice: `d(6)` is one die, and `d(3, 6)` is the sum of three."""
    return sum(pool(1, first) if sides is None else pool(first, sides))
