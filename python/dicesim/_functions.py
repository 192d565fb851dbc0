"""From a live function to the text of a script.

The engine reads source, and a function's helpers and constants may be in other cells, modules or
enclosing functions. So this follows each name that the function reads to the object that it has
now. A function brings its `def`, a constant is written out as its value, and anything from another
library becomes an import, for the engine to take or refuse. Names are changed only where they would
clash, and each line remembers where it was written.
"""

from __future__ import annotations

import ast
import builtins
import inspect
import json
import numbers
import os
import sys
from dataclasses import dataclass, field
from types import FunctionType, ModuleType
from typing import Any

from ._definitions import Definition, Edits, Origin
from ._errors import InputError, refusal
from ._rolls import d, pool

_UNDEFINED = object()
_STANDARD_FOLDER = os.path.dirname(os.__file__) + os.sep
# The engine has better advice for these than for what their source would meet.
_LIBRARIES = ("dicesim", "numpy", "pandas", "scipy")
_DEEPEST_VALUE = 50


@dataclass(frozen=True)
class ScriptText:
    name: str
    text: str
    origins: list[Origin]
    """Of each line."""


class _UnsupportedError(Exception):
    """Its argument is a value that a script can't hold."""


def _literal(value: Any, depth: int = 0) -> str:
    kind = type(value)
    if value is None or kind in (bool, range):
        return repr(value)
    if kind is str:
        return json.dumps(value, ensure_ascii=False)
    if kind is int or (isinstance(value, numbers.Integral) and kind.__module__ == "numpy"):
        return str(int(value))
    if kind not in (list, tuple, set, frozenset, dict) or depth > _DEEPEST_VALUE:
        raise _UnsupportedError(value)
    items = [_literal(item, depth + 1) for item in value]
    if kind is dict:
        pairs = zip(items, value.values(), strict=True)
        return "{" + ", ".join(f"{key}: {_literal(item, depth + 1)}" for key, item in pairs) + "}"
    if kind is list:
        return f"[{', '.join(items)}]"
    if kind is tuple:
        return f"({', '.join(items)}{',' if len(items) == 1 else ''})"
    return "{" + ", ".join(sorted(items)) + "}" if items else "set()"


def _why_not(name: str, whole: object, part: object) -> tuple[str, str | None]:
    """The reason and the advice."""
    what = f"{name} {'is' if part is whole else 'holds'}"
    if isinstance(part, float):
        return (
            f"{what} {part}, and scripts have no floats",
            "write a chance of 0.35 as d(100) <= 35",
        )
    if hasattr(part, "__wrapped__"):
        return f"{what} a decorated function, and scripts have no decorators", "use a plain def"
    if isinstance(part, FunctionType) and part.__name__ == "<lambda>":
        return f"{what} a lambda, and scripts have none", "write a def"
    if type(part) in (list, tuple, dict):
        return f"{name} is nested too deeply, or holds itself", None
    return (
        f"{what} a value of type {type(part).__name__}, which scripts don't have",
        "use whole numbers, strings, and plain lists, tuples, dicts and sets",
    )


def _is_library(module: ModuleType | None) -> bool:
    if module is None or module.__name__ == "__main__":
        return False
    package = module.__name__.partition(".")[0]
    file = getattr(module, "__file__", None) or _STANDARD_FOLDER
    is_standard = package in sys.stdlib_module_names and file.startswith(_STANDARD_FOLDER)
    return is_standard or package in _LIBRARIES or package == "builtins"


def _import_of(value: object) -> tuple[str, str] | None:
    """The module of a library's object, and its name there; that is empty for the module itself."""
    if isinstance(value, ModuleType):
        return (value.__name__, "") if _is_library(value) else None
    if value is d or value is pool:
        return "dicesim", value.__name__
    name = getattr(value, "__name__", None) if callable(value) else None
    for home in ("random", "numpy.random", getattr(value, "__module__", None)):
        module = sys.modules.get(home or "")
        if module and name and _is_library(module) and vars(module).get(name) is value:
            return module.__name__, name
    return None


def _is_plain_function(value: object) -> bool:
    return (
        isinstance(value, FunctionType)
        and value.__code__.co_name != "<lambda>"
        and not hasattr(value, "__wrapped__")
    )


def _look_up(function: FunctionType, name: str) -> object:
    cells = dict(zip(function.__code__.co_freevars, function.__closure__ or (), strict=True))
    try:
        return cells[name].cell_contents if name in cells else function.__globals__[name]
    except (KeyError, ValueError):
        return vars(builtins).get(name, _UNDEFINED)


@dataclass(eq=False)
class _Binding:
    """A name at the top of the script. It is an import, a constant or a def."""

    name: str
    origin: Origin
    rank: int
    """Its place among its module's names, which is the order of the user's file."""
    imported: tuple[str, str] | None = None
    literal: str | None = None
    definition: Definition | None = None
    reads: dict[ast.expr, _Binding] = field(default_factory=dict)
    edits: dict[ast.expr | ast.stmt, str] = field(default_factory=dict)
    """Where the text isn't what the function has, such as a default whose source has changed."""

    def lines(self) -> list[tuple[str, Origin]]:
        """Each line, and where it was written."""
        if self.definition:
            names: Edits = {node: binding.name for node, binding in self.reads.items()}
            return self.definition.edited(self.name, {**self.edits, **names})
        if not self.imported:
            return [(f"{self.name} = {self.literal}", self.origin)]
        module, member = self.imported
        line = f"from {module} import {member}" if member else f"import {module}"
        return [
            (line if self.name == (member or module) else f"{line} as {self.name}", self.origin)
        ]


class _Collector:
    def __init__(self, function: FunctionType) -> None:
        self._bindings: dict[object, _Binding] = {}
        self._undefined: set[str] = set()
        self._pending: list[_Binding] = []
        self.entry = self._bind_function(function)
        while self._pending:
            self._follow(self._pending.pop(0))
        self._make_names_differ()

    def bindings(self) -> list[_Binding]:
        """Imports, constants and defs. Labels are numbered in the script's order."""
        return sorted(
            self._bindings.values(),
            key=lambda one: (one.definition is not None, one.imported is None, one.rank),
        )

    def _bind_function(self, function: FunctionType) -> _Binding:
        if function not in self._bindings:
            definition = Definition(function)
            name, origin = definition.node.name, definition.origin(definition.node.lineno)
            binding = _Binding(name, origin, _rank(function, name), definition=definition)
            self._bindings[function] = binding
            self._pending.append(binding)
        return self._bindings[function]

    def _follow(self, user: _Binding) -> None:
        definition = user.definition
        assert definition
        for node, value in definition.defaults():
            if isinstance(node, ast.Name) and _look_up(definition.function, node.id) is value:
                self._read(user, node)
            elif not isinstance(node, ast.Constant) or _differ(node.value, value):
                user.edits[node] = _literal_at(definition, node, value)
        user.edits.update(dict.fromkeys(definition.skipped_asserts(), "pass"))
        for read in definition.outside_reads():
            self._read(user, read)

    def _read(self, user: _Binding, read: ast.Name | ast.Attribute) -> None:
        definition = user.definition
        assert definition
        node, name, value = _resolve(definition.function, read)
        if isinstance(node, ast.Name) and value is vars(builtins).get(name, _UNDEFINED):
            self._undefined.add(name)  # the engine has it, or says that it doesn't
            return
        if value is _UNDEFINED:
            raise definition.error_at(node, f"{ast.unparse(node)} is not defined")
        imported = _import_of(value)
        if isinstance(value, FunctionType) and not imported and _is_plain_function(value):
            user.reads[node] = self._bind_function(value)
            return
        literal = None if imported else _literal_at(definition, node, value)
        origin, rank = definition.origin(node.lineno), _rank(definition.function, name)
        binding = _Binding(name, origin, rank, imported, literal)
        user.reads[node] = self._bindings.setdefault((name, imported, literal), binding)

    def _make_names_differ(self) -> None:
        """No name may hide a built-in, another's, or a variable of a function that reads it."""
        everything = self._bindings.values()
        taken = self._undefined | {"set", "range"}
        variables: set[str] = set()
        for user in everything:
            own = user.definition.variables() if user.definition else set()
            variables |= own
            taken |= own & {
                read.name
                for node, read in user.reads.items()
                if getattr(node, "id", "") != read.name
            }
        for binding in everything:
            first, number = binding.name, 1
            while binding.name in taken or (number > 1 and binding.name in variables):
                number += 1
                binding.name = f"{first}_{number}"
            taken.add(binding.name)


def _differ(first: object, second: object) -> bool:
    return type(first) is not type(second) or first != second


def _rank(function: FunctionType, name: str) -> int:
    return [*function.__globals__, name].index(name)


def _literal_at(definition: Definition, node: ast.expr, value: object) -> str:
    try:
        return _literal(value)
    except _UnsupportedError as error:
        why = _why_not(ast.unparse(node), value, error.args[0])
        raise definition.error_at(node, *why) from None


def _resolve(function: FunctionType, read: ast.expr) -> tuple[ast.expr, str, object]:
    """The part of `a.b.c` that passes through the user's own modules, with its name and value."""
    if isinstance(read, ast.Name):
        return read, read.id, _look_up(function, read.id)
    assert isinstance(read, ast.Attribute)
    node, name, owner = _resolve(function, read.value)
    is_own_module = isinstance(owner, ModuleType) and not _is_library(owner)
    if node is read.value and is_own_module and isinstance(read.ctx, ast.Load):
        return read, read.attr, getattr(owner, read.attr, _UNDEFINED)
    return node, name, owner


def script_of(function: object) -> ScriptText:
    if not isinstance(function, FunctionType) or not _is_plain_function(function):
        if hasattr(function, "keywords"):
            raise refusal(
                "the script is a partial", "give the function itself, and its values as arguments="
            )
        if isinstance(function, FunctionType) or hasattr(function, "__wrapped__"):
            raise refusal(*_why_not("the script", function, function))
        raise InputError(f"the script must be a plain def, not a {type(function).__name__}")
    if inspect.iscoroutinefunction(function):
        raise InputError("the script must be a plain def, not an async one")
    collector = _Collector(function)
    lines: list[tuple[str, Origin]] = []
    for binding in collector.bindings():
        lines += [("", binding.origin)] if lines and binding.definition else []
        lines += binding.lines()
    origins = [origin for _, origin in lines]
    text = "".join(f"{line}\n" for line, _ in lines)
    return ScriptText(collector.entry.name, text, [*origins, origins[-1]])
