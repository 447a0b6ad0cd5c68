"""Advice during a hand, and a verdict on each move after it."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from webapp.analysis.position import Odds, odds_of_values, values
from webapp.game import Card
from webapp.game.classic import Hand, Move


class Verdict(NamedTuple):
    """A move, with the cards that were on the table when it was made."""

    player: tuple[Card, ...]
    dealer: tuple[Card, ...]
    move: Move
    odds: Odds
    cost: float  # How far its average score lies below the better move's.

    @property
    def was_best(self) -> bool:
        return not self.cost


class Accuracy(NamedTuple):
    best_moves: int = 0
    moves: int = 0

    @property
    def rate(self) -> float:
        return self.best_moves / self.moves

    def counting(self, verdicts: Sequence[Verdict]) -> "Accuracy":
        best = sum(verdict.was_best for verdict in verdicts)
        return Accuracy(self.best_moves + best, self.moves + len(verdicts))


class Opinion(NamedTuple):
    """What the table shows: the odds of the next move, or verdicts with the costliest first."""

    odds: Odds | None = None
    verdicts: Sequence[Verdict] = ()


def judge(player: Sequence[Card], dealer: Sequence[Card], move: Move) -> Verdict:
    odds = odds_of_values(values(player), values(dealer))
    cost = 0.0 if move is odds.best else odds.margin
    return Verdict(tuple(player), tuple(dealer), move, odds, cost)


def judge_moves(
    player: Sequence[Card], dealer: Sequence[Card], moves: Sequence[Move]
) -> list[Verdict]:
    """Judge each move that led to these final cards."""
    return [judge(player[:held], dealer[:2], move) for held, move in enumerate(moves, start=2)]


def review(hand: Hand) -> list[Verdict]:
    return judge_moves(hand.player.get_hand(), hand.dealer.get_hand(), hand.moves)


def costliest_first(verdicts: Iterable[Verdict]) -> list[Verdict]:
    return sorted(verdicts, key=lambda verdict: -verdict.cost)


def total_cost(verdicts: Iterable[Verdict]) -> float:
    return sum((verdict.cost for verdict in verdicts), 0.0)


def advice(hand: Hand) -> Odds:
    return odds_of_values(values(hand.player.get_hand()), values(hand.dealer.get_hand()))


def opinion(hand: Hand, in_advance: bool) -> Opinion:
    if hand.ending:
        return Opinion(verdicts=costliest_first(review(hand)))
    return Opinion(advice(hand) if in_advance else None)
