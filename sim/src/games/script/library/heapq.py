"""Python's heapq. An item sinks to a leaf and then rises, which leaves lists as Python does."""

from typing import Any


def _rise(heap: list[Any], top: int, place: int) -> None:
    while place > top and heap[place] < heap[above := (place - 1) // 2]:
        heap[place], heap[above] = heap[above], heap[place]
        place = above


def _sink(heap: list[Any], top: int) -> None:
    place = top
    while (below := 2 * place + 1) < len(heap):
        if below + 1 < len(heap) and not heap[below] < heap[below + 1]:
            below += 1
        heap[place], heap[below] = heap[below], heap[place]
        place = below
    _rise(heap, top, place)


def heapify(heap: list[Any], /) -> None:
    for top in reversed(range(len(heap) // 2)):
        _sink(heap, top)


def heappush(heap: list[Any], item: Any, /) -> None:
    heap.append(item)
    _rise(heap, 0, len(heap) - 1)


def heapreplace(heap: list[Any], item: Any, /) -> Any:
    least, heap[0] = heap[0], item
    _sink(heap, 0)
    return least


def heappop(heap: list[Any], /) -> Any:
    last = heap.pop()
    return heapreplace(heap, last) if heap else last


def nlargest(n: int, iterable: Any, key: Any = None) -> list[Any]:
    return sorted(iterable, key=key, reverse=True)[:n] if n > 0 else []


def nsmallest(n: int, iterable: Any, key: Any = None) -> list[Any]:
    return sorted(iterable, key=key)[:n] if n > 0 else []
