# Written by python/tools/make_stubs.py, from the rule schemas.

from collections.abc import Iterable, Mapping

from ._result import Result
from ._types import Argument, Chart, Many, Path, Script, ShowProgress

def analyze(
    script: Script,
    *,
    function: str | None = ...,
    loop: int = ...,
    result: str | None = ...,
    max_rolls: int = ...,
    arguments: Mapping[str, Argument] | None = ...,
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
    joint: tuple[str | int, str | int] | str | None = ...,
) -> Result: ...
def bundled() -> dict[str, str]: ...
def play(
    script: Script,
    *,
    function: str | None = ...,
    loop: int = ...,
    max_rolls: int = ...,
    arguments: Mapping[str, Argument] | None = ...,
    seed: int | None = ...,
    replay: int | None = ...,
    rolls: Iterable[int] | None = ...,
) -> None: ...
def solve(
    script: Script,
    *,
    function: Many[str] | None = ...,
    loop: Many[int] = ...,
    result: Many[str] | None = ...,
    arguments: Mapping[str, Many[Argument]] | None = ...,
    figures: Many[str] | None = ...,
    title: str | None = ...,
    chart: Chart | None = ...,
    threads: int | None = ...,
    kernel: str | None = ...,
    progress: ShowProgress = ...,
    compare: bool = ...,
    joint: tuple[str | int, str | int] | str | None = ...,
) -> Result: ...
def source(
    script: Script,
) -> str: ...
def sweep(
    script: Script,
    *,
    function: Many[str] | None = ...,
    loop: Many[int] = ...,
    result: Many[str] | None = ...,
    max_rolls: int = ...,
    arguments: Mapping[str, Many[Argument]] | None = ...,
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
    joint: tuple[str | int, str | int] | str | None = ...,
) -> Result: ...
