"""The games, with the verbs and rules that the library declares for them."""

from __future__ import annotations

import json
from dataclasses import dataclass
from typing import Any, Literal

from . import _engine


@dataclass(frozen=True)
class Rule:
    name: str
    kind: Literal["integer", "word", "text", "list"]
    words: list[str]
    help: str
    placeholder: str
    is_limit: bool

    @property
    def can_vary(self) -> bool:
        return self.kind != "list" and not self.is_limit

    @property
    def holds_pairs(self) -> bool:
        return self.kind == "list" and ":" in self.placeholder


@dataclass(frozen=True)
class Game:
    name: str
    operand: str
    """The rule that is given by position, if any."""
    variables_keyword: str
    """Empty if it has no variables."""
    variables_in_every_verb: bool
    verbs: dict[str, str]
    """Each verb's summary."""
    rules: dict[str, Rule]


def simulates(verb: str) -> bool:
    return verb in ("analyze", "sweep")


def takes_lists(verb: str) -> bool:
    return verb in ("sweep", "solve")


def _game(name: str, fields: dict[str, Any]) -> Game:
    rules = {rule["name"]: Rule(**rule) for rule in fields.pop("rules")}
    return Game(name, rules=rules, **fields)


GAMES = {name: _game(name, fields) for name, fields in json.loads(_engine.catalog_json()).items()}
