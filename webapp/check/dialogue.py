"""A program's dialogue as values: the lines that we expect, and what a run gave."""

from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto

from webapp.check.free_text import FreeText


class Kind(Enum):
    PRINTED = auto()
    QUESTION = auto()  # The text on the line at which the program waits for an answer.
    CALL = auto()  # A statement that the check runs, as a doctest would.
    END = auto()
    STOP = auto()  # An end that the program did not choose. Its text is any unfinished line.


@dataclass(frozen=True)
class Line:
    kind: Kind
    text: str = ""
    answer: str = field(default="", compare=False)


@dataclass(frozen=True)
class Place:
    """A point in the game, as a report names it, and the practice link to any cards in play."""

    name: str
    link: str = ""


@dataclass(frozen=True)
class Step:
    """An expected line, the free text that may come before it, and the stage that asks for it."""

    line: Line
    place: Place
    free_text: FreeText | None = None
    stage: int | None = None


class Ending(StrEnum):
    FINISHED = auto()
    CRASHED = auto()
    BAD_SYNTAX = auto()
    DIED = auto()  # Without an exception.
    OUT_OF_TIME = auto()
    TOO_MUCH_TEXT = auto()
    OUT_OF_ANSWERS = auto()
    NOT_SHUFFLED = auto()
    NOT_RESET = auto()
    NO_CLASS = auto()


class Note(StrEnum):
    """What a run shows besides its dialogue."""

    DRAW = auto()  # Each card that was drawn from the supplied deck.
    MISSING_FILE = auto()  # A path that the program looked for in the copy, in vain.
    CLASS = auto()  # Each of the rounds handout's classes that the file has.
    SPELLING = auto()  # How its cards take an ace or a face card.
    RETURNED = auto()  # The first line of each value that a call of the doctest returned.
    EXIT_STATUS = auto()  # Unless it is 0.


@dataclass(frozen=True)
class Run:
    """What a program did. The last line is an END or a STOP.

    `trace` has the lines of a traceback, of the error or of where the program was stopped,
    or else those of the message that it gave to `sys.exit`.
    """

    lines: list[Line]
    ending: Ending
    trace: list[str]
    notes: dict[Note, list[str]]


class CannotTry(Exception):
    """The program cannot be checked. The message is for the person who named it."""
