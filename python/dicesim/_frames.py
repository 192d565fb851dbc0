"""A result's CSV as a DataFrame.

CSV has lost its types, and pandas would guess them anew for each result. Here the rules and the
variables come from the rows themselves, and every other column's type follows from its name.
"""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from ._catalog import Game
from ._rows import Row

if TYPE_CHECKING:
    import pandas as pd

_WHOLE = re.compile(
    r"first_game|games|m(in|ax)_game|value|count|square|to|changes|distance"
    r"|(exact_)?(min|max|mode|q[0-9_]+)"
)
_TEXT = ("error", "label", "kind", "row", "description", "jumps")


def _inputs(row: Row, columns: Sequence[str]) -> dict[str, Any]:
    """The row's rules and variables, by their columns."""
    inputs = dict(row.rules)
    for name, value in row.variables.items():
        column = name
        while f"var_{column}" in columns and f"var_{column}" not in row.variables:
            column = f"var_{column}"
        inputs[column] = value
    return inputs


def _column_of_cells(column: str, cells: list[str]) -> tuple[list[Any], str]:
    if column in _TEXT:
        # The apostrophe only keeps a spreadsheet from running the text.
        return [re.sub(r"^'(?=[-=+@])", "", cell) or None for cell in cells], "string"
    if column in ("complete", "met"):
        return [cell == "true" for cell in cells], "bool"
    if column == "seed" or _WHOLE.fullmatch(column):
        dtype = "UInt64" if column == "seed" else "Int64"
        return [int(cell) if cell else None for cell in cells], dtype
    return [float(cell or "nan") for cell in cells], "float64"


def _dtype_of_inputs(game: Game, column: str, values: Iterable[Any]) -> str:
    types = {type(value) for value in values if value is not None}
    if not types and column in game.rules:
        return "Int64" if game.rules[column].kind == "integer" else "string"
    if len(types) != 1:
        return "object"
    return {int: "Int64", bool: "boolean", str: "string"}.get(types.pop(), "object")


def _frame(columns: dict[str, tuple[list[Any], str]]) -> pd.DataFrame:
    """From each column's values and type."""
    try:
        import pandas as pd  # it is optional, and slow to import
    except ImportError as error:
        raise ImportError("to_pandas() needs pandas: pip install pandas", name="pandas") from error

    series = {}
    for name, (values, dtype) in columns.items():
        # NumPy's own types suit more libraries, so pandas's are only for columns with gaps.
        if values and None not in values:
            dtype = {"Int64": "int64", "UInt64": "uint64", "boolean": "bool"}.get(dtype, dtype)
        series[name] = pd.Series(values, dtype=dtype)
    return pd.DataFrame(series)


def data_frame(game: Game, rows: Sequence[Row], pieces: list[str]) -> pd.DataFrame:
    """`pieces` are the CSV's start, and then each row's lines."""
    start, *of_rows = (list(csv.reader(io.StringIO(piece, newline=""))) for piece in pieces)
    if not start and not of_rows:
        return _frame({})
    columns = start[0] if start else of_rows[0].pop(0)
    inputs = [_inputs(row, columns) for row in rows]
    lines = [(given, line) for given, lines in zip(inputs, of_rows, strict=True) for line in lines]

    typed = {}
    for at, column in enumerate(columns):
        if column in game.rules or (inputs and column in inputs[0]):
            # A list stays as the CSV has it, so that rows can be grouped by it.
            values = [
                line[at] or None if isinstance(given[column], list | dict) else given[column]
                for given, line in lines
            ]
            typed[column] = values, _dtype_of_inputs(game, column, values)
        else:
            typed[column] = _column_of_cells(column, [line[at] for _, line in lines])
    return _frame(typed)


def plain_data_frame(text: str) -> pd.DataFrame:
    """For CSV that has no rules in it."""
    columns, *lines = csv.reader(io.StringIO(text, newline=""))
    return _frame(
        {
            column: _column_of_cells(column, [line[at] for line in lines])
            for at, column in enumerate(columns)
        }
    )
