"""Telling a library's objects, which a script imports, from the user's own, which it spells out."""

from __future__ import annotations

import os
import sys
from types import ModuleType

_STANDARD_FOLDER = os.path.dirname(os.__file__) + os.sep
# The engine has better advice for these than for what their source would meet.
_LIBRARIES = ("dicesim", "numpy", "pandas", "scipy")
# Their functions say that they come from some inner module, or from none.
_HOMES = ("dicesim", "random", "numpy.random", "numpy", "operator")


def is_library(module: ModuleType | None) -> bool:
    if module is None or module.__name__ == "__main__":
        return False
    package = module.__name__.partition(".")[0]
    file = getattr(module, "__file__", None) or _STANDARD_FOLDER
    is_standard = package in sys.stdlib_module_names and file.startswith(_STANDARD_FOLDER)
    return is_standard or package in _LIBRARIES or package == "builtins"


def import_of(value: object) -> tuple[str, str] | None:
    """The module of a library's object, and its name there; that is empty for the module itself."""
    if isinstance(value, ModuleType):
        return (value.__name__, "") if is_library(value) else None
    name = getattr(value, "__name__", None) if callable(value) else None
    for home in (*_HOMES, getattr(value, "__module__", None)):
        module = sys.modules.get(home or "")
        if module and name and is_library(module) and vars(module).get(name) is value:
            return module.__name__, name
    return None
