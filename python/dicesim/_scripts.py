"""What dicesim.script has beside the verbs of every game."""

from __future__ import annotations

from typing import Any

from . import _engine
from ._catalog import GAMES
from ._errors import InputError, engine_errors
from ._functions import script_of
from ._jobs import Job
from ._signatures import Signature, options_named, rule_keywords
from ._types import Script
from ._values import path_text
from ._verbs import read_call

_RULES = rule_keywords(GAMES["script"], "analyze")
del _RULES["result"]
_PLAY = Signature(
    GAMES["script"],
    "play",
    "Play one game, and print each roll with its line, and then the result or the fault",
    _RULES | options_named("seed", "replay", "rolls"),
    returns="None",
)


@_PLAY.given_to
def play(*operands: Any, **keywords: Any) -> None:
    call = read_call(_PLAY, operands, keywords)
    options, arguments = dict(call.options), {}
    for name, values, is_variable in call.axes:
        if len(values) != 1:
            raise InputError(f"{name.decode(errors='replace')} takes one value in play()")
        if is_variable:
            arguments[name] = values[0]
        else:
            options[name.decode()] = values[0]
    job = Job(call.spelling, {}, False)
    transcript = job.run(
        lambda control: _engine.play_script(control, options, arguments, call.spelling)
    )
    print(transcript, end="")


def bundled() -> dict[str, str]:
    """The name and the title of each bundled game."""
    return _engine.bundled_scripts()


def source(script: Script) -> str:
    """The text of a bundled game or a file, or the text that is played for a function."""
    if callable(script):
        return script_of(script).text
    name = path_text("the script", script)
    with engine_errors():
        return _engine.read_script(name)
