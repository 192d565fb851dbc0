"""The usual parts of Python's functools. At the top level, the compiler itself does @cache."""

from typing import Any

from ._native import UNSET


def reduce(function: Any, iterable: Any, total: Any = UNSET, /) -> Any:
    for item in iterable:
        total = item if total is UNSET else function(total, item)
    if total is UNSET:
        raise TypeError("there is nothing to reduce; give reduce() a value to start from")
    return total


def partial(function: Any, /, *first: Any, **named: Any) -> Any:
    return lambda *rest, **more: function(*first, *rest, **{**named, **more})


def wraps(wrapped: Any) -> Any:
    return lambda wrapper: wrapper


def cache(function: Any, /) -> Any:
    return lru_cache(None)(function)


def lru_cache(maxsize: Any = 128) -> Any:
    if callable(maxsize):
        return lru_cache()(maxsize)

    def decorate(function: Any) -> Any:
        results: dict[Any, Any] = {}

        def remembering(*values: Any, **named: Any) -> Any:
            # As in Python, a lone whole number isn't the same key as an equal float.
            is_lone = len(values) == 1 and not named and type(values[0]) is int
            key = values[0] if is_lone else (values, tuple(named.items()))
            if key not in results:
                results[key] = function(*values, **named)
            result = results[key]
            if maxsize is not None:
                results[key] = results.pop(key)
                if len(results) > maxsize:
                    del results[next(iter(results))]
            return result

        return remembering

    return decorate


class _Compared:
    def __init__(self, compare: Any, value: Any) -> None:
        self._compare, self._value = compare, value

    def __lt__(self, other: Any) -> Any:
        return self._compare(self._value, other._value) < 0

    def __gt__(self, other: Any) -> Any:
        return self._compare(self._value, other._value) > 0


def cmp_to_key(mycmp: Any) -> Any:
    return lambda value: _Compared(mycmp, value)


class _OrderedByLess:
    """What @total_ordering adds to a class with __lt__."""

    def __gt__(self: Any, other: Any) -> Any:
        less = self.__lt__(other)
        return less if less is NotImplemented else not less and self != other

    def __le__(self: Any, other: Any) -> Any:
        less = self.__lt__(other)
        return less if less is NotImplemented else less or self == other

    def __ge__(self: Any, other: Any) -> Any:
        less = self.__lt__(other)
        return less if less is NotImplemented else not less


class _OrderedByGreater:
    def __lt__(self: Any, other: Any) -> Any:
        greater = self.__gt__(other)
        return greater if greater is NotImplemented else not greater and self != other

    def __ge__(self: Any, other: Any) -> Any:
        greater = self.__gt__(other)
        return greater if greater is NotImplemented else greater or self == other

    def __le__(self: Any, other: Any) -> Any:
        greater = self.__gt__(other)
        return greater if greater is NotImplemented else not greater
