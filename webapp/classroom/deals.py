"""The teacher's side of the hand that is dealt to everyone."""

from typing import NamedTuple

from webapp.analysis import Odds
from webapp.analysis.coach import advice
from webapp.classroom.records import Room, Stage, Status
from webapp.classroom.store import Store
from webapp.game import Card, wording
from webapp.game.classic import Hand, Move
from webapp.game.decks import new_game_id
from webapp.game.notation import write_cards
from webapp.game.sitting import Sitting
from webapp.game.typed import InputError
from webapp.game.typed_cards import parse_cards


class Question(NamedTuple):
    """The shared hand as it was dealt, and how many chose each first move."""

    hand: Hand
    votes: dict[Move, int]

    @property
    def answers(self) -> int:
        return sum(self.votes.values())

    @property
    def odds(self) -> Odds:
        return advice(self.hand)

    def share(self, move: Move) -> float:
        return self.votes[move] / max(self.answers, 1)


def parse_deal(text: str) -> tuple[Card, ...]:
    cards = parse_cards(text)
    if 0 < len(cards) < 4:
        raise InputError(f"Give at least four cards, two for each side, not {len(cards)}.")
    return cards


def deal(store: Store, room: Room, cards: tuple[Card, ...]) -> None:
    with store.transaction() as db:
        db.execute(
            "UPDATE classes SET deal_number = deal_number + 1, deal_stage = ?, deal_game = ?,"
            " deal_cards = ? WHERE id = ? AND deal_number = ?",
            (Stage.OPEN, new_game_id(), write_cards(cards), room.id, room.deal_number),
        )


def advance(store: Store, room: Room, stage: Stage) -> None:
    """Reveal or close the hand. A closed one stays closed."""
    with store.transaction() as db:
        db.execute(
            "UPDATE classes SET deal_stage = ?"
            " WHERE id = ? AND deal_number = ? AND deal_stage != ?",
            (stage, room.id, room.deal_number, Stage.CLOSED),
        )


def question(store: Store, room: Room) -> Question | None:
    if room.deal_stage == Stage.CLOSED:
        return None
    rows = store.rows(
        "SELECT vote, count(*) FROM students"
        " WHERE class_id = ? AND deal_number = ? AND status = ? GROUP BY vote",
        room.id,
        room.deal_number,
        Status.HERE,
    )
    votes = {row[0]: row[1] for row in rows}
    hand = Sitting(wording.PLAYER, room.deal_decks).hand
    return Question(hand, {move: votes.get(move, 0) for move in Move})
