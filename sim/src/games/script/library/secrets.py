"""The dice of `secrets`, which in a script are the game's own and no secret."""

import random
from random import SystemRandom as SystemRandom
from random import choice as choice


def randbelow(exclusive_upper_bound: int) -> int:
    return random.randrange(exclusive_upper_bound)
