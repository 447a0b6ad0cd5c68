"""The teacher's side of the hands that are dealt to everyone."""

from webapp.analysis.hard_hands import hand_to_teach
from webapp.classroom.models import (
    CLASS_ENDED,
    DEALS,
    SHARED_CARDS,
    Deal,
    NoSuchClass,
    Room,
    Stage,
)
from webapp.classroom.rooms import touch
from webapp.game import Card
from webapp.game.decks import Decks, card_order, new_game_id
from webapp.game.notation import read_cards, write_cards
from webapp.game.typed import InputError
from webapp.game.typed_cards import parse_cards
from webapp.outdated import Outdated


def parse_deal(text: str) -> tuple[Card, ...]:
    cards = parse_cards(text)
    if 0 < len(cards) < SHARED_CARDS:
        raise InputError(f"Give at least four cards, two for each side, not {len(cards)}.")
    return cards


def next_hard_hand(room: Room) -> tuple[Card, ...]:
    dealt = [read_cards(each.cards) for each in every(room)]
    return hand_to_teach(dealt, room.store.sources.rng.getrandbits(32))


def deal(room: Room, cards: tuple[Card, ...]) -> None:
    """Deal these cards to everyone, or any four if none are given."""
    game = new_game_id(room.store.sources.token())
    new = {
        "class_id": room.id,
        "number": room.deal_number + 1,
        "game": game,
        "cards": write_cards(cards or card_order(Decks(game), 1)[:SHARED_CARDS]),
        "stage": Stage.OPEN,
    }
    with room.store.transaction() as db:
        require_same_deal(room, touch(room, db))
        db.execute(
            "UPDATE classes SET deal_number = :number, deal_stage = :stage WHERE id = :class_id",
            new,
        )
        db.execute(
            "INSERT INTO deals (class_id, number, game, cards)"
            " VALUES (:class_id, :number, :game, :cards)",
            new,
        )


def advance(room: Room, stage: Stage) -> None:
    """Reveal or close the hand. A closed one stays closed."""
    with room.store.transaction() as db:
        require_same_deal(room, now := touch(room, db))
        if stage is Stage.REVEALED and not now.is_dealing:
            raise Outdated
        db.execute(
            "UPDATE classes SET deal_stage = :stage WHERE id = :id", {"stage": stage, "id": room.id}
        )


def require_same_deal(as_read: Room, now: Room) -> None:
    if now.ended:
        raise Outdated(CLASS_ENDED)
    if now.deal_number != as_read.deal_number:
        raise Outdated


def latest(room: Room) -> Deal:
    sql = f"{DEALS} WHERE class_id = :id AND number = :number"
    for row in room.store.rows(sql, id=room.id, number=room.deal_number):
        return Deal(*row)
    raise NoSuchClass


def every(room: Room) -> list[Deal]:
    rows = room.store.rows(f"{DEALS} WHERE class_id = :id ORDER BY number", id=room.id)
    return [Deal(*row) for row in rows]
