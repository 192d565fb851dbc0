"""A live value as an expression of a script."""

from __future__ import annotations

import inspect
import json
import math
import random
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterable, Mapping
from enum import Enum
from fractions import Fraction
from typing import Any, TypeAlias

from ._libraries import is_library

_DEEPEST_VALUE = 50


class Name:
    """Something at the top of the script. Its name is settled last, so that none clash."""

    name: str


Code: TypeAlias = tuple[str | Name, ...]


class UnsupportedError(Exception):
    """Its argument is a value that a script can't hold."""


def text_of(code: Code) -> str:
    return "".join(piece if isinstance(piece, str) else piece.name for piece in code)


def joined(items: Iterable[Code]) -> Code:
    return tuple(piece for item in items for piece in (", ", *item))[1:]


def _attributes_as_arguments(value: object) -> dict[str, object]:
    """The arguments that make such an object again, if its attributes are enough for that."""
    kind = type(value)
    names = inspect.signature(kind).parameters
    try:
        arguments = {name: getattr(value, name) for name in names}
        # Calling the class may roll, and the caller's own dice must stay as they were.
        state = random.getstate()
        try:
            again = kind(**arguments)
        finally:
            random.setstate(state)
        slots = [name for base in kind.__mro__ for name in getattr(base, "__slots__", ())]
        parts = [
            (getattr(one, "__dict__", None), [getattr(one, name, None) for name in slots])
            for one in (value, again)
        ]
        if parts[0] == parts[1]:
            return arguments
    except Exception as error:
        raise UnsupportedError(value) from error
    raise UnsupportedError(value)


class Literals:
    def __init__(self, name_of: Callable[[object], Code | None]) -> None:
        """`name_of` names a function, a class or a library's object, and nothing else."""
        self._name_of = name_of

    def code(self, value: Any, depth: int = 0, is_hashed: bool = False) -> Code:
        kind = type(value)
        if depth > _DEEPEST_VALUE:
            raise UnsupportedError(value)
        if kind.__module__ == "numpy" and getattr(value, "ndim", None) == 0:
            return self.code(value.item(), depth + 1)
        if kind is float and not math.isfinite(value):
            return self.call(float, [repr(value)])
        if value is None or kind in (bool, int, float, range):
            return (repr(value),)
        if kind is str:
            return (json.dumps(value, ensure_ascii=False),)
        if kind in (list, tuple, set, dict) or (kind is frozenset and not is_hashed):
            return self._display(value, depth + 1, is_hashed)
        return self._name_of(value) or self._made(value, depth + 1)

    def call(
        self,
        function: object,
        arguments: Iterable[object] = (),
        keywords: Mapping[str, object] | None = None,
        depth: int = 0,
    ) -> Code:
        given = [self.code(one, depth) for one in arguments]
        given += [(f"{name}=", *self.code(one, depth)) for name, one in (keywords or {}).items()]
        return (*self.code(function), "(", *joined(given), ")")

    def _display(self, value: Any, depth: int, is_hashed: bool) -> Code:
        kind = type(value)
        is_hashed = is_hashed or kind not in (list, tuple)
        items = [self.code(item, depth, is_hashed) for item in value]
        if kind is dict:
            pairs = zip(items, value.values(), strict=True)
            return ("{", *joined((*key, ": ", *self.code(item, depth)) for key, item in pairs), "}")
        if kind is list:
            return ("[", *joined(items), "]")
        if kind is tuple:
            return ("(", *joined(items), ",)" if len(items) == 1 else ")")
        return ("{", *joined(sorted(items, key=text_of)), "}") if items else ("set()",)

    def _made(self, value: Any, depth: int) -> Code:
        """A call that makes it."""
        kind = type(value)
        arguments: dict[type, Callable[[], list[object]]] = {
            frozenset: lambda: [set(value)],
            Fraction: lambda: [value.numerator, value.denominator],
            Counter: lambda: [dict(value)],
            defaultdict: lambda: [value.default_factory, dict(value)],
            deque: lambda: [list(value), *([] if value.maxlen is None else [value.maxlen])],
            random.Random: list,
        }
        if kind in arguments:
            return self.call(kind, arguments[kind](), depth=depth)
        if kind.__module__.startswith("numpy") and kind.__name__ in ("ndarray", "Generator"):
            import numpy  # it is optional, but the value is its own

            if kind is numpy.ndarray:
                return self.call(numpy.array, [value.tolist()], depth=depth)
            return self.call(numpy.random.default_rng)
        if is_library(inspect.getmodule(kind)):
            raise UnsupportedError(value)
        if isinstance(value, Enum) and kind.__members__.get(value.name) is value:
            return (*self.code(kind), f".{value.name}")
        if isinstance(value, tuple) and hasattr(kind, "_fields"):
            return self.call(kind, value, depth=depth)
        if isinstance(value, int | float | str | tuple | list | dict | set):
            raise UnsupportedError(value)
        return self.call(kind, keywords=_attributes_as_arguments(value), depth=depth)
