"""Python's bisect."""

from typing import Any


def _search(items: Any, low: int, high: Any, goes_before: Any) -> int:
    if low < 0:
        raise ValueError("lo can't be negative")
    high = len(items) if high is None else high
    while low < high:
        middle = (low + high) // 2
        low, high = (low, middle) if goes_before(items[middle]) else (middle + 1, high)
    return low


def bisect_left(a: Any, x: Any, lo: int = 0, hi: Any = None, *, key: Any = None) -> int:
    return _search(a, lo, hi, lambda item: not (item if key is None else key(item)) < x)


def bisect_right(a: Any, x: Any, lo: int = 0, hi: Any = None, *, key: Any = None) -> int:
    return _search(a, lo, hi, lambda item: x < (item if key is None else key(item)))


def bisect(a: Any, x: Any, lo: int = 0, hi: Any = None, *, key: Any = None) -> int:
    return bisect_right(a, x, lo, hi, key=key)


def insort(a: Any, x: Any, lo: int = 0, hi: Any = None, *, key: Any = None) -> None:
    a.insert(bisect_right(a, x if key is None else key(x), lo, hi, key=key), x)
