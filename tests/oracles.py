"""Slow and plain calculations that share no code with the product, to check it against."""

from fractions import Fraction
from functools import cache
from itertools import accumulate
from math import comb

WIN, DRAW, LOSS = (1, 0, 0), (0, 1, 0), (0, 0, 1)


def total(values):
    return sum(values) + (10 if 1 in values and sum(values) <= 11 else 0)


def over_next_card(seen, then):
    """The oracle's one step: average `then(value)` over the unseen cards, in exact fractions."""
    chances = [0, 0, 0]
    for value in range(1, 11):
        if left := (16 if value == 10 else 4) - seen.count(value):
            for outcome, chance in enumerate(then(value)):
                chances[outcome] += Fraction(left, 52 - len(seen)) * chance
    return tuple(chances)


@cache
def standing(player, dealer):
    if total(dealer) < 17:
        return over_next_card(
            player + dealer, lambda value: standing(player, tuple(sorted((*dealer, value))))
        )
    if total(dealer) > 21 or total(player) > total(dealer):
        return WIN
    return DRAW if total(player) == total(dealer) else LOSS


@cache
def hitting(player, dealer):
    def best(value):
        hand = tuple(sorted((*player, value)))
        if total(hand) > 21:
            return LOSS
        return max(standing(hand, dealer), hitting(hand, dealer), key=lambda c: c[0] - c[2])

    return over_next_card(player + dealer, best)


def by_the_book(player, dealer):
    """Give the rule's name, and whether it hits."""
    ours, theirs = total(player), total(dealer)
    if theirs >= 17:
        return "catch-up", ours < theirs
    if ours != sum(player):
        return "soft", ours < 18
    if 4 <= theirs <= 6 or 12 <= theirs <= 16:
        return "weak", ours < 12
    return "strong", ours < 17


def plain_range(*groups):
    chances = [1]
    for n, p in groups:
        each = [comb(n, k) * Fraction(p) ** k * (1 - Fraction(p)) ** (n - k) for k in range(n + 1)]
        chances = [
            sum(chance * each[k - i] for i, chance in enumerate(chances) if 0 <= k - i <= n)
            for k in range(len(chances) + n)
        ]
    so_far = list(accumulate(chances))
    return tuple(next(k for k, c in enumerate(so_far) if 40 * c >= edge) for edge in (1, 39))
