"""A running win rate, sampled so that it can be drawn closing in on the exact value."""

from collections.abc import Sequence
from itertools import combinations
from math import ceil, sqrt
from typing import NamedTuple

import numpy as np

from webapp.analysis.hands import OUTCOMES
from webapp.analysis.position import Chances
from webapp.analysis.simulation import Counts, count, outcome_chunks
from webapp.analysis.strategies import exact
from webapp.game.classic import Outcome

Z_95 = 1.96
# Evenly spread on a logarithmic axis, 24 to each power of ten.
CHECKPOINTS = frozenset(round(10 ** (step / 24)) for step in range(24 * 9))


class Point(NamedTuple):
    hands: int
    wins: int


class Run(NamedTuple):
    strategy: str
    counts: Counts
    points: list[Point]

    @property
    def exact(self) -> Chances:
        return exact(self.strategy)

    @property
    def score(self) -> int:
        return self.counts.wins - self.counts.losses

    def margin(self, hands: int) -> float:
        """How far from the exact win rate 95% of runs are, at most, after this many hands."""
        return Z_95 * sqrt(self.exact.win * (1 - self.exact.win) / hands)

    def band(self, hands: int) -> tuple[float, float]:
        margin = self.margin(hands)
        return max(self.exact.win - margin, 0), min(self.exact.win + margin, 1)


class Rivals(NamedTuple):
    """Two runs, and the number of hands from which their 95% bands no longer overlap."""

    first: Run
    second: Run
    hands_needed: int

    @property
    def have_parted(self) -> bool:
        return self.first.counts.hands >= self.hands_needed


def leaders(runs: Sequence[Run]) -> list[Run]:
    """Return the runs that made the highest score."""
    highest = max(run.score for run in runs)
    return [run for run in runs if run.score == highest]


def rivals(runs: Sequence[Run]) -> list[Rivals]:
    """Pair every two runs, the easiest to tell apart by their win rates first."""
    pairs = [Rivals(*pair, hands_to_tell_apart(*pair)) for pair in combinations(runs, 2)]
    return sorted(pairs, key=lambda pair: pair.hands_needed)


def hands_to_tell_apart(first: Run, second: Run) -> int:
    """Count the hands until two bands part. Half the gap needs four times as many."""
    gap = abs(first.exact.win - second.exact.win)
    return ceil(((first.margin(1) + second.margin(1)) / gap) ** 2)


def simulated_run(strategy: str, hands: int, seed: int) -> Run:
    outcomes = np.concatenate(list(outcome_chunks(strategy, hands, seed)))
    wins = np.cumsum(outcomes == OUTCOMES.index(Outcome.WIN))
    shown = sorted({n for n in CHECKPOINTS if n < hands} | {hands})
    points = [Point(n, int(wins[n - 1])) for n in shown]
    return Run(strategy, Counts(*count(outcomes).tolist()), points)
