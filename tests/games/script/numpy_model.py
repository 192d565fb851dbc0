"""numpy.random on a model's dice, as the manual defines it. The arrays are numpy's own."""

from __future__ import annotations

import types
from collections.abc import Callable
from typing import Any

import numpy

# Each call is also made on a real generator, which raises what numpy would.
CHECKER = numpy.random.default_rng(0)


def numpy_random(source: Any) -> types.ModuleType:
    """`source` is the model's `random`."""

    def sized(draw: Callable[[], Any], size: int | None, dtype: Any) -> Any:
        return draw() if size is None else numpy.array([draw() for _ in range(size)], dtype)

    def integers(low: int, high: Any = None, size: Any = None, endpoint: bool = False) -> Any:
        low, high = (0, low) if high is None else (low, high)
        CHECKER.integers(low, high, size, endpoint=endpoint)
        return sized(lambda: source.randrange(low, high + endpoint), size, int)

    def random(size: Any = None) -> Any:
        return sized(source.random, size, float)

    def uniform(low: float = 0.0, high: float = 1.0, size: Any = None) -> Any:
        return sized(lambda: source.uniform(low, high), size, float)

    def binomial(n: int, p: float, size: Any = None) -> Any:
        CHECKER.binomial(n, p, size)
        return sized(lambda: sum(source.random() < p for _ in range(n)), size, int)

    def choice(a: Any, size: Any = None, replace: bool = True, p: Any = None) -> Any:
        CHECKER.choice(a, size, replace, p)
        options = numpy.arange(a) if isinstance(a, int) else numpy.array(a)
        places, k = list(range(len(options))), 1 if size is None else size
        chances = None if p is None else numpy.array(p).tolist()
        if replace or chances is None:
            drawn = source.choices(places, chances, k=k) if replace else source.sample(places, k)
        else:
            drawn = []
            for _ in range(k):
                drawn += source.choices(places, [chances[place] for place in places])
                places.remove(drawn[-1])
        return options[drawn[0]].item() if size is None else options[drawn]

    def shuffle(items: Any) -> None:
        items[:] = source.sample(list(items), len(items))[::-1]

    def permutation(x: Any) -> Any:
        row = numpy.arange(x) if isinstance(x, int) else numpy.array(x)
        shuffle(row)
        return row

    shared = {
        call.__name__: call for call in (random, uniform, binomial, choice, shuffle, permutation)
    }
    module = types.ModuleType("numpy.random")
    vars(module).update(shared, randint=integers, rand=random)
    vars(module).update(
        default_rng=lambda seed=None: types.SimpleNamespace(**shared, integers=integers)
    )
    return module
