"""`numpy.random`: the calls of `random`, with numpy's bounds, and arrays where there is a size."""

import random as _random
from typing import Any

from dicesim import d

from ._array import FLOAT, INT, as_array, is_many, kind_named, length_in, ndarray
from ._native import running_weights
from .random import _check_tries, _draw, _weighted

# How far from 1 numpy lets the chances add up.
_TOLERANCE = 1.4901161193847656e-08


def _single(number: Any) -> Any:
    if is_many(number):
        raise NotImplementedError("this takes a number in scripts, not an array; write a loop")
    return number


def randint(low: int, high: Any = None, size: Any = None, dtype: Any = None) -> Any:
    if high is None:
        low, high = 0, low
    if _single(low) >= _single(high) and size != 0:
        raise ValueError(f"no whole number is at least {low} and below {high}")
    if dtype is not None and kind_named(dtype) != INT:
        raise NotImplementedError("this draws only with dtype=int in scripts")
    if size is None:
        return d(high - low) + low - 1
    return ndarray([d(high - low) + low - 1 for _ in range(length_in(size))], INT)


def random(size: Any = None) -> Any:
    if size is None:
        return _random.random()
    return ndarray([_random.random() for _ in range(length_in(size))], FLOAT)


def random_sample(size: Any = None) -> Any:
    return random(size)


def rand(*shape: int) -> Any:
    return random(shape or None)


def uniform(low: float = 0.0, high: float = 1.0, size: Any = None) -> Any:
    low, high = _single(low), _single(high)
    if size is None:
        return _random.uniform(low, high)
    return ndarray([_random.uniform(low, high) for _ in range(length_in(size))], FLOAT)


def binomial(n: int, p: float, size: Any = None) -> Any:
    n, p = _single(n), _single(p)
    if size is None:
        return _random.binomialvariate(n, p)
    _check_tries(n, p)
    return ndarray([_random.binomialvariate(n, p) for _ in range(length_in(size))], INT)


def normal(loc: float = 0.0, scale: float = 1.0, size: Any = None) -> Any:
    if _single(scale) < 0:
        raise ValueError("a scale can't be negative")
    if size is None:
        return _random.gauss(_single(loc), scale)
    return ndarray([_random.gauss(_single(loc), scale) for _ in range(length_in(size))], FLOAT)


def _weighted_sample(options: list[Any], chances: list[Any], k: int) -> list[Any]:
    """Each is drawn by the chances of those that are left."""
    drawn = []
    for _ in range(k):
        at = _weighted(running_weights(chances, len(chances), False))
        drawn.append(options.pop(at))
        del chances[at]
    return drawn


def choice(a: Any, size: Any = None, replace: bool = True, p: Any = None) -> Any:
    options = ndarray(list(range(a)), INT) if isinstance(a, int) else as_array(a)
    k = 1 if size is None else length_in(size)
    chances = None if p is None else as_array(p).tolist()
    if chances is not None and (len(chances) != len(options) or abs(sum(chances) - 1) > _TOLERANCE):
        raise ValueError("p must have a chance for each option, and they must add up to 1")
    if replace:
        drawn = _random.choices(options._items(), chances, k=k)
    elif chances is None:
        drawn = _random.sample(options._items(), k)
    else:
        drawn = _weighted_sample(options.tolist(), chances, k)
    return drawn[0] if size is None else ndarray(drawn, options._kind)


def shuffle(x: Any) -> None:
    _random.shuffle(x)


def permutation(x: Any) -> Any:
    row = ndarray(list(range(x)), INT) if isinstance(x, int) else as_array(x)
    return ndarray(_draw(row.tolist(), len(row))[::-1], row._kind)


def seed(seed: Any = None) -> None:
    _random.seed(seed)


class _Source:
    """Every generator draws from the game's one stream."""

    def __init__(self, seed: Any = None) -> None:
        if seed is not None:
            _random.seed(seed)

    def random(self, size: Any = None) -> Any:
        return random(size)

    def uniform(self, low: float = 0.0, high: float = 1.0, size: Any = None) -> Any:
        return uniform(low, high, size)

    def binomial(self, n: int, p: float, size: Any = None) -> Any:
        return binomial(n, p, size)

    def normal(self, loc: float = 0.0, scale: float = 1.0, size: Any = None) -> Any:
        return normal(loc, scale, size)

    def choice(self, a: Any, size: Any = None, replace: bool = True, p: Any = None) -> Any:
        return choice(a, size, replace, p)

    def shuffle(self, x: Any) -> None:
        shuffle(x)

    def permutation(self, x: Any) -> Any:
        return permutation(x)


class Generator(_Source):
    def integers(
        self,
        low: int,
        high: Any = None,
        size: Any = None,
        dtype: Any = None,
        endpoint: bool = False,
    ) -> Any:
        if high is None:
            low, high = 0, low
        return randint(low, high + 1 if endpoint else high, size, dtype)


class RandomState(_Source):
    def randint(self, low: int, high: Any = None, size: Any = None, dtype: Any = None) -> Any:
        return randint(low, high, size, dtype)

    def rand(self, *shape: int) -> Any:
        return random(shape or None)


def default_rng(seed: Any = None) -> Generator:
    return seed if isinstance(seed, Generator) else Generator(seed)
