"""Facts behind a position's odds that a student can check by counting cards."""

from typing import NamedTuple

import numpy as np

from webapp.analysis.hands import VALUES, Values, hand_table
from webapp.game.classic import Outcome, dealer_must_draw, outcome_of
from webapp.game.player import LIMIT, hand_total


class NextCard(NamedTuple):
    value: int
    unseen: int
    busts: bool


class DealerEnd(NamedTuple):
    """A total that the dealer may end on if the player stands, and the outcome for the player."""

    total: int
    chance: float
    outcome: Outcome

    @property
    def bust(self) -> bool:
        return self.total > LIMIT


class Reasons(NamedTuple):
    next_cards: list[NextCard]
    dealer_draws: bool
    dealer_ends: list[DealerEnd]

    @property
    def unseen(self) -> int:
        return sum(card.unseen for card in self.next_cards)

    @property
    def busting(self) -> int:
        return sum(card.unseen for card in self.next_cards if card.busts)


def reasons(player: Values, dealer: Values) -> Reasons:
    return Reasons(
        next_cards(player, dealer),
        dealer_must_draw(dealer),
        dealer_ends(player, dealer),
    )


def next_cards(player: Values, dealer: Values) -> list[NextCard]:
    table = hand_table()
    unseen = table.unseen(dealer)[table.row[player]].tolist()
    return [
        NextCard(value, unseen[value - 1], hand_total((*player, value)) > LIMIT) for value in VALUES
    ]


def dealer_ends(player: Values, dealer: Values) -> list[DealerEnd]:
    """Follow the dealer's hand card by card, passing each hand's chance on to the longer ones."""
    table = hand_table()
    next_card = table.next_card(player)
    draws = table.dealer_draws
    reached = np.zeros(len(draws))
    reached[table.row[dealer]] = 1
    for rows in table.by_size:
        np.add.at(reached, table.after[rows], (reached * draws)[rows, None] * next_card[rows])
    chances = np.bincount(table.total, weights=reached * ~draws).tolist()
    return [
        DealerEnd(total, chances[total], outcome_of(hand_total(player), total))
        for total in np.unique(table.total[~draws]).tolist()
    ]
