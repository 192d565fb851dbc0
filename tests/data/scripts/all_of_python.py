"""A small game among code that uses as much of Python's grammar as it can. All of that is skipped."""
from __future__ import annotations

import collections.abc as abc, os.path
from . import sibling
from math import *
from typing import (Any,
                    Iterator,)

import matplotlib.pyplot as plt
import random
from dicesim import d

FACES: list[int] = [1, 2, 3]
type Pair[T] = tuple[T, T]


@decorated(1)
class Report(Base, metaclass=Meta):
    rows: dict[str, Any] = {**{}, "a": b"\x00" rb"\d", 1.5e3: 2j, "\N{BULLET}": ...}

    async def gather(self, /, *args: int, key=lambda x, *, y=2: -x ** -y, **rest) -> Iterator[int]:
        async with a as b, c as (e, f):
            async for x in y:
                yield await x
        print([z async for z in w if (n := z)])

    def show[T](self):
        nonlocal_ = self.rows[1:2, ::3, ...]
        def inner():
            nonlocal nonlocal_
            yield from nonlocal_ @ other
        print(f"{self!r:>{10}} {x["k"]:.2%} {a=} {(lambda: 1)()}", *args, **rest, file=log)


def play(bonus: int | None = 0) -> int:
    return d(6) + FACES[0] + bonus


match = case = 1
match command.split():
    case ["go", direction] | {"to": direction} if direction: pass
    case {"at": 1, **others}: pass
    case Point(x=0) as origin:
        del origin.x, table[0]
    case _:
        raise SystemExit(1) from None

if __name__ == "__main__":
    import random
    random.seed(1); results = [play() for _ in range(10 ** 30)]
    try:
        with (open("a") as first, open("b") as second,):
            plt.bar(FACES, [results.count(face) / len(results) for face in FACES])
    except* (OSError, ValueError) as error:
        assert not error, "%s" % error
    else:
        while x is not None and x not in y: x, *y = y
    finally:
        print(sorted(FACES, key=abs), {x for x in FACES}, 1 if x else 2, end="")
