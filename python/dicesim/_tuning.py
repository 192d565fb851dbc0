"""dicesim.snake.tune(), and what it finds."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

from . import _engine
from ._catalog import GAMES
from ._errors import InputError, engine_errors
from ._frames import data_frame
from ._jobs import Job
from ._options import option_texts
from ._result import Picture, output_name
from ._signatures import Signature, options_named, rule_keywords
from ._types import Path
from ._values import is_many, items_of, refuse, scalar_text, string_text
from ._verbs import Call, read_call

if TYPE_CHECKING:
    import pandas


@dataclass(frozen=True)
class Change:
    """Moving one end of a jump, or removing the jump."""

    kind: Literal["move_from", "move_to", "remove"]
    jump: tuple[int, int]
    becomes: tuple[int, int] | None
    distance: int


@dataclass(frozen=True)
class Variant:
    """The board under some changes, solved exactly."""

    changes: list[Change]
    figures: dict[str, float | None]
    """Those that were wanted. An unbounded max is None."""
    met: bool
    jumps: dict[int, int]
    """With the same rules, but this as `jumps=`, another call plays this board."""


def _jumps(text: str) -> dict[int, int]:
    pairs = (pair.split(":") for pair in text.split(",") if pair)
    return {int(start): int(end) for start, end in pairs}


def _change(stored: dict[str, Any]) -> Change:
    becomes = stored["becomes"] and tuple(stored["becomes"])
    return Change(stored["kind"], tuple(stored["jump"]), becomes, stored["distance"])


def _variant(stored: dict[str, Any]) -> Variant:
    figures = {name: figure["exact"] for name, figure in stored["figures"].items()}
    changes = [_change(change) for change in stored["changes"]]
    return Variant(changes, figures, stored["met"], _jumps(stored["jumps"]))


class Tuning:
    """What dicesim.snake.tune() found."""

    def __init__(self, tuning: _engine.Tuning, call: Call, notes: list[str]) -> None:
        self._tuning = tuning
        self._call = call
        stored = json.loads(self.render("json"))
        self.original: Variant = _variant(stored["original"])
        self.singles: list[Variant] = [_variant(single) for single in stored["singles"]]
        """The single changes that help most, best first."""
        self.best: Variant = _variant(stored["best"])
        """The fewest changes found that meet every want, or else those that come nearest."""
        self.met: bool = self.best.met
        self.rules: dict[str, Any] = stored["rules"]
        self.tuned_rules: dict[str, Any] = stored["tuned_rules"]
        self.complete: bool = stored["complete"]
        """False if the search was stopped; it then has the best so far."""
        self.notes = notes

    def save(self, path: Path) -> None:
        """Write the tuned board, with all its rules: as JSON or CSV if the path ends so."""
        name = output_name(path, self._call.inputs)
        job = Job(self._call.spelling, {})
        job.run(lambda control: self._tuning.save_board(control, name))

    def render(
        self,
        format: Literal["table", "csv", "json", "markdown", "svg"] = "table",
        *,
        title: str | None = None,
    ) -> str:
        """The report that the command line writes in that format."""
        options = self._call.options | option_texts({"title": title})
        with engine_errors(self._call.spelling):
            return self._tuning.render(options | {"format": string_text("format=", format)})

    def plot(self, *, title: str | None = None) -> Picture:
        """The board before and after."""
        return Picture(self.render("svg", title=title), self._call.inputs)

    def to_pandas(self) -> pandas.DataFrame:
        """A line for the original board, each single change, and the best."""
        return data_frame(self._tuning.dataset_json(), {}, ())

    def __repr__(self) -> str:
        return self._tuning.table(self._call.options, self._call.spelling).rstrip("\n")

    def _repr_html_(self) -> str:
        return self._tuning.fragment(self._call.options, self._call.spelling)

    def __eq__(self, other: object) -> bool:
        """Whether they would be rendered as the same JSON."""
        if not isinstance(other, Tuning):
            return NotImplemented
        return self.render("json") == other.render("json")

    def __hash__(self) -> int:
        return hash(self.render("json"))


def _want_text(figure: object, wanted: object) -> bytes:
    name = string_text("each key of want=", figure)
    what = f"want[{figure!r}]"
    if not is_many(wanted):
        # A value stands for all that round to it, so 30.0 must keep its digits.
        text = repr(float(wanted)).encode() if isinstance(wanted, float) else None
        return name + b"=" + (text or scalar_text(what, wanted))
    if isinstance(wanted, range) and wanted.step == 1:
        wanted = (wanted.start, wanted.stop - 1)
    ends = items_of(what, wanted)
    if len(ends) != 2 or isinstance(wanted, range) or all(end is None for end in ends):
        example = f"such as want={{{figure!r}: (None, 30)}}"
        raise refuse(what, f"a value, or (low, high) with None for one open end, {example}", wanted)
    return name + b"=" + b"..".join(b"" if end is None else scalar_text(what, end) for end in ends)


def _want_texts(want: object) -> list[bytes]:
    if isinstance(want, Mapping):
        texts = [_want_text(figure, wanted) for figure, wanted in want.items()]
    else:
        given = [] if want is None else items_of("want=", want)
        texts = [string_text("want=, unless it is a dict,", text) for text in given]
    if not texts:
        raise InputError("tune() needs a want, as in want={'median': (14, 16)}")
    return texts


_TUNE = Signature(
    GAMES["snake"],
    "tune",
    "Find the fewest changes to a board that give the figures you want",
    options_named("want", "changes")
    | rule_keywords(GAMES["snake"], "explain")
    | options_named("title", "threads", "kernel", "progress"),
    returns="Tuning",
)


@_TUNE.given_to
def tune(*operands: Any, **keywords: Any) -> Tuning:
    call = read_call(_TUNE, operands, keywords)
    wants = _want_texts(keywords.get("want"))
    job = Job(call.spelling, call.options, keywords.get("progress"))
    found = job.run(
        lambda control: _engine.tune(control, call.axes, wants, call.options), keeps_part=True
    )
    tuning = Tuning(found, call, job.notes)
    if not tuning.complete:
        job.note("stopped, so these are only the best changes so far")
    elif not tuning.met:
        job.note("the wants are not met; the result has the nearest board")
    return tuning
