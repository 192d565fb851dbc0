"""The functions of `math` that aren't in vm/natives/math.cpp."""

import math
from typing import Any


def isclose(a: float, b: float, *, rel_tol: float = 1e-09, abs_tol: float = 0.0) -> bool:
    if rel_tol < 0 or abs_tol < 0:
        raise ValueError("a tolerance can't be negative")
    if math.isinf(a) or math.isinf(b):
        return a == b
    gap = abs(float(b) - float(a))
    return gap == 0 or gap <= abs(rel_tol * b) or gap <= abs(rel_tol * a) or gap <= abs_tol


def dist(p: Any, q: Any, /) -> float:
    return math.hypot(*[math.fabs(a - b) for a, b in zip(p, q, strict=True)])
