"""What a run of hands says about skill and luck."""

from collections.abc import Iterable
from typing import NamedTuple

from webapp.analysis.coach import Accuracy, Verdict, costliest_first, judge_hand, total_cost
from webapp.analysis.strategies import exact
from webapp.analysis.thumb import Rule
from webapp.game.sitting import Sitting

WORST_KEPT = 3


class Split(NamedTuple):
    """A score and its parts. Exactly: score = expected - mistakes + luck."""

    hands: int = 0
    score: int = 0
    mistakes: float = 0.0

    @property
    def expected(self) -> float:
        return self.hands * exact("best").worth

    @property
    def luck(self) -> float:
        return self.score - self.expected + self.mistakes

    def counting(self, score: int, mistakes: float) -> "Split":
        """Return this split with one more hand."""
        return Split(self.hands + 1, self.score + score, self.mistakes + mistakes)


class Habit(NamedTuple):
    """What the breaches of one rule have cost in all, and the costliest of them."""

    cost: float
    example: Verdict

    @property
    def rule(self) -> Rule:
        return self.example.rule


class Record(NamedTuple):
    """Totals for a run of hands, which take the same space however long the run is.

    Coached moves count in `coached` and not in `accuracy`. A hand whose cards were chosen is no
    luck, so it counts in `chosen` and not in `split`. The other fields cover every move.
    """

    split: Split = Split()
    accuracy: Accuracy = Accuracy()
    coached: Accuracy = Accuracy()
    worst: tuple[Verdict, ...] = ()
    habits: tuple[Habit, ...] = ()  # One for each rule that was breached, the costliest first.
    chosen: Split = Split()

    @property
    def hands(self) -> int:
        return self.split.hands + self.chosen.hands

    @property
    def mistakes(self) -> float:
        return self.split.mistakes + self.chosen.mistakes

    @property
    def worst_are_one_habit(self) -> bool:
        return all(each.is_breach and each.rule is self.habits[0].rule for each in self.worst)

    def counting(self, sitting: Sitting) -> "Record":
        """Return this record with the sitting's present hand added, if that is over."""
        if not (ending := sitting.hand.ending):
            return self
        verdicts = judge_hand(sitting.hand)
        figures = (ending.outcome.score, total_cost(verdicts))
        return self.noting(verdicts)._replace(
            split=self.split if sitting.has_chosen_cards else self.split.counting(*figures),
            chosen=self.chosen.counting(*figures) if sitting.has_chosen_cards else self.chosen,
            accuracy=self.accuracy.counting([] if sitting.coached else verdicts),
            coached=self.coached.counting(verdicts if sitting.coached else []),
        )

    def noting(self, verdicts: Iterable[Verdict]) -> "Record":
        """Return this record with these moves in its worst mistakes and its habits."""
        mistakes = [verdict for verdict in verdicts if not verdict.was_best]
        if not mistakes:
            return self
        habits = {habit.rule: habit for habit in self.habits}
        for breach in (mistake for mistake in mistakes if mistake.is_breach):
            cost, example = habits.get(breach.rule, Habit(0, breach))
            habits[breach.rule] = Habit(cost + breach.cost, costliest_first([example, breach])[0])
        return self._replace(
            worst=tuple(costliest_first([*self.worst, *mistakes])[:WORST_KEPT]),
            habits=tuple(sorted(habits.values(), key=lambda habit: -habit.cost)),
        )
