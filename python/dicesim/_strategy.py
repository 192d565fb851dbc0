"""dicesim.script.strategy(), and what it finds."""

from __future__ import annotations

import json
import os
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Literal

from . import _engine
from ._catalog import GAMES
from ._errors import engine_errors
from ._frames import records_frame
from ._jobs import Job
from ._result import Picture, output_name
from ._signatures import Signature, options_named, rule_keywords
from ._types import Path
from ._values import refuse, string_text
from ._verbs import Call, read_call

if TYPE_CHECKING:
    import pandas


class Strategy:
    """What dicesim.script.strategy() found: the best option in each situation."""

    def __init__(self, table: _engine.StrategyTable, call: Call) -> None:
        self._table = table
        self._call = call
        self.mean: float = table.mean
        """Of the game's first result, under best play."""
        self.mean_against: float | None = table.mean_against if "against" in call.options else None
        """The same for the strategy that was named by against=."""

    def to_pandas(self) -> pandas.DataFrame:
        """A line for each situation that best play can meet; with against=, for each mistake."""
        data = json.loads(self._table.dataset_json())
        names, records = data["names"], data["records"]
        return records_frame(
            names, [[record[at] for record in records] for at in range(len(names))]
        )

    def render(
        self,
        format: Literal["table", "csv", "json", "markdown", "html", "svg", "python"] = "table",
    ) -> str:
        """What the command line writes in that format. "python" is the strategy as a function."""
        return self._render(string_text("format=", format))

    def plot(self) -> Picture:
        """The map of the best option, over two things that the player sees."""
        return Picture(self.render("svg"), self._call.inputs)

    def save(self, path: Path) -> None:
        """An ending of .py, .csv, .svg, .html, .md or .txt chooses the format; any other, JSON."""
        name = output_name(path, self._call.inputs)
        is_python = os.path.splitext(name)[1].lower() == b".py"
        text = self._render(b"python" if is_python else _engine.format_for(name).encode())
        Job(self._call.spelling, {}).run(lambda control: _engine.write_file(control, name, text))

    def _render(self, format: bytes) -> str:
        with engine_errors(self._call.spelling):
            return self._table.render(format, self._call.spelling)

    def __repr__(self) -> str:
        return self.render().rstrip("\n")

    def _repr_html_(self) -> str:
        return self._render(b"fragment")


def _at_text(at: object) -> bytes:
    if not isinstance(at, Mapping):
        raise refuse("at=", "a dict, such as {'face': 4}", at)
    # NumPy's numbers have a repr of their own.
    plain = {
        name: value.tolist() if hasattr(value, "tolist") else value for name, value in at.items()
    }
    return b",".join(
        string_text("each key of at=", name) + f"={value!r}".encode()
        for name, value in plain.items()
    )


_RULES = rule_keywords(GAMES["script"], "analyze")
del _RULES["result"], _RULES["max_rolls"]
_STRATEGY = Signature(
    GAMES["script"],
    "strategy",
    "Find the best play of a script that calls choose(), and what each option is worth",
    _RULES | options_named("at", "against", "title", "threads", "progress"),
    returns="Strategy",
)


@_STRATEGY.given_to
def strategy(*operands: Any, **keywords: Any) -> Strategy:
    call = read_call(_STRATEGY, operands, keywords)
    if keywords.get("at") is not None:
        call.options["at"] = _at_text(keywords["at"])
    job = Job(call.spelling, call.options, keywords.get("progress"))
    return Strategy(
        job.run(lambda control: _engine.strategy(control, call.axes, call.options)), call
    )
