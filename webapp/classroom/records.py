"""A class and a student as read from their rows. schema.sql describes the columns."""

import json
from dataclasses import dataclass
from enum import StrEnum

from webapp.analysis.coach import Accuracy
from webapp.analysis.simulation import Counts
from webapp.game.decks import Decks
from webapp.game.notation import read_cards, read_moves
from webapp.game.sitting import Sitting, Tally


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
    LEFT = "left"
    REMOVED = "removed"


@dataclass(frozen=True)
class Room:
    """A class, by a name that Python allows."""

    id: int
    code: str
    key: str
    used_at: int
    locked: bool
    names_hidden: bool
    wins: int
    draws: int
    losses: int
    deal_number: int
    deal_stage: str
    deal_game: str
    deal_cards: str

    @property
    def counts(self) -> Counts:
        return Counts(self.wins, self.draws, self.losses)

    @property
    def deal_decks(self) -> Decks:
        return Decks(self.deal_game, top=read_cards(self.deal_cards))


@dataclass(frozen=True)
class Student:
    class_id: int
    number: int
    browser: str
    name: str
    folded_name: str
    twin: int
    status: str
    step: int
    game: str
    moves: str
    paused: bool
    earlier: str
    best_streak: int
    best_moves: int
    all_moves: int
    deal_number: int
    deal_moves: str
    vote: str | None

    @property
    def label(self) -> str:
        return label(self.name, self.twin)

    @property
    def accuracy(self) -> Accuracy:
        return Accuracy(self.best_moves, self.all_moves)

    def sitting(self) -> Sitting:
        """The game's id never leaves the database, so the decks need no other secret."""
        earlier = Tally(*json.loads(self.earlier))
        return Sitting(self.name, Decks(self.game), read_moves(self.moves), earlier, self.paused)

    def shared_sitting(self, room: Room) -> Sitting:
        moves = self.deal_moves if self.deal_number == room.deal_number else ""
        return Sitting(self.name, room.deal_decks, read_moves(moves))


def label(name: str, twin: int) -> str:
    """Tell namesakes apart. No name has a space, so nobody can type "Sam (2)"."""
    return name if twin == 1 else f"{name} ({twin})"
