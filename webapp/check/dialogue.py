"""A program's dialogue as values: the lines that we expect, and what a run gave."""

from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto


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
    """A point in the game, as a report names it, and the practice link that deals its cards."""

    name: str
    link: str


@dataclass(frozen=True)
class Step:
    """An expected line. If it `follows_free_text`, anything may be printed before it."""

    line: Line
    place: Place
    follows_free_text: bool = False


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


@dataclass(frozen=True)
class Run:
    """What a program did. The last line is an END or a STOP.

    `trace` has the lines of a traceback: of the error, or of where the program was stopped.
    """

    lines: list[Line]
    ending: Ending
    trace: list[str]


class CannotTry(Exception):
    """There is no program to check. The message is for the person who named it."""
