"""A live class as the lines of a `class` statement.

Python doesn't know where a notebook's class was written. So it is written afresh from what it holds
now: its bases, its fields or members, its attributes, and the def of each method.
"""

from __future__ import annotations

import dataclasses
import inspect
import sys
from abc import ABCMeta
from collections.abc import Iterator
from enum import Enum, EnumMeta
from functools import cached_property
from types import FunctionType, MemberDescriptorType
from typing import Any, NamedTuple

from ._libraries import is_library
from ._literals import Code, Literals, UnsupportedError, joined

_DATACLASS_DEFAULTS = {"init": True, "repr": True, "eq": True}
_DATACLASS_DEFAULTS |= {"order": False, "unsafe_hash": False, "frozen": False}
_FIELD_DEFAULTS = {"init": True, "repr": True, "compare": True, "hash": None, "kw_only": False}


class Method(NamedTuple):
    name: str
    function: Any  # a type checker would take a FunctionType here for a method of this class
    decorators: list[Code]


def _changed(owner: object, defaults: dict[str, Any]) -> dict[str, object]:
    found = {name: getattr(owner, name) for name in defaults}
    return {name: value for name, value in found.items() if value != defaults[name]}


def _is_generated(function: FunctionType) -> bool:
    """Whether dataclass, namedtuple or Enum made it, as they will again."""
    function = inspect.unwrap(function) if function.__name__ == "__repr__" else function
    home = function.__globals__.get("__name__", "")
    code = function.__code__
    is_command = (
        sys.argv[:1] == ["-c"] and getattr(code, "co_qualname", "") == function.__qualname__
    )
    is_from_text = code.co_filename == "<string>" and not is_command
    return is_from_text or is_library(sys.modules.get(home))


def _is_bookkeeping(name: str, value: object) -> bool:
    is_special = name.startswith("_") and name.endswith("_")
    is_private = name in ("_abc_impl", "_fields", "_field_defaults")
    return is_special or is_private or isinstance(value, MemberDescriptorType)


class ClassText:
    def __init__(self, kind: type[Any], literals: Literals) -> None:
        if type(kind) not in (type, ABCMeta, EnumMeta):
            raise UnsupportedError(type(kind))
        self._kind = kind
        self._literals = literals
        self._own = vars(kind)
        self._is_named_tuple = tuple in kind.__bases__ and "_fields" in self._own

    def decorators(self) -> list[Code]:
        if "__dataclass_params__" not in self._own:
            return []
        options = _changed(self._own["__dataclass_params__"], _DATACLASS_DEFAULTS)
        if not options:
            return [self._literals.code(dataclasses.dataclass)]
        return [self._literals.call(dataclasses.dataclass, keywords=options)]

    def bases(self) -> Code:
        """With their brackets, if there are any."""
        bases = [NamedTuple] if self._is_named_tuple else self._kind.__bases__
        names = joined(self._literals.code(base) for base in bases if base is not object)
        return ("(", *names, ")") if names else ()

    def body(self) -> Iterator[Code | Method]:
        fields = self._fields()
        yield from fields.values()
        for name, value in self._own.items():
            if name in fields:
                continue
            if (methods := self._methods(name, value)) is not None:
                yield from (one for one in methods if not _is_generated(one.function))
            elif not _is_bookkeeping(name, value):
                yield (f"{name} = ", *self._literals.code(value))

    def _fields(self) -> dict[str, Code]:
        code = self._literals.code
        if issubclass(self._kind, Enum):
            members = self._kind.__members__.items()
            return {name: (f"{name} = ", *code(one._value_)) for name, one in members}
        if self._is_named_tuple:
            defaults = self._own["_field_defaults"]
            return {
                name: (
                    f"{name}: object",
                    *((" = ", *code(defaults[name])) if name in defaults else ()),
                )
                for name in self._own["_fields"]
            }
        if "__dataclass_fields__" not in self._own:
            return {}
        own = inspect.get_annotations(self._kind)
        if any("InitVar" in str(hint) for hint in own.values()):
            raise UnsupportedError(dataclasses.InitVar)
        fields = dataclasses.fields(self._kind)
        return {one.name: self._field(one) for one in fields if one.name in own}

    def _field(self, field: dataclasses.Field[Any]) -> Code:
        unset = dict.fromkeys(("default", "default_factory"), dataclasses.MISSING)
        options = _changed(field, unset | _FIELD_DEFAULTS)
        start = f"{field.name}: object"
        if not options:
            return (start,)
        if options.keys() == {"default"}:
            return (f"{start} = ", *self._literals.code(field.default))
        return (f"{start} = ", *self._literals.call(dataclasses.field, keywords=options))

    def _methods(self, name: str, value: Any) -> list[Method] | None:
        """None for what isn't a method of any kind."""
        parts: list[tuple[object, list[Code]]] = [(value, [])]
        if isinstance(value, staticmethod | classmethod):
            parts = [(value.__func__, [(type(value).__name__,)])]
        elif isinstance(value, property):
            parts = [(value.fget, [("property",)]), (value.fset, [(f"{name}.setter",)])]
        elif isinstance(value, cached_property):
            parts = [(value.func, [self._literals.code(cached_property)])]
        methods = [
            Method(name, one, above) for one, above in parts if isinstance(one, FunctionType)
        ]
        return methods or None
