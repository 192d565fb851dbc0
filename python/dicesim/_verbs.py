"""A game's analyze, sweep, solve and explain, made from what the library declares."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from . import _engine
from ._catalog import GAMES, simulates, takes_lists
from ._errors import InputError, RunError, error_of
from ._functions import script_of
from ._jobs import Job
from ._options import PLAYERS, option_texts
from ._result import Result, figure_texts
from ._signatures import Signature, signature_of
from ._values import (
    argument_text,
    items_of,
    path_text,
    refuse,
    rule_texts,
    scalar_text,
    string_text,
)

Axis = tuple[bytes, list[bytes], bool]


@dataclass
class Call:
    """The arguments of a call, as the engine takes them."""

    options: dict[str, bytes]
    spelling: _engine.Spelling
    axes: list[Axis] = field(default_factory=list)
    inputs: list[bytes] = field(default_factory=list)
    """The files that it reads."""


def _variable_axes(signature: Signature, variables: object) -> list[Axis]:
    game = signature.game
    keyword = game.variables_keyword
    if not isinstance(variables, Mapping):
        raise refuse(f"{keyword}=", "a dict, such as {'n': 3}", variables)
    as_text = argument_text if game.name == "script" else scalar_text
    axes = []
    for name, values in variables.items():
        key = string_text(f"each key of {keyword}=", name)
        what = f"{keyword}[{name!r}]"
        # Where a list can't be the values of a sweep, it is one argument.
        is_one = as_text is argument_text and not takes_lists(signature.verb)
        each = [values] if is_one and type(values) in (list, tuple) else items_of(what, values)
        axes.append((key, [as_text(what, value) for value in each], True))
    return axes


def _add_script(call: Call, script: object, keywords: dict[str, Any]) -> None:
    """A strategy that is a function goes into the script, and its keyword then has its name."""
    players = {
        name: items_of(f"{name}=", keywords[name])
        for name in PLAYERS
        if keywords.get(name) is not None
    }
    functions = [player for each in players.values() for player in each if callable(player)]
    if not callable(script):
        if functions:
            raise InputError("a file's strategy must be in that file; give its name")
        if not isinstance(script, str | os.PathLike):
            raise refuse("the script", "a function, a path or a bundled game's name", script)
        call.axes.append((b"script", [path_text("the script", script)], False))
        return
    if keywords.get("function") is not None:
        raise InputError("function= chooses among a file's functions, so it can't go with one")
    if "loop" in keywords:
        raise InputError("loop= chooses among a file's loops, so it can't go with a function")
    made = script_of(script, *functions)
    names = dict(zip(functions, made.other_names, strict=True))
    if taken := {"optimal", "random", "first"}.intersection(names.values()):
        raise InputError(f"{min(taken)} is a built-in strategy; give your function another name")
    for keyword, each in players.items():
        named = [names[player] if callable(player) else player for player in each]
        keywords[keyword] = named[0] if len(named) == 1 else named
    call.options["source"] = made.text.encode()
    call.axes += [(rule, [made.name.encode()], False) for rule in (b"script", b"function")]
    call.spelling = _engine.Spelling("script", made.name, made.origins)
    call.inputs += dict.fromkeys(origin.file for origin in made.origins if origin.is_file)


def read_call(signature: Signature, operands: Sequence[Any], keywords: dict[str, Any]) -> Call:
    game = signature.game
    if game.operand in keywords and not operands:
        operands = [keywords.pop(game.operand)]
    signature.check(operands, keywords)
    call = Call({}, _engine.Spelling(game.name))
    if game.name == "script":
        _add_script(call, operands[0], keywords)
    elif operands:
        what = f"the {game.operand}"
        texts = [string_text(what, item) for given in operands for item in items_of(what, given)]
        call.axes.append((game.operand.encode(), texts, False))
    call.options |= option_texts(keywords)
    for name, value in keywords.items():
        if name in game.rules:
            values = rule_texts(game.rules[name], value, f"{name}=")
            call.axes += [] if values is None else [(name.encode(), values, False)]
        elif name == game.variables_keyword and value is not None:
            call.axes += _variable_axes(signature, value)

    if "source" not in call.options:
        call.inputs += [
            value
            for rule, values, is_variable in call.axes
            if not is_variable and game.rules[rule.decode()].kind == "text"
            for value in values
        ]
    call.inputs = [os.path.realpath(name) for name in call.inputs if os.path.isfile(name)]
    if "checkpoint" in call.options:
        call.inputs.append(os.path.realpath(call.options["checkpoint"]))
    return call


def _run(signature: Signature, operands: Sequence[Any], keywords: dict[str, Any]) -> Result:
    game, verb = signature.game.name, signature.verb
    call = read_call(signature, operands, keywords)
    figures = figure_texts(keywords.get("figures"))
    job = Job(call.spelling, call.options, keywords.get("progress"))
    document, failure = job.run(
        lambda control: _engine.run(control, game, verb, call.axes, call.options, figures),
        keeps_part=True,
    )
    result = Result(document, call.spelling, call.options, inputs=call.inputs)
    result.notes = job.notes
    if failure:
        error = error_of(failure, call.spelling)
        assert isinstance(error, RunError)
        error.result = result
        raise error
    refused = document.refused_rows()
    treated = "played" if simulates(verb) else "solved"
    if not result.complete:
        resumes = "; the same call resumes" if "checkpoint" in call.options else ""
        job.note(f"stopped, so the results are incomplete{resumes}")
    elif refused == len(result):
        preface = f"none of the rule sets can be {treated}; the first is refused because "
        raise error_of(document.refusal(0), call.spelling, preface)
    elif refused:
        job.note(
            f"{refused:,} of {len(result):,} rule sets can't be {treated}; "
            "each such row's error says why"
        )
    return result


def verb_of(game: str, verb: str) -> Callable[..., Any]:
    signature = signature_of(GAMES[game], verb)
    return signature.given_to(lambda *operands, **keywords: _run(signature, operands, keywords))
