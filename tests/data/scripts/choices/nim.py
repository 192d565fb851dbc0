"""Roll a die, and take from 1 to that many sticks. Whoever takes the last one wins."""

from dicesim import choose, d


def play(sticks=12, may_pass=False):
    second = False
    while True:
        most = min(d(4), sticks)
        sticks -= choose(range(0 if may_pass else 1, most + 1), minimize=second, sticks=sticks)
        if sticks == 0:
            return {"first wins": not second, "winner": "second" if second else "first"}
        second = not second
