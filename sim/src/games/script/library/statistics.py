"""The functions of `statistics` that aren't in vm/natives/statistics.cpp."""

import math
from collections import Counter
from typing import Any


def _some(items: list[Any]) -> list[Any]:
    if not items:
        raise ValueError("this needs at least one item")
    return items


def fmean(data: Any) -> float:
    items = _some(list(data))
    return math.fsum(items) / len(items)


def median(data: Any) -> Any:
    items = _some(sorted(data))
    middle = len(items) // 2
    return items[middle] if len(items) % 2 else (items[middle - 1] + items[middle]) / 2


def median_low(data: Any) -> Any:
    items = _some(sorted(data))
    return items[(len(items) - 1) // 2]


def median_high(data: Any) -> Any:
    items = _some(sorted(data))
    return items[len(items) // 2]


def multimode(data: Any) -> list[Any]:
    counts = Counter(list(data))
    most = max(counts.values(), default=0)
    return [item for item, count in counts.items() if count == most]


def mode(data: Any) -> Any:
    return _some(multimode(data))[0]
