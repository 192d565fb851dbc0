"""A game of your own: a function that plays it once, a file that has one, or a bundled game."""

from ._scripts import bundled, play, source
from ._strategy import strategy
from ._verbs import verb_of

__all__ = ["analyze", "bundled", "play", "solve", "source", "strategy", "sweep"]

analyze = verb_of("script", "analyze")
sweep = verb_of("script", "sweep")
solve = verb_of("script", "solve")
