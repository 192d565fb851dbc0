"""From a live function to the text of a script.

The engine reads source, and a function's helpers, classes and constants may be in other cells,
modules or enclosing functions. So this follows each name that the function reads to the object that
it has now. A function or a lambda brings its def, a class its methods, a constant is written out as
its value, and anything from another library becomes an import, for the engine to take or refuse.
Names are changed only where they would clash, and each line remembers where it was written.
"""

from __future__ import annotations

import ast
import builtins
import functools
import inspect
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from types import FunctionType, MethodType, ModuleType
from typing import Any

from ._classes import ClassText, Method
from ._definitions import Definition, Origin
from ._errors import InputError, refusal
from ._libraries import import_of, is_library
from ._literals import Code, Literals, Name, UnsupportedError, text_of

_UNDEFINED = object()
_INDENT = " " * 4
_Place = tuple[FunctionType, Origin]
_Cached = type(functools.cache(len))
# The order of a script's parts, unless one needs another first.
_IMPORT, _CONSTANT, _DEFINITION = range(3)


@dataclass(frozen=True)
class ScriptText:
    name: str
    text: str
    origins: list[Origin]
    """Of each line."""
    other_names: list[str]
    """Of the functions that were given beside the game's."""


def _why_not(name: str, whole: object, part: object) -> tuple[str, str | None]:
    """The reason and the advice."""
    what = f"{name} {'is' if part is whole else 'holds'}"
    if type(part) in (list, tuple, dict):
        return f"{name} is nested too deeply, or holds itself", None
    if isinstance(part, type):
        return f"{name} needs {part.__name__}, which scripts don't have", None
    kind = type(part).__name__
    if is_library(inspect.getmodule(type(part))):
        return (
            f"{what} a value of type {kind}, which scripts don't have",
            "use numbers, strings, plain collections, functions and classes",
        )
    return (
        f"{what} a {kind} that can't be made again from its attributes",
        "make it inside the function",
    )


def _look_up(function: FunctionType, name: str) -> object:
    cells = dict(zip(function.__code__.co_freevars, function.__closure__ or (), strict=True))
    try:
        return cells[name].cell_contents if name in cells else function.__globals__[name]
    except (KeyError, ValueError):
        return vars(builtins).get(name, _UNDEFINED)


@dataclass
class _Def:
    definition: Definition
    method_name: str | None = None
    edits: dict[ast.expr | ast.stmt, Code] = field(default_factory=dict)
    """The names that it reads, and any default whose source isn't what the function has."""


@dataclass(eq=False)
class _Binding(Name):
    """An import, a constant, a def or a class."""

    name: str
    origin: Origin
    rank: tuple[int, int]
    """Its kind, and its place among its module's names, which is the order of the user's file."""
    imported: tuple[str, str] | None = None
    parts: list[Code | _Def] = field(default_factory=list)

    def defs(self) -> list[_Def]:
        return [part for part in self.parts if isinstance(part, _Def)]

    def needs(self) -> list[_Binding]:
        """What it reads as it is defined."""
        codes = [part for part in self.parts if not isinstance(part, _Def)]
        for one in self.defs():
            codes += [one.edits.get(node, ()) for node, _ in one.definition.defaults()]
        return [other for other in _bindings_in(codes) if other is not self]

    def reads(self) -> list[_Binding]:
        return self.needs() + _bindings_in(
            code for one in self.defs() for code in one.edits.values()
        )

    def lines(self) -> Iterator[tuple[str, Origin]]:
        """Each line, and where it was written."""
        if self.imported:
            module, member = self.imported
            line = f"from {module} import {member}" if member else f"import {module}"
            yield line if self.name == (member or module) else f"{line} as {self.name}", self.origin
        for part in self.parts:
            if isinstance(part, _Def):
                edits = {node: text_of(code) for node, code in part.edits.items()}
                indent = _INDENT if part.method_name else ""
                yield from part.definition.edited(part.method_name or self.name, edits, indent)
            else:
                yield text_of(part), self.origin


def _bindings_in(codes: Iterable[Code]) -> list[_Binding]:
    return [piece for code in codes for piece in code if isinstance(piece, _Binding)]


class _Collector:
    def __init__(self, functions: Sequence[Any]) -> None:
        self._bindings: dict[object, _Binding] = {}
        self._built_in = {"set", "range", "property", "staticmethod", "classmethod"}
        self._pending: list[_Def] = []
        self._literals = Literals(self._name_of)
        first = inspect.unwrap(functions[0], stop=inspect.isfunction)
        # Of the name that is being followed.
        self._reader: _Place = first, Definition(first).origin(first.__code__.co_firstlineno)
        self.entries = [self._bind_function(function, "play") for function in functions]
        while self._pending:
            self._follow(self._pending.pop(0))
        self._make_names_differ()

    def bindings(self) -> list[_Binding]:
        """In the script's order, in which labels are numbered."""
        order: list[_Binding] = []
        met: set[_Binding] = set()

        def place(binding: _Binding) -> None:
            if binding in met:
                return
            met.add(binding)
            # Making a constant may run a class's code.
            is_constant = binding.rank[0] == _CONSTANT
            for other in _reached_from(binding) if is_constant else binding.needs():
                place(other)
            order.append(binding)

        for binding in sorted(self._bindings.values(), key=lambda one: one.rank):
            place(binding)
        return order

    def _bind(self, key: object, name: str, kind: int, place: _Place | None = None) -> _Binding:
        function, origin = place or self._reader
        rank = [*function.__globals__, name].index(name)
        return self._bindings.setdefault(key, _Binding(name, origin, (kind, rank)))

    def _def_of(self, function: FunctionType, method_name: str | None = None) -> _Def:
        self._pending.append(_Def(Definition(function), method_name))
        return self._pending[-1]

    def _bind_function(self, value: Any, name: str = "function") -> _Binding:
        """The def is written without its decorators, whose work the live objects already show."""
        if value not in self._bindings:
            function = value.__wrapped__ if isinstance(value, _Cached) else value
            if not isinstance(function, FunctionType):
                raise UnsupportedError(value)
            own = self._def_of(function)
            node = own.definition.node
            place = function, own.definition.origin(node.lineno)
            binding = self._bind(value, getattr(node, "name", name), _DEFINITION, place)
            if function is not value:
                size = {"maxsize": value.cache_parameters()["maxsize"]}
                binding.parts.append(("@", *self._literals.call(functools.lru_cache, (), size)))
            binding.parts.append(own)
        return self._bindings[value]

    def _bind_class(self, kind: type) -> _Binding:
        if kind in self._bindings:
            return self._bindings[kind]
        binding = self._bind(kind, kind.__name__, _DEFINITION)
        text = ClassText(kind, self._literals)
        binding.parts += [("@", *decorator) for decorator in text.decorators()]
        binding.parts.append(("class ", binding, *text.bases(), ":"))
        for part in list(text.body()) or [("pass",)]:
            if isinstance(part, Method):
                binding.parts += [(_INDENT, "@", *decorator) for decorator in part.decorators]
                binding.parts.append(self._def_of(part.function, part.name))
            else:
                binding.parts.append((_INDENT, *part))
        return binding

    def _name_of(self, value: Any, name: str | None = None) -> Code | None:
        own_name = getattr(value, "__name__", "")
        if callable(value) and vars(builtins).get(own_name, _UNDEFINED) is value:
            self._built_in.add(own_name)
            return (own_name,)
        if imported := import_of(value):
            name = name or own_name
            binding = self._bind((name, imported), name, _IMPORT)
            binding.imported = imported
            return (binding,)
        if isinstance(value, FunctionType | _Cached):
            return (self._bind_function(value, name or "function"),)
        if isinstance(value, MethodType):
            return (*self._literals.code(value.__self__), f".{own_name}")
        return (self._bind_class(value),) if isinstance(value, type) else None

    def _follow(self, user: _Def) -> None:
        definition = user.definition
        for node, value in definition.defaults():
            if isinstance(node, ast.Name) and _look_up(definition.function, node.id) is value:
                self._read(user, node)
            elif not isinstance(node, ast.Constant) or _differ(node.value, value):
                user.edits[node] = self._code_at(definition, node, value)
        user.edits.update(dict.fromkeys(definition.skipped_asserts(), ("pass",)))
        for read in definition.outside_reads():
            self._read(user, read)

    def _read(self, user: _Def, read: ast.Name | ast.Attribute) -> None:
        definition = user.definition
        node, name, value = _resolve(definition.function, read)
        if isinstance(node, ast.Name) and value is vars(builtins).get(name, _UNDEFINED):
            self._built_in.add(name)  # the engine has it, or says that it doesn't
            return
        if value is _UNDEFINED:
            raise definition.error_at(node, f"{ast.unparse(node)} is not defined")
        user.edits[node] = self._code_at(definition, node, value, name)

    def _code_at(
        self, definition: Definition, node: ast.expr, value: object, name: str | None = None
    ) -> Code:
        """With a name, a constant stands at the top of the script."""
        self._reader = definition.function, definition.origin(node.lineno)
        try:
            if named := self._name_of(value, name):
                return named
            code = self._literals.code(value)
        except UnsupportedError as error:
            why = _why_not(ast.unparse(node), value, error.args[0])
            raise definition.error_at(node, *why) from None
        if name is None:
            return code
        binding = self._bind((name, None, code), name, _CONSTANT)
        binding.parts = [(binding, " = ", *code)]
        return (binding,)

    def _make_names_differ(self) -> None:
        """No name may hide a built-in, another's, or a variable of a function that reads it."""
        everything = self._bindings.values()
        taken = set(self._built_in)
        variables: set[str] = set()
        for user in (one for binding in everything for one in binding.defs()):
            own = user.definition.variables()
            variables |= own
            taken |= own & {
                read.name
                for node, code in user.edits.items()
                for read in _bindings_in([code])
                if getattr(node, "id", "") != read.name
            }
        for binding in everything:
            first, number = binding.name, 1
            while binding.name in taken or (number > 1 and binding.name in variables):
                number += 1
                binding.name = f"{first}_{number}"
            taken.add(binding.name)


def _reached_from(binding: _Binding) -> list[_Binding]:
    reached = dict.fromkeys(binding.needs())
    waiting = list(reached)
    while waiting:
        for other in waiting.pop().reads():
            if other not in reached:
                reached[other] = None
                waiting.append(other)
    return list(reached)


def _differ(first: object, second: object) -> bool:
    return type(first) is not type(second) or first != second


def _resolve(function: FunctionType, read: ast.expr) -> tuple[ast.expr, str, object]:
    """The part of `a.b.c` that passes through the user's own modules, with its name and value."""
    if isinstance(read, ast.Name):
        return read, read.id, _look_up(function, read.id)
    assert isinstance(read, ast.Attribute)
    node, name, owner = _resolve(function, read.value)
    is_own_module = isinstance(owner, ModuleType) and not is_library(owner)
    if node is read.value and is_own_module and isinstance(read.ctx, ast.Load):
        return read, read.attr, getattr(owner, read.attr, _UNDEFINED)
    return node, name, owner


def _check_is_function(function: object) -> None:
    if hasattr(function, "keywords"):
        raise refusal(
            "the script is a partial", "give the function itself, and its values as arguments="
        )
    if isinstance(function, MethodType | type):
        raise refusal(
            "the script must be a function, so that each game can make its own objects",
            "give one that does, such as lambda: Game().play()",
        )
    plain = function.__wrapped__ if isinstance(function, _Cached) else function
    if not isinstance(plain, FunctionType):
        raise InputError(f"the script must be a plain def, not a {type(function).__name__}")
    if inspect.iscoroutinefunction(plain):
        raise InputError("the script must be a plain def, not an async one")


def script_of(function: object, *others: object) -> ScriptText:
    for one in (function, *others):
        _check_is_function(one)
    collector = _Collector((function, *others))
    lines: list[tuple[str, Origin]] = []
    for binding in collector.bindings():
        lines += [("", binding.origin)] if lines and binding.rank[0] == _DEFINITION else []
        lines += binding.lines()
    origins = [origin for _, origin in lines]
    text = "".join(f"{line}\n" for line, _ in lines)
    name, *other_names = (entry.name for entry in collector.entries)
    return ScriptText(name, text, [*origins, origins[-1]], other_names)
