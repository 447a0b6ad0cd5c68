"""A shared hand as an experiment: what happened to each move, against what to expect."""

from collections.abc import Sequence
from functools import lru_cache, reduce
from math import lgamma, log
from typing import NamedTuple

import numpy as np

from webapp.analysis.coach import Verdict
from webapp.analysis.hands import Floats
from webapp.analysis.position import Chances
from webapp.analysis.simulation import Counts
from webapp.analysis.solver import TIE
from webapp.analysis.story import amount

USUAL = (0.025, 0.975)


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
    def shortfall(self) -> float:
        return self.expected_wins - self.ended.wins

    @property
    def fell_short_by_mistakes(self) -> bool:
        """Tell whether later mistakes make up at least half of a shortfall, and a whole win."""
        return self.wins_missed >= 1 and 1 <= self.shortfall <= 2 * self.wins_missed


def wins_missed(verdicts: Sequence[Verdict]) -> float:
    """Add up the chance of winning that a hand's moves gave away, leaving out its first."""
    return sum(
        verdict.odds.after(verdict.odds.best).win - verdict.odds.after(verdict.move).win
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


def sentence(trials: Trials) -> str:
    """Say how many won, how many were expected to, and whether the gap is luck."""
    hands, wins = trials.ended.hands, trials.ended.wins
    if not hands:
        return "No finished hands."
    got = f"{wins:,} of {hands:,} won."
    if not trials.usual:
        return f"{got} Everyone drew the same cards, so this is no test of luck."
    if abs(trials.shortfall) < TIE * hands and wins in (0, hands):
        return f"{got} That was certain: luck played no part."
    low, high = trials.usual
    expected = amount(trials.expected_wins, places=1 if trials.expected_wins < 3 else 0)
    usual = f"{low:,}" if low == high else f"{low:,} to {high:,}"
    return f"{got} We expected about {expected}, and {usual} is usual: {cause(trials, low, high)}."


def cause(trials: Trials, low: int, high: int) -> str:
    """Put a result down to luck, to later mistakes, or to both."""
    wins, missed = trials.ended.wins, round(trials.wins_missed)
    cost = f"about {missed:,} win{'s' if missed > 1 else ''}"
    if wins > high:
        return "this was unusually good luck"
    is_unusual = wins + max(missed, 0) < low
    if trials.fell_short_by_mistakes and not is_unusual:
        return f"later mistakes, not luck, cost {cost}"
    luck = "unusually bad luck" if is_unusual else "bad luck" if wins < low else "ordinary luck"
    if missed >= 1 and trials.shortfall >= 1:
        return f"this was {luck}, and later mistakes cost {cost}"
    return f"this was {luck}"


def upset(better: Trials, worse: Trials, worse_name: str) -> str | None:
    """If the worse move scored more or won more often, say why it is still the worse move."""
    if not (better.ended.hands and worse.ended.hands):
        return None
    good, bad = better.ended.shares, worse.ended.shares
    if bad.worth <= good.worth + TIE and bad.win <= good.win + TIE:
        return None
    did = "did better" if bad.worth > good.worth + TIE else "won more often"
    gap = 100 * (better.chances.worth - worse.chances.worth)
    if gap < 0:  # Pooled over deals, the two groups may have played very different hands.
        return f"{worse_name} {did} only because it was chosen on the easier hands."
    if not better.usual:
        why = "on one set of cards"
    elif better.fell_short_by_mistakes:
        why = "because later mistakes spoiled the better move"
    elif did != "did better":
        why = "but lost more often too"
    else:
        why = f"by luck: groups of {worse.ended.hands:,} and {better.ended.hands:,} are too small"
    return (
        f"{worse_name} {did} this time, {why}. "
        f"In the long run it still scores {round(gap) or 'under 1'} less in 100 hands."
    )
