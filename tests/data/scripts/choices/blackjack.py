"""Hit or stand, from an endless deck. The dealer stands on 17, and may draw a hole card first."""

from dicesim import choose, d


def add(total, soft):
    card = min(d(13), 10)
    total += card
    if card == 1 and total <= 11:
        total, soft = total + 10, True
    if total > 21 and soft:
        total, soft = total - 10, False
    return total, soft


def play(hole_first=False):
    showing, dealer_soft = add(0, False)
    dealer = showing
    if hole_first:
        dealer, dealer_soft = add(dealer, dealer_soft)
    total, soft = add(*add(0, False))
    while choose(["hit", "stand"], total=total, soft=soft, showing=showing) == "hit":
        total, soft = add(total, soft)
        if total > 21:
            return -1
    while dealer < 17:
        dealer, dealer_soft = add(dealer, dealer_soft)
    return 1 if dealer > 21 or total > dealer else 0 if total == dealer else -1
