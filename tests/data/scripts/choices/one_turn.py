"""One turn of Pig, whose points have no bound."""

from dicesim import choose, d


def play():
    points = 0
    while choose(["hold", "roll"], points=points) == "roll":
        face = d(6)
        if face == 1:
            return 0
        points += face
    return points


def timid(options, points):
    return "hold" if points >= 15 else "roll"
