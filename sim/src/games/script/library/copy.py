"""Python's copy."""

from typing import Any

from ._native import deep_copy, shallow_copy


def copy(x: Any) -> Any:
    return x.__copy__() if hasattr(x, "__copy__") else shallow_copy(x)


def deepcopy(x: Any) -> Any:
    return deep_copy(x)
