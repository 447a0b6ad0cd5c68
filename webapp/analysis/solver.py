"""Exact odds of every player hand against one dealer start.

Suits and order do not change the odds, so a hand is only a set of card values.

1. From the dealer's start, draw every possible value until the dealer stands. Note each finish,
   and how many orders reach it: from 15, "Ace, 2" is possible, but "2, Ace" is not.
2. One order's chance is a product. If 4 of 48 unseen cards are Aces and 3 are twos, "Ace, 2" has
   (4 * 3) / (48 * 47). Logarithms make that a sum, so one matrix product gives the chance of every
   finish against every player hand, and with it the odds of standing.
3. A hit leads to a bust or to a longer hand. So solve the longest hands first: the odds of a hit
   are the average, over the next card, of the better move in the hand that it makes.
"""

from collections import Counter
from math import log, perm
from typing import NamedTuple

import numpy as np
from threadpoolctl import ThreadpoolController

from webapp.analysis.hands import (
    BUST_TOTAL,
    DECK_VALUES,
    OUTCOMES,
    Flags,
    Floats,
    Values,
    available,
    count_values,
    hand_table,
    with_card,
)
from webapp.analysis.once import once
from webapp.game.classic import dealer_must_draw
from webapp.game.player import hand_total

# Two moves whose worth differs by less than this differ only by rounding.
TIE = 1e-12
# Stands in for log(0), which would turn a matrix product into NaN. Its exp is 4e-44:
# nothing beside any real chance, yet clear of underflow, where exp is several times slower.
LOG_ZERO = -100.0
# Hands in each matrix product: few enough to stay in the processor's cache.
BLOCK = 128
WINS_MINUS_LOSSES = (1, 0, -1)

thread_pools = once(ThreadpoolController)


class Solution(NamedTuple):
    """For each hand: win, draw and loss after each move, and whether to hit."""

    hit: Floats
    stand: Floats
    hits: Flags

    @property
    def gain(self) -> Floats:
        """How much more a hit is worth than a stand."""
        return (self.hit - self.stand) @ WINS_MINUS_LOSSES


@once
def solution(dealer: Values) -> Solution:
    """Solve a dealer start. It keeps to one core, or BLAS threads would fight the workers."""
    with thread_pools().limit(limits=1, user_api="blas"):
        return best_play(dealer, standing(dealer))


def dealer_finishes(dealer: Values) -> Counter[Values]:
    """List the hands that the dealer can end with, and how many orders of values reach each."""
    finished: Counter[Values] = Counter()
    layer = Counter([dealer])
    while layer:
        longer: Counter[Values] = Counter()
        for hand, orders in layer.items():
            if not dealer_must_draw(hand):
                finished[hand] = orders
            else:
                for value in available(hand):
                    longer[with_card(hand, value)] += orders
        layer = longer
    return finished


@once
def log_falling_factorials() -> Floats:
    """Entry [n, k] is log(n (n-1) ... (n-k+1)), the ways to draw k of n cards in order."""
    sizes = range(len(DECK_VALUES) + 1)
    return np.array([[log(perm(n, k)) if k <= n else LOG_ZERO for k in sizes] for n in sizes])


def standing(dealer: Values) -> Floats:
    """Give win, draw and loss for each hand that stands."""
    table = hand_table()
    finishes = dealer_finishes(dealer)
    drawn = count_values(finishes) - count_values([dealer])
    left = table.unseen(dealer)

    # The log of one order's chance is a sum: a term for each value, minus one for the whole deck.
    # Each term is a look-up by (cards left, cards drawn), so the sums are one matrix product.
    left = np.column_stack([left, left.sum(axis=1)])
    drawn = np.column_stack([drawn, drawn.sum(axis=1)])
    columns, amounts = np.nonzero(np.arange(drawn.max() + 1) <= drawn.max(axis=0)[:, None])
    terms = log_falling_factorials()[left[:, columns], amounts]
    terms[:, columns == columns.max()] *= -1
    uses_term = (drawn[:, columns] == amounts).T.astype(float)

    orders_by_total = np.zeros((len(finishes), BUST_TOTAL + 1))
    for row, (hand, orders) in enumerate(finishes.items()):
        orders_by_total[row, min(hand_total(hand), BUST_TOTAL)] = orders
    blocks = np.split(terms, range(BLOCK, len(terms), BLOCK))
    dealer_total = np.vstack([np.exp(block @ uses_term) @ orders_by_total for block in blocks])

    outcome = table.outcome[table.total]
    return np.column_stack(
        [(dealer_total * (outcome == index)).sum(axis=1) for index in range(len(OUTCOMES))]
    )


def best_play(dealer: Values, stand: Floats) -> Solution:
    """Work back from the longest hands: a hit leads only to hands that are already solved."""
    table = hand_table()
    next_card = table.next_card(dealer)
    hit = stand.copy()
    best = stand.copy()
    hits = np.zeros(len(stand), dtype=bool)
    for rows in reversed(table.by_size):
        hit[rows] = (next_card[rows, :, None] * best[table.after[rows]]).sum(axis=1)
        hits[rows] = (hit[rows] - stand[rows]) @ WINS_MINUS_LOSSES > TIE
        best[rows] = np.where(hits[rows, None], hit[rows], stand[rows])
    return Solution(hit, stand, hits)
