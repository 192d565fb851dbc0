"""Finding the `def` or the lambda that a function was compiled from.

Python keeps no function's text, only where it was, and the file may have changed since. So the
file is compiled again, as Python compiled it, and a def counts only if it gives the same code.
"""

from __future__ import annotations
import __future__

import ast
import functools
import inspect
import linecache
import sys
import warnings
from collections.abc import Iterator
from types import CodeType, FunctionType
from typing import Any

from ._errors import Place, refusal

# `from __future__ import annotations` lasts from one cell of a notebook to the next.
_INHERITED_FLAGS = __future__.annotations.compiler_flag
# The global by which an assert that pytest has rewritten reaches the module that rewrote it.
_PYTEST_REWRITER = "@pytest_ar"


def _without_places(code: CodeType) -> CodeType:
    """Code objects compare by all that they do, and by their lines, which a comment can move."""
    constants = tuple(
        _without_places(one) if isinstance(one, CodeType) else one for one in code.co_consts
    )
    return code.replace(co_firstlineno=1, co_linetable=b"", co_consts=constants)


def _codes_within(code: CodeType) -> Iterator[CodeType]:
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield constant
            yield from _codes_within(constant)


def _first_line(node: ast.FunctionDef) -> int:
    return node.decorator_list[0].lineno if node.decorator_list else node.lineno


def _lambdas_in(tree: ast.AST) -> list[ast.Lambda]:
    return [node for node in ast.walk(tree) if isinstance(node, ast.Lambda)]


class _File:
    """The defs of a file or a cell, and the code that they compile to."""

    def __init__(self, text: str, flags: int, rewriter: Any, pytest_config: Any) -> None:
        self.lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
        self._flags = flags | ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
        self._defs: dict[str, list[ast.FunctionDef]] = {}
        for node in ast.walk(ast.parse(text)):
            if isinstance(node, ast.FunctionDef):
                self._defs.setdefault(node.name, []).append(node)
        self._text = text
        self._tree = ast.parse(text)
        if rewriter:
            rewriter.rewrite_asserts(self._tree, text.encode(), config=pytest_config)

    def def_of(self, code: CodeType) -> ast.FunctionDef | None:
        """Of several that give this code, the nearest to where it was."""
        wanted = _without_places(code)
        nodes = self._defs.get(code.co_name, [])
        for node in sorted(nodes, key=lambda node: abs(_first_line(node) - code.co_firstlineno)):
            key = (node.name, _first_line(node))
            if self._as_a_module.get(key) == wanted or self._as_a_cell.get(key) == wanted:
                return node
        return None

    def lambda_of(self, code: CodeType) -> ast.Lambda | None:
        """A line may have several, so each is compiled as if it had a line of its own."""
        nodes, numbered = _lambdas_in(ast.parse(self._text)), ast.parse(self._text)
        for line, node in enumerate(_lambdas_in(numbered), 1):
            node.lineno = node.end_lineno = line
            node.col_offset = node.end_col_offset = 0
        wanted = _without_places(code)
        found = [
            nodes[line - 1]
            for units in ([numbered.body], [[statement] for statement in numbered.body])
            for (name, line), one in self._compiled(units).items()
            if name == code.co_name and one == wanted
        ]
        return min(found, key=lambda node: abs(node.lineno - code.co_firstlineno), default=None)

    @functools.cached_property
    def _as_a_module(self) -> dict[tuple[str, int], CodeType]:
        return self._compiled([self._tree.body])

    @functools.cached_property
    def _as_a_cell(self) -> dict[tuple[str, int], CodeType]:
        """A notebook compiles each statement alone, and code depends on the imports beside it."""
        return self._compiled([[statement] for statement in self._tree.body])

    def _compiled(self, units: list[list[ast.stmt]]) -> dict[tuple[str, int], CodeType]:
        return {
            (code.co_name, code.co_firstlineno): _without_places(code)
            for unit in units
            for code in _codes_within(
                compile(ast.Module(unit, []), "", "exec", self._flags, dont_inherit=True)
            )
        }


# A function's helpers are mostly in the same file.
_file_of = functools.lru_cache(maxsize=8)(_File)


def _text_around(function: FunctionType) -> str:
    file = function.__code__.co_filename
    try:
        return "".join(inspect.findsource(function)[0])
    except (OSError, IndexError):
        if sys.argv[:1] == ["-c"] and file == "<string>":
            return sys.orig_argv[-len(sys.argv)]
    if lines := linecache.getlines(file):  # it has become too short to have the function's line
        return "".join(lines)
    raise refusal(
        f"the source of {function.__name__}() can't be found",
        "define it in a file or a notebook's cell",
    )


def find_def(function: FunctionType) -> tuple[ast.FunctionDef | ast.Lambda, list[str]]:
    """The function's def, and the lines of the whole file."""
    code, names = function.__code__, function.__globals__
    text = _text_around(function)
    rewriter = names.get(_PYTEST_REWRITER)
    config = getattr(names.get("__loader__"), "config", None) if rewriter else None
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # Python gave them when it first read the file
        try:
            file = _file_of(text, code.co_flags & _INHERITED_FLAGS, rewriter, config)
            node = file.lambda_of(code) if code.co_name == "<lambda>" else file.def_of(code)
        except (SyntaxError, ValueError):
            node = None
    if node is None:
        raise refusal(
            f"{code.co_filename} no longer has the def of {code.co_name}() that Python read",
            "reload its module, or run its cell again",
            Place(code.co_filename, code.co_firstlineno),
        )
    return node, file.lines
