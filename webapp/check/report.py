"""The words for a difference, for someone in their first month of Python."""

from webapp.check import classic, limits, rounds
from webapp.check.compare import Difference
from webapp.check.dialogue import Ending, Kind, Line, Note, Run
from webapp.check.free_text import Contradiction
from webapp.check.lines import (
    CUT,
    SPACE,
    UNSEEN_SPACES,
    around_the_difference,
    indented,
    mark,
    with_spaces_seen,
)

EARLIER_LINES = 6
EARLIER_LINES_WITH_A_TRACE = 3
EXIT_MESSAGE_LINES = 3

EXPECTED = {
    Kind.PRINTED: "Expected this line",
    Kind.QUESTION: "Expected this question, with the answer typed on the same line",
    Kind.CALL: "Expected no more lines or questions here",
    Kind.END: "Expected the program to end",
}
FOUND = {Kind.PRINTED: "Your program printed this line", Kind.QUESTION: "Your program asked this"}
FOUND_WITHOUT_TEXT = {
    Kind.PRINTED: "Your program printed an empty line.",
    Kind.QUESTION: "Your program waited for an answer on an empty line.",
    Kind.CALL: "Your program finished that call without printing it.",
    Kind.END: "Your program ended before that.",
}
CONTRADICTS = {
    Contradiction.ERROR: "But no bad answer was typed here.",
    Contradiction.BUST: "But the player's hand is not over 21.",
    Contradiction.OTHER_CARDS: "But those are not the cards that the player holds.",
    Contradiction.ANOTHER_HAND: "But at this stage, the handout shows no hand here.",
}


def report(name: str, difference: Difference, site: str) -> list[str]:
    """Return the report's lines. `site` is the address that a practice link begins with."""
    run, step = difference.run, difference.step
    if difference.found.kind is not Kind.STOP:
        heading = f"{name} differs {step.place.name}."
        has_trace = run.trace and difference.is_after_last_input
        count = EARLIER_LINES_WITH_A_TRACE if has_trace else EARLIER_LINES
        paragraphs = [led_up_to(difference, count), what_differs(difference)]
        paragraphs.append(which_stage(difference))
    elif run.ending is Ending.BAD_SYNTAX and not difference.earlier:
        return why_stopped(run)  # No game has begun.
    else:
        heading = f"The check of {name} stopped {step.place.name}."
        paragraphs = [led_up_to(difference, EARLIER_LINES_WITH_A_TRACE), why_stopped(run)]
    if step.place.link and not drew_nothing(difference):
        invitation = "To play these cards, run `blackjack` and open this link:"
        paragraphs.append([invitation, site + step.place.link])
    return [heading, *(line for lines in paragraphs if lines for line in ["", *lines])]


def drew_nothing(difference: Difference) -> bool:
    """Tell whether a classic hand was expected of a program that never used the supplied deck."""
    stage, run = difference.step.stage, difference.run
    return stage == classic.DEAL and not run.notes[Note.DRAW]


def led_up_to(difference: Difference, count: int) -> list[str]:
    """Show the last lines, and the call that printed them even if it came long before."""
    earlier, found = difference.earlier, difference.found
    if found.kind is Kind.STOP and found.text:
        earlier = [*earlier, found]
    shown = [on_screen(line) for line in earlier[-count:]]
    calls = [line for line in earlier if line.kind is Kind.CALL]
    if calls and on_screen(calls[-1]) not in shown:
        shown = [on_screen(calls[-1]), CUT, *shown[1:]]
    return ["What came just before:", *map(indented, shown)] if shown else []


def on_screen(line: Line) -> str:
    return f">>> {line.text}" if line.kind is Kind.CALL else line.text + line.answer


def why_stopped(run: Run) -> list[str]:
    sentence = {
        Ending.BAD_SYNTAX: "Python found a syntax error",
        Ending.CRASHED: "Your program crashed with this error",
        Ending.DIED: "Your program ended abruptly, and Python gave no error message",
        Ending.OUT_OF_TIME: (
            f"Your program was still running after {limits.SECONDS:g} seconds, so it was stopped"
        ),
        Ending.TOO_MUCH_TEXT: "Your program kept on printing, so it was stopped",
        Ending.NOT_SHUFFLED: "Your program drew a card from a deck that was not shuffled",
        Ending.NOT_RESET: "Your program drew a card from a deck that was not reset for this hand",
    }[run.ending]
    return [sentence + (":" if run.trace else "."), *map(indented, run.trace)]


def how_it_exited(run: Run) -> list[str]:
    """Say nothing of the usual status, 0."""
    if not run.notes[Note.EXIT_STATUS]:
        return []
    sentence = f"Your program exited with the status {run.notes[Note.EXIT_STATUS][0]}"
    message = [indented(line) for line in run.trace[:EXIT_MESSAGE_LINES]]
    return [sentence + (", and this message:" if message else "."), *message]


def what_differs(difference: Difference) -> list[str]:
    found, run = difference.found, difference.run
    if difference.contradiction:
        lines = [
            FOUND[found.kind] + ":",
            indented(found.text),
            CONTRADICTS[difference.contradiction],
        ]
    elif difference.step.place == rounds.IMPORTING:
        lines = on_import(found)
    else:
        lines = side_by_side(difference)
    if difference.is_after_last_input:
        was_endless = run.ending in (Ending.OUT_OF_TIME, Ending.TOO_MUCH_TEXT)
        lines += why_stopped(run) if was_endless else how_it_exited(run)
    return lines


def on_import(found: Line) -> list[str]:
    if found.kind is Kind.END:
        what = ["Your file ended the program on import, before its classes could be tried."]
    elif found.text:
        what = ["Your file asked this question on import:", indented(found.text)]
    else:
        what = ["Your file waited for an answer on import."]
    return [*what, 'Code under `if __name__ == "__main__":` does not run on import.']


def side_by_side(difference: Difference) -> list[str]:
    expected, found = difference.step.line, difference.found
    if expected.kind is Kind.CALL and found.kind is Kind.END:
        return ["Your program ended before the check could run this:", indented(expected.text)]
    texts = [line.text if line.kind in FOUND else "" for line in (expected, found)]
    ours, theirs = around_the_difference(*texts)

    lines = [EXPECTED[expected.kind] + (":" if ours else ".")]
    if ours:
        lines.append(indented(with_spaces_seen(ours)))
    if found.text in difference.run.notes[Note.RETURNED]:
        return [*lines, "That call returned this value, which a doctest prints:", indented(theirs)]
    if theirs:
        lines += [FOUND[found.kind] + ":", indented(with_spaces_seen(theirs))]
    else:
        lines.append(FOUND_WITHOUT_TEXT[found.kind])
    if drew_nothing(difference):
        lines.append("It drew nothing from the supplied Deck, which the module blackjack has.")
    elif theirs.startswith("[<"):
        lines.append("A list shows each card by its method __repr__, and not by __str__.")
    elif ours and ours == theirs:
        then = "began a new line" if found.kind is Kind.PRINTED else "waited for an answer"
        lines.append(f"The text is the same, but your program then {then}.")
    else:
        lines += mark(ours, theirs)
    if UNSEEN_SPACES.search(ours) or UNSEEN_SPACES.search(theirs):
        lines.append(f"Each {SPACE} stands for a space.")
    if found.kind is Kind.QUESTION and expected.kind in (Kind.CALL, Kind.END):
        lines.append("That is one question too many: there is no answer for it.")
    return lines


def which_stage(difference: Difference) -> list[str]:
    step = difference.step
    if not step.stage or difference.contradiction:
        return []
    sentence = f"Stage {step.stage} of the handout asks for this."
    if difference.script[-1].stage != classic.TURN:
        return [f"{sentence} --stage checks an earlier or a later one."]
    return [f"{sentence} To check an earlier stage, add --stage and its number."]
