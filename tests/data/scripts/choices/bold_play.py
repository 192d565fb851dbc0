"""Turn 7 into 20 on bets that win 18 times in 38. Bold play is best (Dubins and Savage)."""

from dicesim import choose, d


def play(money=7, goal=20):
    while 0 < money < goal:
        bet = choose(range(1, min(money, goal - money) + 1), money=money)
        money += bet if d(38) <= 18 else -bet
    return money == goal


def bold(options, money):
    return options[-1]
