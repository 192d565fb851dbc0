"""A function's `def` or lambda: the names that it reads, and its lines, for a script."""

from __future__ import annotations

import ast
import copy
import os
import re
import sys
from collections.abc import Iterator, Mapping
from types import FunctionType
from typing import NamedTuple, TypeGuard

from ._errors import InputError, Place, refusal
from ._progress import ipython_shell
from ._sources import find_def

_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)

Edits = Mapping[ast.expr | ast.stmt, str]
"""The new text of some nodes."""


class Origin(NamedTuple):
    """Where a line was written, as the engine takes it."""

    file: bytes
    line: int
    is_file: bool
    """Or else it is a notebook's cell."""


class Definition:
    def __init__(self, function: FunctionType) -> None:
        self.function = function
        self.node, self._lines = find_def(function)

    def origin(self, line: int) -> Origin:
        file = self.function.__code__.co_filename
        compiler = getattr(ipython_shell(), "compile", None)
        cell = getattr(compiler, "format_code_name", lambda _: None)(file)
        return Origin(os.fsencode(" ".join(cell) if cell else file), line, not cell)

    def error_at(
        self, node: ast.expr | ast.stmt, text: str, advice: str | None = None
    ) -> InputError:
        origin = self.origin(node.lineno)
        file = os.fsdecode(origin.file)
        where = f"{file}:{origin.line}" if origin.is_file else f"{file}, line {origin.line}"
        line = self._lines[node.lineno - 1]
        before = line.encode()[: node.col_offset].decode().lstrip()
        excerpt = f"\n    {line.strip()}\n    {' ' * len(before)}^"
        return refusal(f"{where}: {text}", advice, Place(file, origin.line), excerpt)

    def defaults(self) -> list[tuple[ast.expr, object]]:
        """Each default as it is written, and the value that it has, which no code holds."""
        arguments = self.node.args
        values, by_name = self.function.__defaults__ or (), self.function.__kwdefaults__ or {}
        keywords = zip(arguments.kwonlyargs, arguments.kw_defaults, strict=True)
        written = {name.arg: node for name, node in keywords if node}
        if len(values) != len(arguments.defaults) or written.keys() != by_name.keys():
            raise self.error_at(
                self.node,
                "the function doesn't have the defaults of this def",
                "reload its module, or run its cell again",
            )
        by_position = zip(arguments.defaults, values, strict=True)
        return [*by_position, *((node, by_name[name]) for name, node in written.items())]

    def variables(self) -> set[str]:
        """Every name that it binds, in its inner scopes too."""
        parts = [part for part in ast.walk(self.node) if part is not self.node]
        return {name for part in parts for name in _own_names(part)}

    def outside_reads(self) -> Iterator[ast.Name | ast.Attribute]:
        """Each name that the body reads from outside, with the attributes that follow it."""
        return _body_reads(self.node, set())

    def skipped_asserts(self) -> list[ast.Assert]:
        """Under `python -O` the function has none of them, whatever they roll or change."""
        return [node for node in ast.walk(self.node) if _is_skipped(node)]

    def edited(self, name: str, edits: Edits, indent: str) -> list[tuple[str, Origin]]:
        """Its lines and their places, as a def with this name and indentation, and these edits."""
        node = self.node
        if isinstance(node, ast.Lambda):
            # deepcopy() takes these for the copies of the old nodes.
            new = copy.deepcopy(node, {id(old): ast.Name(text) for old, text in edits.items()})
            head, body = ast.unparse(new.args), ast.unparse(new.body)
            return [(f"{indent}def {name}({head}): return {body}", self.origin(node.lineno))]
        # The columns of a syntax tree count bytes.
        lines = {
            at: self._lines[at - 1].encode()
            for at in range(node.lineno, (node.end_lineno or node.lineno) + 1)
        }
        for old in sorted(edits, key=lambda old: (old.lineno, old.col_offset), reverse=True):
            if edits[old] == getattr(old, "id", None):
                continue
            last = old.end_lineno or old.lineno
            before, after = lines[old.lineno][: old.col_offset], lines[last][old.end_col_offset :]
            lines[old.lineno] = before + edits[old].encode() + after
            for at in range(old.lineno + 1, last + 1):
                del lines[at]
        first = lines[node.lineno]
        lines[node.lineno] = re.sub(rb"def\s+[^\s(\[]+", b"def " + name.encode(), first, count=1)
        for at in lines.keys() - _lines_within_strings(node):
            lines[at] = indent.encode() + lines[at].removeprefix(first[: node.col_offset])
        return [(line.decode(), self.origin(at)) for at, line in lines.items()]


def _is_skipped(node: ast.AST) -> TypeGuard[ast.Assert]:
    return isinstance(node, ast.Assert) and sys.flags.optimize > 0


def _lines_within_strings(node: ast.AST) -> Iterator[int]:
    for part in ast.walk(node):
        if isinstance(part, ast.Constant | ast.JoinedStr):
            yield from range(part.lineno + 1, (part.end_lineno or 0) + 1)


def _own_names(node: ast.AST) -> Iterator[str]:
    """What this one node binds."""
    if isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load):
        yield node.id
    elif isinstance(node, ast.alias):
        yield (node.asname or node.name).partition(".")[0]
    elif isinstance(node, ast.arg):
        yield node.arg
    elif isinstance(name := getattr(node, "name", None), str):  # a def, a class or a pattern
        yield name


def _bound_names(node: ast.AST) -> Iterator[str]:
    """What it binds in the scope that it stands in."""
    yield from _own_names(node)
    if isinstance(node, (*_FUNCTIONS, ast.ClassDef)):
        return
    for child in ast.iter_child_nodes(node):
        if not isinstance(node, ast.comprehension) or child is not node.target:
            yield from _bound_names(child)


def _body_reads(
    function: ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda, outer: set[str]
) -> Iterator[ast.Name | ast.Attribute]:
    body = [function.body] if isinstance(function, ast.Lambda) else function.body
    own = outer.union(_bound_names(function.args), *map(_bound_names, body))
    for statement in body:
        yield from _reads(statement, own, own)


def _reads(node: ast.AST, own: set[str], lasting: set[str]) -> Iterator[ast.Name | ast.Attribute]:
    """`lasting` are those of its own names that an inner scope sees, which a class's aren't."""
    first = node
    while isinstance(first, ast.Attribute):
        first = first.value
    if isinstance(node, ast.Name | ast.Attribute) and isinstance(first, ast.Name):
        if first.id not in own:
            yield node
    elif isinstance(node, _COMPREHENSIONS):
        outermost = node.generators[0]
        yield from _reads(outermost.iter, own, lasting)
        inner = lasting.union(*(_bound_names(clause.target) for clause in node.generators))
        for part in (*outermost.ifs, *ast.iter_child_nodes(node)):
            if part is not outermost:
                yield from _reads(part, inner, inner)
    elif isinstance(node, _FUNCTIONS):
        for part in (node.args, *getattr(node, "decorator_list", ())):
            yield from _reads(part, own, lasting)
        yield from _body_reads(node, lasting)
    elif not _is_skipped(node):
        if isinstance(node, ast.ClassDef):
            own = own.union(*map(_bound_names, node.body))
        for child in ast.iter_child_nodes(node):
            if child is not getattr(node, "annotation", None):
                yield from _reads(child, own, lasting)
