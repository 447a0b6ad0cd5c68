"""The words for a difference, for someone in their first month of Python."""

import re
import unicodedata
from itertools import zip_longest

from webapp.check import limits
from webapp.check.compare import Difference
from webapp.check.dialogue import Ending, Kind, Line, Run

INDENT = "    "
WIDTH = 110  # Longer than any expected line, so the first difference is never cut off.
EARLIER_LINES = 6
EARLIER_LINES_WITH_A_TRACE = 3
SPACE = "·"
UNSEEN_SPACES = re.compile(r"^ +| +$| {2,}")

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


def report(name: str, difference: Difference, site: str) -> list[str]:
    """Return the report's lines. `site` is the address that a practice link begins with."""
    run, place = difference.run, difference.step.place
    if difference.found.kind is not Kind.STOP:
        heading = f"{name} differs {place.name}."
        paragraphs = [led_up_to(difference, EARLIER_LINES), side_by_side(difference)]
    elif run.ending is Ending.BAD_SYNTAX and not difference.earlier:
        return why_stopped(run)  # No game has begun.
    else:
        heading = f"The check of {name} stopped {place.name}."
        paragraphs = [led_up_to(difference, EARLIER_LINES_WITH_A_TRACE), why_stopped(run)]
    paragraphs.append(
        ["To play these cards, run `blackjack` and open this link:", site + place.link]
    )
    return [heading, *(line for lines in paragraphs if lines for line in ["", *lines])]


def led_up_to(difference: Difference, count: int) -> list[str]:
    earlier, found = difference.earlier, difference.found
    if found.kind is Kind.STOP and found.text:
        earlier = [*earlier, found]
    shown = [indented(escaped(on_screen(line))) for line in earlier[-count:]]
    return ["What came just before:", *shown] if shown else []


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
    return [sentence + (":" if run.trace else "."), *(indented(escaped(t)) for t in run.trace)]


def side_by_side(difference: Difference) -> list[str]:
    expected, found, run = difference.step.line, difference.found, difference.run
    ours, theirs = (line.text if line.kind in FOUND else "" for line in (expected, found))

    if expected.kind is Kind.CALL and found.kind is Kind.END:
        return ["Your program ended before the check could run this:", indented(expected.text)]
    lines = [EXPECTED[expected.kind] + (":" if ours else ".")]
    if ours:
        lines.append(indented(visible(ours)))
    if theirs:
        lines += [FOUND[found.kind] + ":", indented(visible(theirs))]
    else:
        lines.append(FOUND_WITHOUT_TEXT[found.kind])
    if ours and theirs:
        lines += mark(expected, found)
    if UNSEEN_SPACES.search(ours) or UNSEEN_SPACES.search(theirs):
        lines.append(f"Each {SPACE} stands for a space.")
    if found.kind is Kind.QUESTION and expected.kind in (Kind.CALL, Kind.END):
        lines.append("That is one question too many: there is no answer for it.")
    if difference.is_after_last_input and run.ending in (Ending.OUT_OF_TIME, Ending.TOO_MUCH_TEXT):
        lines += why_stopped(run)
    return lines


def mark(expected: Line, found: Line) -> list[str]:
    """Point at the first character that differs, and name it."""
    if expected.text == found.text:
        if found.kind is Kind.PRINTED:
            return ["The text is the same, but your program then began a new line."]
        return ["The text is the same, but your program then waited for an answer."]
    pairs = zip_longest(expected.text, found.text, fillvalue="")
    column, pair = next((column, pair) for column, pair in enumerate(pairs) if pair[0] != pair[1])
    ours, theirs = map(character, pair)
    return [INDENT + " " * column + "^", f"At the ^, expected {ours} and found {theirs}."]


def character(char: str) -> str:
    if not char:
        return "nothing more"
    if char in " \t":
        return "a space" if char == " " else "a tab"
    quote = "'" if char == '"' else '"'
    name = "" if char.isascii() else unicodedata.name(char, "").lower()
    return quote + escaped(char) + quote + (f" ({name})" if name else "")


def visible(text: str) -> str:
    return escaped(UNSEEN_SPACES.sub(lambda spaces: SPACE * len(spaces[0]), text))


def escaped(text: str) -> str:
    """Write what cannot be seen as Python does, so that a tab is a backslash and a t."""
    return "".join(char if char.isprintable() else repr(char)[1:-1] for char in text)


def indented(text: str) -> str:
    return INDENT + (text if len(text) <= WIDTH else text[: WIDTH - 3] + "...")
