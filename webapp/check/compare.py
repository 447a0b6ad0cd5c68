"""Finding the first place where a run leaves its script."""

from collections.abc import Iterable
from dataclasses import dataclass
from difflib import SequenceMatcher

from webapp.check.dialogue import Kind, Line, Run, Step
from webapp.check.free_text import Contradiction


@dataclass(frozen=True)
class Difference:
    """The run met the first `agreed` steps of the script, and then gave its line `position`."""

    script: list[Step]
    agreed: int
    run: Run
    position: int
    contradiction: Contradiction | None = None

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


def nearest_difference(scripts: Iterable[list[Step]], run: Run) -> Difference | None:
    """Return None if the run meets one of the scripts. Else take the one that it meets longest."""
    differences = []
    for script in scripts:
        difference = first_difference(script, run)
        if difference is None:
            return None
        differences.append(difference)
    return max(differences, key=lambda each: (each.agreed, likeness(each)))


def first_difference(script: list[Step], run: Run) -> Difference | None:
    position = 0
    for agreed, step in enumerate(script):
        while step.free_text:
            line = run.lines[position]
            if contradiction := step.free_text.contradiction(line.text):
                return Difference(script, agreed, run, position, contradiction)
            if line.kind is not Kind.PRINTED:
                break
            position += 1
        if not meets(step, run.lines[position]):
            return Difference(script, agreed, run, position)
        position += 1
    return None


def meets(step: Step, line: Line) -> bool:
    if step.free_text:  # Which need not end with a new line.
        return line.kind is step.line.kind and line.text.endswith(step.line.text)
    return line == step.line


def likeness(difference: Difference) -> tuple[int, float]:
    """Count the next expected lines that the run has nearby, and then compare the two that differ.

    A slip in the first line of cards leaves the script of every dealing order at once. This still
    finds the program's own order, so that the report shows the slip and not other cards.
    """
    ours = {step.line for step in difference.script[difference.agreed :][:4]}
    theirs = difference.run.lines[difference.position :][:8]
    both = SequenceMatcher(None, difference.step.line.text, difference.found.text[:200])
    return len(ours.intersection(theirs)), both.ratio()
