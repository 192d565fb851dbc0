"""Three throws of three dice, keeping any. Three of a kind scores 25, and anything else its sum."""

from dicesim import choose, pool


def play():
    dice = pool(3, 6)
    for left in (2, 1):
        keeps = [[die for at, die in enumerate(dice) if mask >> at & 1] for mask in range(8)]
        kept = choose(keeps, dice=dice, left=left)
        dice = sorted(kept + pool(3 - len(kept), 6), reverse=True)
    return 25 if dice[0] == dice[2] else sum(dice)
