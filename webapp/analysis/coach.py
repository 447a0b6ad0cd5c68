"""Advice during a hand, and a verdict on each move after it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from webapp.analysis.position import Odds, Position
from webapp.game import Card
from webapp.game.classic import Hand, Move

CLOSE_CALL = 0.01


@dataclass(frozen=True)
class Verdict(Position):
    """A move, set against the exact odds of the position that it was made in."""

    move: Move

    @property
    def cost(self) -> float:
        """How far its average score lies below the better move's."""
        return self.odds.cost_of(self.move)

    @property
    def was_best(self) -> bool:
        return not self.cost

    @property
    def is_close_call(self) -> bool:
        return 0 < self.cost < CLOSE_CALL

    @property
    def is_breach(self) -> bool:
        """Tell whether this was a mistake that the rule would have prevented."""
        return not self.was_best and not self.is_exception


class Accuracy(NamedTuple):
    best_moves: int = 0
    moves: int = 0

    @property
    def rate(self) -> float:
        return self.best_moves / self.moves

    def counting(self, verdicts: Sequence[Verdict]) -> "Accuracy":
        """Return this accuracy with more moves added."""
        best = sum(verdict.was_best for verdict in verdicts)
        return Accuracy(self.best_moves + best, self.moves + len(verdicts))


class Opinion(NamedTuple):
    """What the table shows: the odds of the next move, or verdicts with the costliest first."""

    odds: Odds | None = None
    verdicts: Sequence[Verdict] = ()


def judge_moves(
    player: Sequence[Card], dealer: Sequence[Card], moves: Sequence[Move]
) -> list[Verdict]:
    """Judge each move that led to these final cards."""
    start = tuple(dealer[:2])
    return [Verdict(tuple(player[:held]), start, move) for held, move in enumerate(moves, start=2)]


def judge_hand(hand: Hand) -> list[Verdict]:
    return judge_moves(hand.player.get_hand(), hand.dealer.get_hand(), hand.moves)


def costliest_first(verdicts: Iterable[Verdict]) -> list[Verdict]:
    return sorted(verdicts, key=lambda verdict: -verdict.cost)


def total_cost(verdicts: Iterable[Verdict]) -> float:
    return sum((verdict.cost for verdict in verdicts), 0.0)


def opinion(hand: Hand, in_advance: bool) -> Opinion:
    """Judge a finished hand. An unfinished one gets its odds only if they are wanted in advance."""
    if hand.ending:
        return Opinion(verdicts=costliest_first(judge_hand(hand)))
    if not in_advance:
        return Opinion()
    return Opinion(Position(tuple(hand.player.get_hand()), tuple(hand.dealer.get_hand())).odds)
