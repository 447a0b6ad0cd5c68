"""Classes, students and deals as read from their rows. schema/ describes the columns."""

import json
from enum import StrEnum
from typing import NamedTuple

from webapp.analysis.coach import Accuracy
from webapp.analysis.record import Split
from webapp.analysis.simulation import Counts
from webapp.game import wording
from webapp.game.classic import Hand
from webapp.game.decks import Decks
from webapp.game.notation import read_cards, read_moves
from webapp.game.sitting import Sitting, Tally

# Causes of an OutOfTurn in a class.
CLASS_ENDED = "This class has ended"
CLASS_MOVED_ON = "The class had already moved on, on another device or by a double tap"
DEAL_OVER = "Your teacher has closed that shared hand"
NOT_SEATED = "You are no longer in this class"


class Refused(Exception):
    """Something that the class or the server does not allow now. The message says why."""


class NoSuchClass(Exception):
    """No class has that code, or not any longer."""


class Stage(StrEnum):
    """How far the hand dealt to everyone has come."""

    OPEN = "open"
    REVEALED = "revealed"
    CLOSED = "closed"


class Status(StrEnum):
    """In the order in which they decide what a browser with several seats may do."""

    HERE = "here"
    REMOVED = "removed"
    INVITED = "invited"  # Let back in by the teacher, even if the class is locked.
    LEFT = "left"


class Room(NamedTuple):
    """A class, by a name that Python allows."""

    id: int
    code: str
    key: str
    opened_at: int
    used_at: int
    ended: bool
    locked: bool
    names_hidden: bool
    coach_allowed: bool
    address: str
    wins: int
    draws: int
    losses: int
    mistakes: float
    best_before: int
    moves_before: int
    best_since: int
    moves_since: int
    deal_number: int
    deal_stage: str

    @property
    def counts(self) -> Counts:
        return Counts(self.wins, self.draws, self.losses)

    @property
    def split(self) -> Split:
        return Split(self.counts.hands, self.wins - self.losses, self.mistakes)

    @property
    def accuracy_before(self) -> Accuracy:
        return Accuracy(self.best_before, self.moves_before)

    @property
    def accuracy_since(self) -> Accuracy:
        return Accuracy(self.best_since, self.moves_since)

    @property
    def accuracy(self) -> Accuracy:
        return Accuracy(self.best_before + self.best_since, self.moves_before + self.moves_since)

    @property
    def is_dealing(self) -> bool:
        return self.deal_stage != Stage.CLOSED

    @property
    def odds_hidden(self) -> bool:
        return not self.ended and (self.deal_stage == Stage.OPEN or not self.coach_allowed)


class Student(NamedTuple):
    class_id: int
    number: int
    name: str
    folded_name: str
    twin: int
    barred_name: str
    status: str
    step: int
    used_at: int
    coach: bool | None
    game: str
    moves: str
    paused: bool
    coached: bool
    earlier: str
    best_moves: int
    all_moves: int
    best_coached: int
    all_coached: int
    best_streak: int
    mistakes: float

    @property
    def label(self) -> str:
        return label(self.name, self.twin)

    @property
    def is_here(self) -> bool:
        return self.status == Status.HERE

    @property
    def must_rename(self) -> bool:
        return self.barred_name == self.folded_name

    @property
    def accuracy(self) -> Accuracy:
        return Accuracy(self.best_moves, self.all_moves)

    def sitting(self) -> Sitting:
        """The game's id never leaves the database, so the decks need no other secret."""
        moves, earlier = read_moves(self.moves), Tally(*json.loads(self.earlier))
        return Sitting(self.name, Decks(self.game), moves, earlier, self.paused, self.coached)

    def split(self) -> Split:
        tally = self.sitting().tally
        return Split(tally.hands, tally.score, self.mistakes)


class Deal(NamedTuple):
    """A hand dealt to everyone."""

    number: int
    game: str
    cards: str
    own_draws: bool

    @property
    def hand(self) -> Hand:
        return Hand(wording.PLAYER, read_cards(self.cards), ())

    def sitting(self, student: Student, moves: str) -> Sitting:
        game = f"{self.game}:{student.number}" if self.own_draws else self.game
        return Sitting(student.name, Decks(game, top=read_cards(self.cards)), read_moves(moves))


# Naming the columns lets a table gain others.
ROOMS = f"SELECT {', '.join(Room._fields)} FROM classes"
STUDENTS = f"SELECT {', '.join(Student._fields)} FROM students"
DEALS = f"SELECT {', '.join(Deal._fields)} FROM deals"


def label(name: str, twin: int) -> str:
    """Tell namesakes apart. No name has a space, so nobody can type "Sam (2)"."""
    return name if twin == 1 else f"{name} ({twin})"
