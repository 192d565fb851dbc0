# Written by python/tools/make_stubs.py, from the rule schemas.

from typing import Literal

from ._result import Result
from ._types import Chart, Many, Path, ShowProgress

def analyze(
    *,
    variant: Literal["upper", "yahtzee"] = ...,
    joker: Literal["forced", "free", "none"] | None = ...,
    strategy: Literal["optimal", "simple"] = ...,
    games: float | str | None = ...,
    seed: int | None = ...,
    first_game: int | None = ...,
    margin: float | str | None = ...,
    exact: bool = ...,
    checkpoint: Path | None = ...,
    checkpoint_every: float | None = ...,
    shard: tuple[int, int] | str | None = ...,
    figures: Many[str] | None = ...,
    title: str | None = ...,
    chart: Chart | None = ...,
    threads: int | None = ...,
    kernel: str | None = ...,
    progress: ShowProgress = ...,
    compare: bool = ...,
) -> Result: ...
def solve(
    *,
    variant: Many[Literal["upper", "yahtzee"]] = ...,
    joker: Many[Literal["forced", "free", "none"] | None] = ...,
    strategy: Many[Literal["optimal", "simple"]] = ...,
    figures: Many[str] | None = ...,
    title: str | None = ...,
    chart: Chart | None = ...,
    threads: int | None = ...,
    kernel: str | None = ...,
    progress: ShowProgress = ...,
    compare: bool = ...,
) -> Result: ...
def sweep(
    *,
    variant: Many[Literal["upper", "yahtzee"]] = ...,
    joker: Many[Literal["forced", "free", "none"] | None] = ...,
    strategy: Many[Literal["optimal", "simple"]] = ...,
    games: float | str | None = ...,
    seed: int | None = ...,
    first_game: int | None = ...,
    margin: float | str | None = ...,
    exact: bool = ...,
    checkpoint: Path | None = ...,
    checkpoint_every: float | None = ...,
    shard: tuple[int, int] | str | None = ...,
    figures: Many[str] | None = ...,
    title: str | None = ...,
    chart: Chart | None = ...,
    threads: int | None = ...,
    kernel: str | None = ...,
    progress: ShowProgress = ...,
    compare: bool = ...,
) -> Result: ...
