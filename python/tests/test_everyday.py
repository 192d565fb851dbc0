"""Functions that use classes, lambdas and the usual modules; floats and computed labels."""

import functools
import itertools
import math
import pickle
import random
from collections import Counter, defaultdict, deque, namedtuple
from dataclasses import dataclass, field
from enum import Enum
from fractions import Fraction
from typing import NamedTuple

import pytest

import dicesim
from dicesim import InputError, SetAside, d, given, script


class Grade(Enum):
    MISS = 0
    HIT = 1
    CRITICAL = 2


Weapon = namedtuple("Weapon", "name sides")


class Spell(NamedTuple):
    sides: int
    bonus: int = 1

    def cast(self):
        return d(self.sides) + self.bonus


@dataclass
class Fighter:
    health: int
    weapon: Weapon = Weapon("fist", 2)  # noqa: RUF009
    wounds: list = field(default_factory=list)

    @property
    def standing(self):
        return self.health > sum(self.wounds)

    def strike(self):
        return d(self.weapon.sides)


class Knight(Fighter):
    BONUS = 10

    def strike(self):
        return super().strike() + self.BONUS + self.luck()

    @staticmethod
    def luck():
        return 100


class Die:
    def __init__(self, sides):
        self.sides = sides

    def roll(self):
        return d(self.sides)


class Bag:
    def __init__(self, count):
        self.tokens = list(range(count))


def doubled(function):
    @functools.wraps(function)
    def wrapper(*values):
        return 2 * function(*values)

    return wrapper


@doubled
def twice(sides):
    return d(sides)


@functools.cache
def fibonacci(n):
    return n if n < 2 else fibonacci(n - 1) + fibonacci(n - 2)


SWORD, FIRE, D4, BAG = Weapon("sword", 8), Spell(6), Die(4), Bag(3)
GRADES = [Grade.MISS, Grade.HIT, Grade.HIT, Grade.CRITICAL]
CHANCE, THIRD = 0.35, Fraction(1, 3)
PRIZES = {"double": lambda n: 2 * n, "square": lambda n: n * n}
STOCK, QUEUE, TABLE = Counter("aab"), deque([5, 6]), defaultdict(int, {1: 7})
by_last = lambda pair: pair[-1]  # noqa: E731


def with_classes():
    knight = Knight(3, SWORD)
    knight.wounds.append(d(4))
    return knight.strike() + 1000 * knight.standing + Fighter(1).strike()


def with_objects():
    return FIRE.cast() + D4.roll()


def with_lambdas():
    best = max([(9, 1), (d(2), 2)], key=by_last)[0]
    return PRIZES["double"](best) + PRIZES["square"](d(2)) + (lambda: STOCK["a"])()


def with_a_closure():
    total = 0

    def add(sides=D4.sides):
        nonlocal total
        total += d(sides) + QUEUE[0]

    add()
    add(2)
    return total


def with_decorators():
    return twice(4) + fibonacci(d(3) + 3)


def with_modules():
    pairs = list(itertools.combinations(range(4), 2))
    return math.sqrt(len(pairs) - 2) * (d(20) / 20 <= CHANCE) + THIRD * TABLE[1] * 3


@pytest.mark.parametrize(
    ("function", "mean"),
    [
        (with_classes, 4.5 + 110 + 500 + 1.5),
        (with_objects, 7),
        (with_lambdas, 3 + 2.5 + 2),
        (with_a_closure, 14),
        (with_decorators, 5 + 16 / 3),
        (with_modules, 7.7),
        (lambda: Die(8).roll(), 4.5),
    ],
    ids=lambda value: getattr(value, "__name__", ""),
)
def test_a_function_is_handed_over_whole(function, mean):
    names = {"__name__": __name__}
    exec(script.source(function), names)
    handed = names[function.__name__.replace("<lambda>", "play")]
    for seed in range(20):
        random.seed(seed)
        wanted = function()
        random.seed(seed)
        assert handed() == wanted
    assert script.solve(function).mean == pytest.approx(mean)


def test_an_object_that_cannot_be_made_again_is_refused():
    with pytest.raises(InputError, match="BAG is a Bag that can't be made again"):
        script.solve(lambda: len(BAG.tokens))


def test_an_enum_member_is_its_name():
    pmf = script.solve(lambda: random.choice(GRADES)).exact.pmf
    assert list(pmf.items()) == [("MISS", 0.25), ("HIT", 0.5), ("CRITICAL", 0.25)]


def test_computed_labels():
    result = script.analyze(lambda: f"{d(2) + 8} hits", games=100, figures="exactly:9 hits")
    assert list(result.histogram) == ["9 hits", "10 hits"]
    assert result.figures["exactly:9 hits"].exact == 0.5
    assert result.to_pandas()["share_9_hits"][0] == result.histogram["9 hits"] / 100


def test_floats():
    result = script.analyze(lambda: d(3) / 3, games=100, seed=1)
    assert (result.min, result.max) == (1 / 3, 1.0)
    assert list(result.histogram) == list(result.exact.pmf) == [0.333333, 0.666667, 1.0]
    assert result.to_pandas()["min"][0] == 1 / 3
    assert list(result.to_pandas(histogram=True)["value"]) == list(result.histogram)
    assert pickle.loads(pickle.dumps(result)) == result
    assert result.verify()


def weighed(sides=(2,), weight=1.0, names=()):
    return weight * sum(d(one) for one in sides) + len("".join(names))


def test_floats_and_lists_as_arguments(capsys):
    arguments = {"sides": (4, 6), "weight": 1e16, "names": ['a "b",', "3"]}
    result = script.analyze(weighed, arguments=arguments, games=10)
    assert result.variables == arguments
    assert type(result.variables["weight"]) is float
    eval(str(result).splitlines()[-1], {"dicesim": dicesim, "weighed": weighed})
    assert capsys.readouterr().out.endswith(f"Result: {result.max:.1f}\n")

    solved = script.solve(weighed, arguments={"sides": [[4, 6], [8]], "weight": [0.5, 2]})
    assert [row.mean for row in solved] == pytest.approx([3, 12, 2.25, 9])
    assert list(solved.to_pandas()["weight"]) == [0.5, 2, 0.5, 2]


def only_even():
    rolls = 1
    while (face := d(6)) != 6:
        given(face % 2 == 0)
        rolls += 1
    return rolls


def test_given():
    result = script.analyze(only_even, games=500, seed=7)
    assert (result.games, result.kept) == (500, 134)
    assert (result.exact.mean, result.exact.kept) == pytest.approx((1.5, 0.25))
    assert list(result.to_pandas()["kept"]) == [134]
    with pytest.raises(SetAside):
        given(False)


def test_joint():
    result = script.analyze(lambda: (n := d(2), n + d(2)), joint=(1, 2), games=100, seed=1)
    joint = result[0].joint
    assert joint.pmf == dict.fromkeys([(1, 2), (1, 3), (2, 3), (2, 4)], 0.25)
    assert joint.exact_correlation == pytest.approx(math.sqrt(0.5))
    assert list(result.to_pandas(histogram=True)["count"]) == list(joint.histogram.values())
    assert result[1].joint is None


def test_records():
    def play(least=1):
        given((n := d(4)) >= least)
        return {"n": n, "half": n / 2, "word": f"={n}"}

    result = script.sweep(play, arguments={"least": [1, 3]}, games=50, seed=1)
    frame = result.records()
    assert list(frame.columns) == ["game", "least", "n", "half", "word"]
    assert [str(dtype) for dtype in frame.dtypes] == [
        "int64",
        "int64",
        "Int64",
        "float64",
        "string",
    ]
    assert list(frame["game"]) == [*range(50), *range(50)]
    assert frame[frame["least"] == 3]["word"].value_counts().to_dict() == result[5].histogram
