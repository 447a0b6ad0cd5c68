"""Where each hand's deck comes from, so that a game can be rebuilt instead of stored."""

import hmac
import struct
from dataclasses import dataclass, field
from functools import lru_cache

from numpy.random import SFC64, RandomState

from webapp.game.cards import Card, Deck

SEEDS = 2**32
# A game id from format 2 onwards starts so, and its decks use a generator that is quick to make.
QUICK = "2."


def new_game_id(token: str) -> str:
    return QUICK + token


@dataclass(frozen=True)
class Decks:
    """One deck for each hand: from `seed` if there is one, otherwise from `game_id` and `secret`.

    Whoever lacks either of those two learns nothing about undealt cards.
    The `top` cards are moved to the top of the first deck.
    """

    game_id: str = ""
    secret: bytes = field(default=b"", repr=False)
    seed: int | None = None
    top: tuple[Card, ...] = ()

    @property
    def is_practice(self) -> bool:
        return self.seed is not None or bool(self.top)

    def rng(self, hand: int = 1) -> RandomState:
        """Return a hand's generator. NumPy keeps these streams frozen, unlike `default_rng`'s."""
        if self.seed is not None:
            return RandomState((self.seed + hand - 1) % SEEDS)
        digest = hmac.digest(self.secret, f"deck:{self.game_id}:{hand}".encode(), "sha256")
        if self.game_id.startswith(QUICK):
            return RandomState(SFC64(int.from_bytes(digest)))
        return RandomState(struct.unpack(">8I", digest))


@lru_cache(maxsize=2048)
def card_order(decks: Decks, hand: int) -> tuple[Card, ...]:
    """Return a hand's 52 cards. Cached, since every move replays the hand."""
    deck = Deck(decks.rng(hand))
    deck.shuffle()
    if hand == 1 and decks.top:
        return decks.top + tuple(card for card in deck.deck if card not in decks.top)
    return tuple(deck.deck)
