"""The functions of Python's dataclasses. The compiler itself reads @dataclass and field()."""

from typing import Any

from ._native import slots


def replace(obj: Any, /, **changes: Any) -> Any:
    held = slots(obj)
    return obj.__class__(**{**{name: held[name] for name in obj._given_}, **changes})
