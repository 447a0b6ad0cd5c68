"""The teacher's side of the hands that are dealt to everyone."""

import zlib
from collections import Counter
from typing import NamedTuple

from webapp.analysis import Odds
from webapp.analysis.coach import advice
from webapp.analysis.hard_hands import HANDS_A_SET, hard_hands
from webapp.analysis.simulation import Counts
from webapp.classroom.records import (
    CLASS_ENDED,
    CLASS_MOVED_ON,
    DEALS,
    Deal,
    NoSuchClass,
    Room,
    Stage,
)
from webapp.classroom.rooms import reread
from webapp.classroom.store import Store
from webapp.game import Card
from webapp.game.classic import Move, Outcome, OutOfTurn
from webapp.game.decks import Decks, card_order, new_game_id
from webapp.game.notation import write_cards
from webapp.game.typed import InputError
from webapp.game.typed_cards import parse_cards

SHARED_CARDS = 4


class Side(NamedTuple):
    """Those who chose one first move before the reveal, and how their hands ended."""

    move: Move
    votes: int
    share: float
    ended: Counts


class Question(NamedTuple):
    deal: Deal
    sides: list[Side]

    @property
    def answers(self) -> int:
        return sum(side.votes for side in self.sides)

    @property
    def finished(self) -> int:
        return sum(side.ended.hands for side in self.sides)

    @property
    def odds(self) -> Odds:
        return advice(self.deal.hand)


def parse_deal(text: str) -> tuple[Card, ...]:
    cards = parse_cards(text)
    if 0 < len(cards) < SHARED_CARDS:
        raise InputError(f"Give at least four cards, two for each side, not {len(cards)}.")
    return cards


def next_hard_hand(room: Room) -> tuple[Card, ...]:
    """Go through the drill's sets, from a seed that students cannot work out."""
    sets_used, place = divmod(room.deal_number, HANDS_A_SET)
    return hard_hands(zlib.crc32(f"{room.key} {sets_used}".encode()))[place]


def deal(store: Store, room: Room, cards: tuple[Card, ...]) -> None:
    """Without cards, deal any four."""
    game, number = new_game_id(store.sources.token()), room.deal_number + 1
    shared = write_cards(cards or card_order(Decks(game), 1)[:SHARED_CARDS])
    with store.transaction() as db:
        require_same_deal(room, reread(store, db, room))
        sql = "UPDATE classes SET deal_number = ?, deal_stage = ? WHERE id = ?"
        db.execute(sql, (number, Stage.OPEN, room.id))
        sql = "INSERT INTO deals (class_id, number, game, cards) VALUES (?, ?, ?, ?)"
        db.execute(sql, (room.id, number, game, shared))


def advance(store: Store, room: Room, stage: Stage) -> None:
    """Reveal or close the hand. A closed one stays closed."""
    with store.transaction() as db:
        require_same_deal(room, now := reread(store, db, room))
        if stage is Stage.REVEALED and not now.is_dealing:
            raise OutOfTurn(CLASS_MOVED_ON)
        db.execute("UPDATE classes SET deal_stage = ? WHERE id = ?", (stage, room.id))


def require_same_deal(as_read: Room, now: Room) -> None:
    if now.ended:
        raise OutOfTurn(CLASS_ENDED)
    if now.deal_number != as_read.deal_number:
        raise OutOfTurn(CLASS_MOVED_ON)


def latest(store: Store, room: Room) -> Deal:
    for row in store.rows(f"{DEALS} WHERE class_id = ? AND number = ?", room.id, room.deal_number):
        return Deal(*row)
    raise NoSuchClass


def every(store: Store, room: Room) -> list[Deal]:
    return [
        Deal(*row) for row in store.rows(f"{DEALS} WHERE class_id = ? ORDER BY number", room.id)
    ]


def question(store: Store, room: Room, asked: Deal) -> Question:
    rows = store.rows(
        "SELECT first_move, outcome, count(*) FROM votes"
        " WHERE class_id = ? AND deal = ? AND late IS NOT 1 GROUP BY 1, 2",
        *(room.id, asked.number),
    )
    counted = Counter({(move, outcome): number for move, outcome, number in rows})

    def side(move: Move) -> Side:
        ended = Counts(*(counted[move, outcome] for outcome in Outcome))
        votes = ended.hands + counted[move, None]
        return Side(move, votes, votes / max(counted.total(), 1), ended)

    return Question(asked, [side(move) for move in Move])


def present_question(store: Store, room: Room) -> Question | None:
    return question(store, room, latest(store, room)) if room.is_dealing else None
