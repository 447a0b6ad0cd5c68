"""What a drill's answers come to."""

from typing import NamedTuple

from webapp.analysis.coach import Verdict
from webapp.analysis.thumb import Rule


class Answers(NamedTuple):
    verdicts: list[Verdict]

    @property
    def right(self) -> int:
        return sum(verdict.was_best for verdict in self.verdicts)

    @property
    def right_by_the_rules(self) -> int:
        """What the four rules alone would have scored on the same hands."""
        return sum(not verdict.is_exception for verdict in self.verdicts)

    @property
    def breaches(self) -> list[tuple[Rule, list[Verdict]]]:
        """The misses that a rule would have prevented, by rule, the largest group first."""
        groups: dict[Rule, list[Verdict]] = {}
        for verdict in self.verdicts:
            if verdict.is_breach:
                groups.setdefault(verdict.rule, []).append(verdict)
        return sorted(groups.items(), key=lambda group: -len(group[1]))

    @property
    def missed_exceptions(self) -> list[Verdict]:
        return [each for each in self.verdicts if each.is_exception and not each.was_best]
