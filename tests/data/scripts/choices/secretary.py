"""Hire the best of n, each of whom is seen once."""

from dicesim import choose, d


def play(n=10):
    for seen in range(1, n + 1):
        leads = d(seen) == 1
        if choose(["pass", "hire"], seen=seen, leads=leads) == "hire":
            return leads and d(n) <= seen
    return False
