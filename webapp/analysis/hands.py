"""Every hand that is not bust, numbered, so that the rules become array look-ups.

Suits and order do not affect the odds, so a hand is a sorted tuple of card values. There are only
2,019 of those, counting the empty hand and single cards, and one more number stands for "bust".
"""

from collections.abc import Iterable
from itertools import combinations_with_replacement

import numpy as np
from numpy.typing import NDArray

from webapp.analysis.once import once
from webapp.game.cards import FULL_DECK
from webapp.game.classic import Outcome, dealer_must_draw, outcome_of
from webapp.game.player import LIMIT, hand_total, is_soft

Values = tuple[int, ...]
Floats = NDArray[np.float64]
Integers = NDArray[np.intp]
Flags = NDArray[np.bool_]

VALUES = range(1, 11)
DECK_VALUES = [card.get_value() for card in FULL_DECK]
IN_DECK = [DECK_VALUES.count(value) for value in VALUES]
DEALER_STARTS: list[Values] = list(combinations_with_replacement(VALUES, 2))
OUTCOMES = list(Outcome)
BUST_TOTAL = LIMIT + 1


def with_card(hand: Values, value: int) -> Values:
    return tuple(sorted((*hand, value)))


def available(hand: Values) -> list[int]:
    """Return the values that one deck can still add to a hand."""
    return [value for value in VALUES if hand.count(value) < IN_DECK[value - 1]]


def count_values(hands: Iterable[Values]) -> Integers:
    return np.array([[hand.count(value) for value in VALUES] for hand in hands])


class HandTable:
    """Arrays with one row for each hand, smallest hands first, and a last row for bust."""

    def __init__(self) -> None:
        hands: list[Values] = []
        self.by_size: list[slice] = []
        layer: set[Values] = {()}
        while layer:
            self.by_size.append(slice(len(hands), len(hands) + len(layer)))
            hands += sorted(layer)
            longer = {with_card(hand, value) for hand in layer for value in available(hand)}
            layer = {hand for hand in longer if hand_total(hand) <= LIMIT}

        self.row = {hand: row for row, hand in enumerate(hands)}
        self.bust = len(hands)
        self.counts = count_values([*hands, ()])
        self.size = self.counts.sum(axis=1)
        self.total = np.array([*map(hand_total, hands), BUST_TOTAL])
        self.soft = np.array([*map(is_soft, hands), False])
        self.dealer_draws = np.array([*map(dealer_must_draw, hands), False])
        # after[row, value - 1] is the row that a hand reaches with one more card.
        self.after = np.full((self.bust + 1, len(VALUES)), self.bust)
        self.after[:-1] = [
            [self.row.get(with_card(hand, value), self.bust) for value in VALUES] for hand in hands
        ]
        # outcome[player's total, dealer's total] is a position in OUTCOMES.
        totals = range(BUST_TOTAL + 1)
        self.outcome = np.array(
            [[OUTCOMES.index(outcome_of(p, d)) for d in totals] for p in totals]
        )

    def unseen(self, dealer: Values) -> Integers:
        """Count what is left of each value beside each hand. Impossible hands go unused."""
        left: Integers = np.maximum(np.array(IN_DECK) - count_values([dealer]) - self.counts, 0)
        return left

    def possible(self, dealer: Values) -> Flags:
        """Tell which hands a player can be asked about beside these dealer cards."""
        in_one_deck = (self.counts + count_values([dealer]) <= IN_DECK).all(axis=1)
        possible: Flags = in_one_deck & (self.size >= 2)
        return possible

    def next_card(self, dealer: Values) -> Floats:
        """Give the chance of each value coming next, for each hand."""
        left = self.unseen(dealer)
        chances: Floats = left / left.sum(axis=1, keepdims=True)
        return chances


hand_table = once(HandTable)
