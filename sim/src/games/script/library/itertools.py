"""The usual parts of Python's itertools."""

from collections.abc import Iterator
from typing import Any

from ._native import UNSET
from ._special import matches


def count(start: Any = 0, step: Any = 1) -> Iterator[Any]:
    while True:
        yield start
        start = start + step


def cycle(iterable: Any, /) -> Iterator[Any]:
    if isinstance(iterable, (tuple, str, range)):
        return _again(iterable)
    return _cycle(iter(iterable))


def _cycle(items: Any) -> Iterator[Any]:
    seen = []
    for item in items:
        seen.append(item)
        yield item
    yield from _again(seen)


def _again(items: Any) -> Iterator[Any]:
    while items:
        yield from items


def repeat(object: Any, times: Any = UNSET) -> Iterator[Any]:
    while times is UNSET:
        yield object
    for _ in range(times):
        yield object


def chain(*iterables: Any) -> Iterator[Any]:
    return chain_from_iterable(iterables)


def chain_from_iterable(iterables: Any, /) -> Iterator[Any]:
    return (item for iterable in iterables for item in iterable)


def accumulate(iterable: Any, func: Any = None, *, initial: Any = None) -> Iterator[Any]:
    total, has_total = initial, initial is not None
    if has_total:
        yield total
    for item in iterable:
        if not has_total:
            total, has_total = item, True
        else:
            total = total + item if func is None else func(total, item)
        yield total


def pairwise(iterable: Any, /) -> Iterator[Any]:
    items = iter(iterable)
    for last in items:
        for item in items:
            yield last, item
            last = item


def islice(iterable: Any, first: Any, stop: Any = UNSET, step: Any = None, /) -> Iterator[Any]:
    start, stop = (None, first) if stop is UNSET else (first, stop)
    for bound, least in (start, 0), (stop, 0), (step, 1):
        if bound is not None and (not isinstance(bound, int) or bound < least):
            raise ValueError("the bounds of islice() must be whole numbers, and not negative")
    return _islice(iter(iterable), start or 0, stop, step or 1)


def _islice(items: Any, skipped: int, stop: Any, step: int) -> Iterator[Any]:
    """It counts down, so that a slice without an end has few states."""
    left = None if stop is None else max(stop, skipped)
    if left == 0:
        return
    for item in items:
        if skipped == 0:
            yield item
            skipped = step
        skipped -= 1
        if left is not None:
            left -= 1
            if left == 0:
                return


def starmap(function: Any, iterable: Any, /) -> Iterator[Any]:
    return (function(*items) for items in iterable)


def compress(data: Any, selectors: Any) -> Iterator[Any]:
    return (item for item, is_kept in zip(data, selectors) if is_kept)


def filterfalse(function: Any, iterable: Any, /) -> Iterator[Any]:
    return (item for item in iterable if not (item if function is None else function(item)))


def takewhile(predicate: Any, iterable: Any, /) -> Iterator[Any]:
    for item in iterable:
        if not predicate(item):
            return
        yield item


def dropwhile(predicate: Any, iterable: Any, /) -> Iterator[Any]:
    is_dropping = True
    for item in iterable:
        is_dropping = is_dropping and predicate(item)
        if not is_dropping:
            yield item


def zip_longest(*iterables: Any, fillvalue: Any = None) -> Iterator[Any]:
    sources, ended = [iter(iterable) for iterable in iterables], object()
    while True:
        row = [next(source, ended) for source in sources]
        if all(item is ended for item in row):
            return
        yield tuple([fillvalue if item is ended else item for item in row])


def batched(iterable: Any, n: int) -> Iterator[Any]:
    if n < 1:
        raise ValueError("a batch must have at least one item")
    items = iter(iterable)
    while batch := tuple(islice(items, n)):
        yield batch


class _Grouping:
    """What groupby() shares with its groups: the item that was read, and isn't yet handed out."""

    def __init__(self, items: Any, key: Any) -> None:
        self._source, self._key_of = items, key
        self._waiting: list[Any] = []
        self._key: Any = None
        self._current: Any = None

    def _read(self) -> bool:
        for item in self._source:
            self._key = item if self._key_of is None else self._key_of(item)
            self._waiting = [item]
            return True
        return False

    def _groups(self) -> Iterator[Any]:
        while self._waiting or self._read():
            key = self._key
            self._current = object()
            yield key, self._group(key, self._current)
            self._current = None
            while not self._waiting or matches(key, self._key):
                if not self._read():
                    return

    def _group(self, key: Any, ticket: Any) -> Iterator[Any]:
        while (
            self._current is ticket and (self._waiting or self._read()) and matches(key, self._key)
        ):
            yield self._waiting.pop()


def groupby(iterable: Any, key: Any = None) -> Iterator[Any]:
    return _Grouping(iter(iterable), key)._groups()


def _count_of(size: int) -> int:
    if not isinstance(size, int) or size < 0:
        raise ValueError("the number of items to take must be a whole number, and not negative")
    return size


def product(*iterables: Any, repeat: int = 1) -> Iterator[Any]:
    return _product([tuple(iterable) for iterable in iterables] * _count_of(repeat))


def _product(pools: list[Any]) -> Iterator[Any]:
    places = [0] * len(pools)
    moving = -1 if not all(pools) else 0
    while moving >= 0:
        yield tuple([pool[place] for pool, place in zip(pools, places)])
        moving = len(pools) - 1
        while moving >= 0 and places[moving] + 1 == len(pools[moving]):
            places[moving] = 0
            moving -= 1
        if moving >= 0:
            places[moving] += 1


def combinations(iterable: Any, r: int) -> Iterator[Any]:
    return _combinations(tuple(iterable), _count_of(r), 1)


def combinations_with_replacement(iterable: Any, r: int) -> Iterator[Any]:
    return _combinations(tuple(iterable), _count_of(r), 0)


def _combinations(pool: Any, size: int, gap: int) -> Iterator[Any]:
    """Each place is at least `gap` beyond the one before."""
    places = [gap * at for at in range(size)]
    if size > 0 and places[-1] >= len(pool):
        return
    while True:
        yield tuple([pool[place] for place in places])
        moving = size - 1
        while moving >= 0 and places[moving] + gap * (size - 1 - moving) == len(pool) - 1:
            moving -= 1
        if moving < 0:
            return
        places[moving] += 1
        for at in range(moving + 1, size):
            places[at] = places[at - 1] + gap


def permutations(iterable: Any, r: Any = None) -> Iterator[Any]:
    pool = tuple(iterable)
    return _permutations(pool, len(pool) if r is None else _count_of(r))


def _permutations(pool: Any, size: int) -> Iterator[Any]:
    """Each digit of a counter says which of the remaining items comes next."""
    if size > len(pool):
        return
    for digits in _product([range(len(pool) - taken) for taken in range(size)]):
        rest = list(pool)
        yield tuple([rest.pop(digit) for digit in digits])
