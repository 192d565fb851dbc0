# Written by python/tools/make_stubs.py, from the rule schemas.

from collections.abc import Mapping

from ._result import Result
from ._types import Chart, Many, Path, ShowProgress

def analyze(
    *expression: Many[str],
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
    *expression: Many[str],
    variables: Mapping[str, Many[int]] | None = ...,
    figures: Many[str] | None = ...,
    title: str | None = ...,
    chart: Chart | None = ...,
    threads: int | None = ...,
    kernel: str | None = ...,
    progress: ShowProgress = ...,
    compare: bool = ...,
) -> Result: ...
def sweep(
    *expression: Many[str],
    variables: Mapping[str, Many[int]] | None = ...,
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
