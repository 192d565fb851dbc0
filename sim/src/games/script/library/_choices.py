"""What the compiler calls for `choose`."""

from typing import Any


def offered(options: Any) -> tuple[Any, ...]:
    if isinstance(options, (set, frozenset, dict)):
        raise ValueError("the options of choose() must be a list, a tuple or a range")
    held = tuple(options)
    if not held:
        raise ValueError("choose() has no options here; give it at least one, or skip the choice")
    return held


def place_of(picked: Any, options: tuple[Any, ...], strategy: str) -> int:
    if picked not in options:
        raise ValueError(f"{strategy}() returned {picked!r}, which isn't one of {list(options)!r}")
    return options.index(picked) + 1
