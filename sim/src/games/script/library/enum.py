"""Enum and its kin. The compiler calls _add() for each member of a class derived from one."""

from typing import Any

from ._native import UNSET, add_member, blank


class Enum:
    def _become(self, name: str, value: Any) -> None:
        self.name, self.value = name, value  # the machine expects these slots first

    @classmethod
    def _checked_(cls, value: Any) -> Any:
        return value


class IntEnum(Enum):
    _is_int_ = True
    _shows_value_ = True

    @classmethod
    def _checked_(cls, value: Any) -> Any:
        if type(value) is not int:
            raise NotImplementedError("the members of this Enum must be whole numbers")
        return value


class StrEnum(Enum):
    _is_str_ = True
    _shows_value_ = True

    @classmethod
    def _checked_(cls, value: Any) -> Any:
        if type(value) is not str:
            raise NotImplementedError("the members of this Enum must be strings")
        return value


def _add(kind: Any, name: str, value: Any = UNSET) -> Any:
    """The value is left out for auto()."""
    if value is UNSET and hasattr(kind, "_is_str_") and hasattr(kind, "_shows_value_"):
        value = name.lower()
    elif value is UNSET:
        value = max([member.value for member in kind], default=0) + 1
    for member in kind:
        if member.value == value:
            if hasattr(kind, "_unique_"):
                raise ValueError(f"{name} has the same value as {member.name}")
            return member
    member = blank(kind)
    member._become(name, kind._checked_(value))
    if hasattr(member, "__init__"):
        member.__init__(*(value if isinstance(value, tuple) else (value,)))
    add_member(kind, member)
    return member


def _with_value(kind: Any, value: Any) -> Any:
    for member in kind:
        if member is value or member.value == value:
            return member
    raise ValueError(f"{value!r} is not the value of any {kind.__name__}")


def _with_name(kind: Any, name: Any) -> Any:
    for member in kind:
        if member.name == name:
            return member
    raise NotImplementedError(f"{kind.__name__} has no member {name!r}")
