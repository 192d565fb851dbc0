"""What the compiler and vm/natives/ give to the library alone."""

from typing import Any, TypeVar

_T = TypeVar("_T")

UNSET: Any
"""An argument that was left out. It may be passed on and tested with `is`, but not stored."""

IS_IN_GAME: bool
"""False while the top level of the file is run."""

def plain(expression: _T, /) -> _T:
    """The expression as the machine itself works it out, with no look at special methods."""

def has_order_method(value: Any, /) -> bool:
    """Whether sorting its items would call a method."""

def same(a: Any, b: Any, /) -> bool:
    """Whether they are one object. For numbers it is False."""

def is_frozen(value: Any, /) -> bool: ...
def is_subclass(kind: Any, base: Any, /) -> bool: ...
def blank(kind: Any, /) -> Any:
    """An instance with no attributes yet."""

def slots(instance: Any, /) -> dict[str, Any]: ...
def set_slot(instance: Any, name: str, value: Any, /) -> None: ...
def add_member(kind: Any, member: Any, /) -> None: ...
def shallow_copy(value: Any, /) -> Any: ...
def deep_copy(value: Any, /) -> Any: ...
def unordered(container: Any, /) -> list[Any]:
    """Its items, even those of a set. The caller sees to it that their order can't matter."""

def sort_by(items: list[Any], keys: list[Any], reverse: Any, /) -> None: ...
def count_options(options: Any, /) -> int: ...
def running_weights(weights: Any, count: int, are_running: bool, /) -> tuple[Any, ...]: ...
def weighted_index(ends: Any, point: Any, /) -> int: ...
