"""Finding the first place where a run leaves its script."""

from collections.abc import Iterable
from dataclasses import dataclass

from webapp.check.dialogue import Kind, Line, Run, Step


@dataclass(frozen=True)
class Difference:
    """The run met the first `agreed` steps of the script, and then gave its line `position`."""

    script: list[Step]
    agreed: int
    run: Run
    position: int

    @property
    def step(self) -> Step:
        return self.script[self.agreed]

    @property
    def found(self) -> Line:
        return self.run.lines[self.position]

    @property
    def earlier(self) -> list[Line]:
        return self.run.lines[: self.position]

    @property
    def is_after_last_input(self) -> bool:
        """Tell whether the run ended without another answer, which might not have suited it."""
        later = self.run.lines[self.position :]
        return not any(line.kind in (Kind.QUESTION, Kind.CALL) for line in later)


def best_attempt(attempts: Iterable[tuple[list[Step], Run]]) -> Difference | None:
    """Return None as soon as a run meets its script. Otherwise take the one that agrees longest."""
    differences = []
    for script, run in attempts:
        difference = first_difference(script, run)
        if difference is None:
            return None
        differences.append(difference)
    return max(differences, key=lambda each: (each.agreed, likeness(each)))


def first_difference(script: list[Step], run: Run) -> Difference | None:
    position = 0
    for agreed, step in enumerate(script):
        while step.follows_free_text and run.lines[position].kind is Kind.PRINTED:
            position += 1
        if not meets(step, run.lines[position]):
            return Difference(script, agreed, run, position)
        position += 1
    return None


def meets(step: Step, line: Line) -> bool:
    if step.follows_free_text:  # Which need not end with a new line.
        return line.kind is step.line.kind and line.text.endswith(step.line.text)
    return line == step.line


def likeness(difference: Difference) -> int:
    """Count the expected lines that the run has anywhere, by their letters and digits alone.

    A slip in the first line of cards stops every dealing order at once. This still finds the
    program's own order, so that the report shows the slip and not other cards.
    """
    theirs = {gist(line) for line in difference.run.lines}
    return sum(gist(step.line) in theirs for step in difference.script)


def gist(line: Line) -> str:
    return "".join(filter(str.isalnum, line.text.lower()))
