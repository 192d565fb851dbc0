"""The usual parts of Python's operator. The compiler writes attrgetter() as a lambda."""

from typing import Any


def itemgetter(place: Any, /, *others: Any) -> Any:
    if others:
        return lambda items: tuple([items[each] for each in (place, *others)])
    return lambda items: items[place]


def neg(a: Any, /) -> Any:
    return -a


def not_(a: Any, /) -> Any:
    return not a


def add(a: Any, b: Any, /) -> Any:
    return a + b


def sub(a: Any, b: Any, /) -> Any:
    return a - b


def mul(a: Any, b: Any, /) -> Any:
    return a * b


def truediv(a: Any, b: Any, /) -> Any:
    return a / b


def floordiv(a: Any, b: Any, /) -> Any:
    return a // b


def mod(a: Any, b: Any, /) -> Any:
    return a % b


def pow(a: Any, b: Any, /) -> Any:
    return a**b


def and_(a: Any, b: Any, /) -> Any:
    return a & b


def or_(a: Any, b: Any, /) -> Any:
    return a | b


def xor(a: Any, b: Any, /) -> Any:
    return a ^ b


def eq(a: Any, b: Any, /) -> Any:
    return a == b


def ne(a: Any, b: Any, /) -> Any:
    return a != b


def lt(a: Any, b: Any, /) -> Any:
    return a < b


def le(a: Any, b: Any, /) -> Any:
    return a <= b


def gt(a: Any, b: Any, /) -> Any:
    return a > b


def ge(a: Any, b: Any, /) -> Any:
    return a >= b
