"""Advice during a hand, and a review after it."""

from typing import NamedTuple

from webapp.analysis.position import Odds, odds, values
from webapp.game.classic import Hand, Move
from webapp.game.player import hand_total


class Verdict(NamedTuple):
    total: int
    move: Move
    odds: Odds

    @property
    def was_best(self) -> bool:
        return self.move is self.odds.best or not self.odds.margin

    @property
    def other(self) -> Move:
        return Move.STAND if self.move is Move.HIT else Move.HIT


class Accuracy(NamedTuple):
    best_moves: int = 0
    moves: int = 0

    @property
    def rate(self) -> float:
        return self.best_moves / self.moves

    def counting(self, verdicts: list[Verdict]) -> "Accuracy":
        best = sum(verdict.was_best for verdict in verdicts)
        return Accuracy(self.best_moves + best, self.moves + len(verdicts))


def advice(hand: Hand) -> Odds:
    return odds(hand.player.get_hand(), hand.dealer.get_hand())


def review(hand: Hand) -> list[Verdict]:
    """Judge each move by what was on the table when it was made."""
    cards, dealer = hand.player.get_hand(), hand.dealer.get_hand()[:2]
    return [
        Verdict(hand_total(values(cards[:held])), move, odds(cards[:held], dealer))
        for held, move in enumerate(hand.moves, start=2)
    ]
