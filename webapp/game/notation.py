"""Cards and moves as short text, for cookies, links and records. Stored data depends on it."""

from collections.abc import Iterable

from webapp.game.cards import FULL_DECK, Card
from webapp.game.classic import Move

CARD_BY_CODE = {card.code: card for card in FULL_DECK}


def write_cards(cards: Iterable[Card], separator: str = " ") -> str:
    return separator.join([card.code for card in cards])


def read_cards(text: str) -> tuple[Card, ...]:
    return tuple([CARD_BY_CODE[code] for code in text.split()])


def write_moves(moves: Iterable[Move]) -> str:
    return " ".join(moves)


def read_moves(text: str) -> tuple[Move, ...]:
    return tuple(map(Move, text.split()))
