"""A check's result in a line: what a pass covers, and a file's row among several."""

from webapp.check import classic, rounds
from webapp.check.compare import Difference
from webapp.check.dialogue import Ending, Kind, Note, Run
from webapp.check.lines import shortened
from webapp.check.report import drew_nothing
from webapp.check.sittings import SITTINGS

QUOTED = 60

STOPPED = {
    Ending.BAD_SYNTAX: "syntax error",
    Ending.DIED: "ended abruptly",
    Ending.OUT_OF_TIME: "ran out of time",
    Ending.TOO_MUCH_TEXT: "kept on printing",
    Ending.NOT_SHUFFLED: "drew from a deck that was not shuffled",
    Ending.NOT_RESET: "drew from a deck that was not reset",
}


def classic_pass(stage: int) -> str:
    if stage < classic.TURN:
        return f"Stage {stage} matches."
    return f"All {sum(len(sitting.deals) for sitting in SITTINGS)} hands match."


def not_compared(stage: int, strict: bool) -> str:
    """Say what a pass of the classic check leaves open."""
    if stage < classic.TURN:
        return "The later stages were not compared."
    if strict:
        return "The win streak is never printed, so it was not compared."
    return "The dealer's turn and the result were not compared: --strict compares them too."


def rounds_pass(run: Run) -> str:
    found = run.notes[Note.CLASS]
    sentences = [f"{listed(found)} {'match' if len(found) > 1 else 'matches'}."]
    if missing := missing_classes(run):
        sentences.append(f"Not found, and so not checked: {listed(missing)}.")
    if "Deck" in found:
        sentences.append("Not checked: print(deck), and whether shuffle calls choice.")
    return " ".join(sentences)


def missing_classes(run: Run) -> list[str]:
    found = run.notes[Note.CLASS]
    return [name for name in rounds.CLASSES if name not in found] if found else []


def listed(names: list[str]) -> str:
    *others, last = names
    return f"{', '.join(others)} and {last}" if others else last


def row(run: Run, difference: Difference | None) -> str:
    if difference:
        return f"differs {difference.step.place.name}: {kind_of(difference)}"
    missing = missing_classes(run)
    return f"matches (not found: {listed(missing)})" if missing else "matches"


def kind_of(difference: Difference) -> str:
    found, run = difference.found, difference.run
    if found.kind is Kind.STOP:
        if run.ending is Ending.CRASHED:
            return f"crashed with {shortened(run.trace[-1], QUOTED)}"
        return STOPPED[run.ending]
    if drew_nothing(difference):
        return "drew nothing from the supplied Deck"
    return {
        Kind.PRINTED: f'printed "{shortened(found.text, QUOTED)}"',
        Kind.QUESTION: f'asked "{shortened(found.text, QUOTED)}"',
        Kind.CALL: "left out a line",
        Kind.END: "ended early",
    }[found.kind]
