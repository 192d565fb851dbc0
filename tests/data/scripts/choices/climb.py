"""Two short columns of Can't Stop, with classes, and a float for a result."""

from dataclasses import dataclass, field
from enum import Enum

from dicesim import choose, d


class Move(Enum):
    STOP = 0
    GO = 1


@dataclass
class Board:
    heights: list = field(default_factory=lambda: [0, 0])


def play(top=3):
    safe, turns = Board(), 0
    while turns < 3:
        turns += 1
        now = Board(list(safe.heights))
        while True:
            columns = sorted({face - 1 for face in (d(4), d(4)) if face <= 2})
            if not columns:
                break
            now.heights[choose(columns, safe=safe, now=now, turns=turns)] += 1
            if max(now.heights) == top:
                return 1 / turns
            if choose(list(Move), safe=safe, now=now, turns=turns) is Move.STOP:
                safe = now
                break
    return 0.0
