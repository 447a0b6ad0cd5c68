"""A shared hand as an experiment: what happened to each move, against what to expect."""

from collections.abc import Sequence
from enum import Enum, auto
from functools import lru_cache, reduce
from math import lgamma, log
from typing import NamedTuple

import numpy as np

from webapp.analysis.coach import Verdict
from webapp.analysis.hands import Floats
from webapp.analysis.position import Chances
from webapp.analysis.simulation import Counts
from webapp.analysis.solver import TIE

USUAL = (0.025, 0.975)
CLEAR_LEAD = 0.03  # Two shares of wins that are closer than this look alike on the board.


class Result(Enum):
    """How a number of wins stands to its usual range."""

    CERTAIN = auto()
    USUAL = auto()
    LUCKY = auto()
    UNLUCKY = auto()  # Below it, even with the wins that later mistakes cost.
    SPOILED = auto()  # Below it, but not with those wins.


class Cause(Enum):
    """Why the worse move won more often."""

    FIXED_DRAWS = auto()
    THE_ODDS = auto()  # It draws less, or in pooled deals it was chosen on easier hands.
    MISTAKES = auto()
    LUCK = auto()


class Upset(NamedTuple):
    better: Counts
    worse: Counts
    cause: Cause


class Trials(NamedTuple):
    """Finished hands that began with one kind of move."""

    ended: Counts
    chances: Chances  # With best play after that move.
    usual: tuple[int, int] | None  # The usual range of wins. None if the draws were not random.
    wins_missed: float  # What mistakes after that move cost, on average.

    @property
    def expected_wins(self) -> float:
        return self.ended.hands * self.chances.win

    @property
    def wins_lost(self) -> int:
        """The whole wins that later mistakes cost."""
        return max(round(self.wins_missed), 0)

    @property
    def result(self) -> Result:
        wins, (low, high) = self.ended.wins, self.usual or (0, self.ended.hands)
        if not TIE < self.chances.win < 1 - TIE and wins == round(self.expected_wins):
            return Result.CERTAIN
        if wins < low:
            return Result.UNLUCKY if wins + self.wins_lost < low else Result.SPOILED
        return Result.LUCKY if wins > high else Result.USUAL


def wins_missed(verdicts: Sequence[Verdict]) -> float:
    """Add up the chance of winning that a hand's moves gave away, leaving out its first."""
    return sum(
        verdict.odds.better.win - verdict.odds.after(verdict.move).win
        for verdict in verdicts[1:]
        if not verdict.was_best
    )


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
    """Add up the trials of several deals, all with random draws."""
    sizes = [part.ended.hands for part in parts]
    ended = Counts(*(sum(column) for column in zip(*(part.ended for part in parts), strict=True)))
    chances = np.array(sizes) @ np.array([part.chances for part in parts]) / max(ended.hands, 1)
    usual = usual_range(*((part.ended.hands, part.chances.win) for part in parts))
    return Trials(ended, Chances(*chances.tolist()), usual, sum(part.wins_missed for part in parts))


def upset(better: Trials, worse: Trials) -> Upset | None:
    """Find whether the worse move won a clearly larger share of its hands, and why."""
    if not (better.ended.hands and worse.ended.hands):
        return None
    lead = worse.ended.shares.win - better.ended.shares.win
    if lead < CLEAR_LEAD:
        return None
    if not better.usual:
        cause = Cause.FIXED_DRAWS
    elif worse.chances.win > better.chances.win:
        cause = Cause.THE_ODDS
    elif better.wins_lost >= lead * better.ended.hands:
        cause = Cause.MISTAKES
    else:
        cause = Cause.LUCK
    return Upset(better.ended, worse.ended, cause)
