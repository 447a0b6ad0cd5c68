"""Classes, students and deals as read from their rows. database/schema/ has the columns."""

import json
from enum import StrEnum
from typing import NamedTuple

from webapp.analysis.coach import Accuracy
from webapp.analysis.position import Position
from webapp.analysis.record import Split
from webapp.analysis.simulation import Counts
from webapp.classroom.database.store import Store
from webapp.game import wording
from webapp.game.classic import Hand
from webapp.game.decks import Decks
from webapp.game.notation import read_cards, read_moves
from webapp.game.sitting import Sitting, Tally

SHARED_CARDS = 4
SIMULATED = "simulated "  # Starts a simulated student's browser id. A real one has no space.

# Causes of an Outdated in a class.
CLASS_ENDED = "This class has ended"
NOT_SEATED = "You are not in this class"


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
    HERE = "here"
    REMOVED = "removed"
    INVITED = "invited"  # Let back in by the teacher, even if the class is locked.
    LEFT = "left"


class Room(NamedTuple):
    """A class and its running totals. It is called a room because `class` is a keyword."""

    store: Store  # Where it was read from. The other fields are its columns.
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
    rehearsal: bool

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
    def closed_deal(self) -> str:
        """The cause of an Outdated about an earlier deal. It must not seem to mean the open one."""
        closed = "Your teacher has closed that shared hand"
        return f"{closed} and dealt everyone a new hand" if self.is_dealing else closed

    @property
    def is_dealing(self) -> bool:
        return self.deal_stage != Stage.CLOSED

    @property
    def awaits_reveal(self) -> bool:
        return self.deal_stage == Stage.OPEN

    @property
    def verdicts_hidden(self) -> bool:
        return not (self.coach_allowed or self.ended)

    @property
    def odds_hidden(self) -> bool:
        """Tell whether students' pages must not lead to the odds."""
        return self.verdicts_hidden or self.awaits_reveal


class Student(NamedTuple):
    class_id: int
    number: int
    alias: int
    browser: str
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
        """The name, told from namesakes. No name has a space, so nobody can type "Sam (2)"."""
        return self.name if self.twin == 1 else f"{self.name} ({self.twin})"

    @property
    def anonymous_label(self) -> str:
        return f"Simulated {self.alias}" if self.is_simulated else f"Student {self.alias}"

    @property
    def seat(self) -> dict[str, object]:
        """The parameters that find this student's row."""
        return {"class_id": self.class_id, "number": self.number}

    @property
    def is_simulated(self) -> bool:
        return self.browser.startswith(SIMULATED)

    @property
    def is_invited(self) -> bool:
        return self.status == Status.INVITED

    @property
    def is_here(self) -> bool:
        return self.status == Status.HERE

    @property
    def must_rename(self) -> bool:
        return self.barred_name == self.folded_name

    @property
    def accuracy(self) -> Accuracy:
        return Accuracy(self.best_moves, self.all_moves)

    def was_removed_as(self, folded_name: str) -> bool:
        is_removed = self.status == Status.REMOVED
        return folded_name == self.barred_name or (is_removed and folded_name == self.folded_name)

    def sitting(self) -> Sitting:
        """Rebuild their free play. Its id never leaves the database, so it needs no secret."""
        moves = read_moves(self.moves)
        earlier = Tally(*json.loads(self.earlier))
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

    @property
    def has_random_draws(self) -> bool:
        """Tell whether each student draws from a shuffle of their own, with no typed draws."""
        return bool(self.own_draws) and len(self.cards.split()) == SHARED_CARDS

    @property
    def start(self) -> Position:
        cards = read_cards(self.cards)
        return Position(cards[:2], cards[2:SHARED_CARDS])

    def sitting(self, student: Student, moves: str) -> Sitting:
        game = f"{self.game}:{student.number}" if self.own_draws else self.game
        return Sitting(student.name, Decks(game, top=read_cards(self.cards)), read_moves(moves))


# Naming the columns lets a table gain others.
ROOMS = f"SELECT {', '.join(Room._fields[1:])} FROM classes"
STUDENTS = f"SELECT {', '.join(Student._fields)} FROM students"
DEALS = f"SELECT {', '.join(Deal._fields)} FROM deals"
