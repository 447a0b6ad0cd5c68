"""What a run of hands says about skill and luck."""

from collections.abc import Iterable
from typing import NamedTuple

from webapp.analysis.coach import Accuracy, Verdict, costliest_first, review, total_cost
from webapp.analysis.strategies import exact
from webapp.game.sitting import Sitting

WORST_KEPT = 3


class Split(NamedTuple):
    """Exactly: score = expected - mistakes + luck. The score is wins minus losses."""

    hands: int = 0
    score: int = 0
    mistakes: float = 0.0

    @property
    def expected(self) -> float:
        return self.hands * exact("best").worth

    @property
    def luck(self) -> float:
        return self.score - self.expected + self.mistakes


class Record(NamedTuple):
    """Coached moves count in the split, but have an accuracy of their own."""

    split: Split = Split()
    accuracy: Accuracy = Accuracy()
    coached: Accuracy = Accuracy()
    worst: tuple[Verdict, ...] = ()

    def counting(self, sitting: Sitting) -> "Record":
        """Add the sitting's present hand, if it is over."""
        if not (ending := sitting.hand.ending):
            return self
        verdicts = review(sitting.hand)
        hands, score, mistakes = self.split
        return Record(
            Split(hands + 1, score + ending.outcome.score, mistakes + total_cost(verdicts)),
            self.accuracy.counting([] if sitting.coached else verdicts),
            self.coached.counting(verdicts if sitting.coached else []),
            worst_of([*self.worst, *verdicts]),
        )


def worst_of(verdicts: Iterable[Verdict]) -> tuple[Verdict, ...]:
    return tuple(verdict for verdict in costliest_first(verdicts)[:WORST_KEPT] if verdict.cost)
