"""What dice simulations use of numpy, for arrays of one dimension."""

import math
import statistics
from typing import Any

from ._array import (
    BOOL,
    FLOAT,
    INT,
    as_array,
    cast,
    is_many,
    kind_named,
    kind_of,
    length_in,
    paired,
    spread,
)
from ._array import bool_ as bool_
from ._array import float64 as float64
from ._array import int64 as int64
from ._array import ndarray as ndarray

e = 2.718281828459045
inf = 1e999
pi = 3.141592653589793


def array(object: Any, dtype: Any = None) -> Any:
    return as_array(object).copy() if dtype is None else as_array(object).astype(dtype)


def asarray(a: Any) -> Any:
    return as_array(a)


def arange(start: int, stop: Any = None, step: int = 1) -> Any:
    return ndarray(list(range(0, start, step) if stop is None else range(start, stop, step)), INT)


def full(shape: Any, fill_value: Any, dtype: Any = None) -> Any:
    kind = kind_of(fill_value) if dtype is None else kind_named(dtype)
    return ndarray([cast(fill_value, kind)] * length_in(shape), kind)


def zeros(shape: Any, dtype: Any = None) -> Any:
    return full(shape, 0.0, dtype)


def ones(shape: Any, dtype: Any = None) -> Any:
    return full(shape, 1.0, dtype)


def _row(a: Any) -> Any:
    """A number counts as an array of one."""
    return as_array([a] if isinstance(a, (int, float)) else a)


def sum_(a: Any) -> Any:
    return _row(a).sum()


def cumsum(a: Any) -> Any:
    return _row(a).cumsum()


def prod(a: Any) -> Any:
    return _row(a).prod()


def mean(a: Any) -> Any:
    return _row(a).mean()


def median(a: Any) -> float:
    return float(statistics.median(_row(a).tolist()))


def max_(a: Any) -> Any:
    return _row(a).max()


def min_(a: Any) -> Any:
    return _row(a).min()


def amax(a: Any) -> Any:
    return _row(a).max()


def amin(a: Any) -> Any:
    return _row(a).min()


def argmax(a: Any) -> Any:
    return _row(a).argmax()


def argmin(a: Any) -> Any:
    return _row(a).argmin()


def any_(a: Any) -> Any:
    return _row(a).any()


def all_(a: Any) -> Any:
    return _row(a).all()


def count_nonzero(a: Any) -> int:
    return sum(1 for item in _row(a) if item)


def sort(a: Any) -> Any:
    result = array(a)
    result.sort()
    return result


def flip(m: Any) -> Any:
    return as_array(m)[::-1]


def diff(a: Any) -> Any:
    a = as_array(a)
    return a[1:] - a[:-1]


def unique(ar: Any, *, return_counts: bool = False) -> Any:
    ar = as_array(ar)
    items = ar.tolist()
    values = ndarray(sorted(set(items)), ar._kind)
    return (
        (values, ndarray([items.count(item) for item in values], INT)) if return_counts else values
    )


def bincount(x: Any, /, *, minlength: int = 0) -> Any:
    items = as_array(x).tolist()
    if min(items, default=0) < 0:
        raise ValueError("bincount() takes no negative numbers")
    counts = [0] * max(max(items, default=-1) + 1, length_in(minlength))
    for item in items:
        counts[item] += 1
    return ndarray(counts, INT)


def concatenate(arrays: Any, /) -> Any:
    rows = [as_array(row) for row in arrays]
    kind = max(row._kind for row in rows)
    return ndarray([cast(item, kind) for row in rows for item in row], kind)


def append(arr: Any, values: Any) -> Any:
    return concatenate([_row(arr), _row(values)])


def array_equal(a1: Any, a2: Any) -> bool:
    return bool(as_array(a1).tolist() == as_array(a2).tolist())


def isin(element: Any, test_elements: Any) -> Any:
    wanted = _row(test_elements).tolist()
    if not is_many(element):
        return element in wanted
    return ndarray([item in wanted for item in as_array(element)], BOOL)


def where(condition: Any, x: Any = None, y: Any = None, /) -> Any:
    tests = as_array(condition)
    if x is None and y is None:
        return (ndarray([at for at, test in enumerate(tests) if test], INT),)
    kind = max(_row(x)._kind, _row(y)._kind)
    pairs = zip(tests, spread(x, len(tests)), spread(y, len(tests)))
    return ndarray([cast(a if test else b, kind) for test, a, b in pairs], kind)


def _better(function: Any, x1: Any, x2: Any) -> Any:
    _row(x1)._ordered()
    _row(x2)._ordered()
    result = paired(function, x1, x2)
    return result if is_many(x1) or is_many(x2) else result[0]


def maximum(x1: Any, x2: Any, /) -> Any:
    return _better(max, x1, x2)


def minimum(x1: Any, x2: Any, /) -> Any:
    return _better(min, x1, x2)


def abs_(x: Any, /) -> Any:
    return abs(as_array(x) if is_many(x) else x)


def _real(function: Any, x: Any) -> Any:
    if not is_many(x):
        return float(function(x))
    return ndarray([float(function(item)) for item in as_array(x)], FLOAT)


def _whole(function: Any, x: Any) -> Any:
    if _row(x)._kind != FLOAT:
        return array(x) if is_many(x) else x
    return _real(lambda item: math.copysign(function(item), item), x)


def floor(x: Any, /) -> Any:
    return _whole(math.floor, x)


def ceil(x: Any, /) -> Any:
    return _whole(math.ceil, x)


def sqrt(x: Any, /) -> Any:
    return _real(math.sqrt, x)


def exp(x: Any, /) -> Any:
    return _real(math.exp, x)


def log(x: Any, /) -> Any:
    return _real(math.log, x)
