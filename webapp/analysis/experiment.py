"""A shared hand as an experiment: what happened to each move, against what to expect."""

from collections.abc import Sequence
from functools import lru_cache, reduce
from math import lgamma, log
from typing import NamedTuple

import numpy as np

from webapp.analysis.hands import Floats
from webapp.analysis.position import Chances
from webapp.analysis.simulation import Counts
from webapp.analysis.solver import TIE

USUAL = (0.025, 0.975)


class Trials(NamedTuple):
    """The hands that began with one move on one deal, or several such groups together.

    All of them count, finished or not: a bust finishes at once, so the finished lean to losses.
    """

    hands: int
    ended: Counts
    chances: Chances  # With best play after that move.
    usual: tuple[int, int] | None  # The usual range of wins. None if the draws were not random.

    @property
    def unfinished(self) -> int:
        return self.hands - self.ended.hands

    @property
    def expected_wins(self) -> float:
        return self.hands * self.chances.win

    @property
    def is_certain(self) -> bool:
        return not TIE < self.chances.win < 1 - TIE

    def won_more_often_than(self, other: "Trials") -> bool:
        """Tell whether these won a larger share, however the unfinished hands end."""
        return self.ended.wins * other.hands > (other.ended.wins + other.unfinished) * self.hands


def binomial(hands: int, chance: float) -> Floats:
    """Give the chance of each number of wins. Logarithms keep a large class from overflowing."""
    wins = np.arange(hands + 1)
    if not TIE < chance < 1 - TIE:
        return np.where(wins == hands * round(chance), 1.0, 0.0)
    log_factorials = np.array([lgamma(n + 1) for n in range(hands + 1)])
    log_orders = log_factorials[-1] - log_factorials - log_factorials[::-1]
    found: Floats = np.exp(log_orders + wins * log(chance) + (hands - wins) * log(1 - chance))
    return found


@lru_cache(maxsize=256)  # A board asks again at every poll.
def usual_range(*groups: tuple[int, float]) -> tuple[int, int]:
    """Give the middle 95% of total wins, for groups of so many hands with such a chance each."""
    so_far = np.cumsum(reduce(np.convolve, (binomial(*group) for group in groups), np.ones(1)))
    low, high = (int(np.searchsorted(so_far, share - TIE)) for share in USUAL)
    return low, high


def pooled(parts: Sequence[Trials]) -> Trials:
    """Add up trials that all had random draws. There may be none."""
    hands = sum(part.hands for part in parts)
    ended = np.zeros(3, dtype=int)
    expected = np.zeros(3)
    for part in parts:
        ended += part.ended
        expected += part.hands * np.array(part.chances)
    chances = expected / max(hands, 1)
    usual = usual_range(*((part.hands, part.chances.win) for part in parts))
    return Trials(hands, Counts(*ended.tolist()), Chances(*chances.tolist()), usual)
