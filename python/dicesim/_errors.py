"""The package's exceptions, and making them from the engine's diagnostics."""

from __future__ import annotations

import contextlib
import os
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from . import _engine


@dataclass(frozen=True)
class Place:
    """Where in its input something is wrong. What isn't known is None."""

    file: str | None
    """A path, or a notebook's cell."""
    line: int | None
    column: int | None = None


class _Error(Exception):
    place: Place | None = None
    advice: str | None = None
    """The part of the message that says what to do, where the two can be told apart."""


class InputError(_Error, ValueError):
    """Rules, options or a file that can't be used."""

    __module__ = "dicesim"


class RunError(_Error, RuntimeError):
    """A failure of sound input: a game past its limit, a full disk."""

    __module__ = "dicesim"

    result: Any = None
    """A Result with the rows that were done before the failure, if any."""


def refusal(
    text: str, advice: str | None, place: Place | None = None, excerpt: str = ""
) -> InputError:
    """In the form of the engine's own errors."""
    error = InputError(text + (f"; {advice}" if advice else "") + excerpt)
    error.place, error.advice = place, advice
    return error


def error_of(
    found: _engine.Diagnostic, spelling: _engine.Spelling, preface: str = ""
) -> InputError | RunError:
    error = (InputError if found.is_bad_input else RunError)(preface + spelling.text(found))
    error.advice = spelling.advice(found) or None
    if where := spelling.place(found):
        file, line, column = where
        error.place = Place(os.fsdecode(file) or None, line or None, column or None)
    return error


@contextlib.contextmanager
def engine_errors(spelling: _engine.Spelling | None = None) -> Iterator[None]:
    """Raise the engine's errors as the package's own."""
    try:
        yield
    except _engine.Failure as failure:
        raise error_of(failure.args[0], spelling or _engine.Spelling()) from None
