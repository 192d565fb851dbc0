"""A game that pauses for its reader plays the same without the pause."""


def sleep(seconds: float, /) -> None:
    if seconds < 0:
        raise ValueError("a pause can't be negative")
