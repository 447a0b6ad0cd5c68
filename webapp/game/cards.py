"""The card and the deck that both games share."""

from dataclasses import dataclass
from functools import cached_property, total_ordering
from numbers import Integral

import numpy as np
from numpy.random import RandomState

SUITS = ("Clubs", "Diamonds", "Hearts", "Spades")
RANK_NAMES = {1: "Ace", 11: "Jack", 12: "Queen", 13: "King"}
RANKS = range(1, 14)
RANK_BY_LETTER = {name[0]: rank for rank, name in RANK_NAMES.items()}
RANK_BY_TEXT = RANK_BY_LETTER | {RANK_NAMES.get(rank, str(rank)): rank for rank in RANKS}


@total_ordering
@dataclass(frozen=True, init=False, repr=False)
class Card:
    """An immutable card, ordered by suit and then by rank, aces low."""

    rank: int
    suit: str

    def __init__(self, rank: int | str, suit: str) -> None:
        number = RANK_BY_TEXT.get(rank) if isinstance(rank, str) else rank
        if isinstance(number, bool) or not isinstance(number, Integral) or number not in RANKS:
            raise ValueError(f"a rank is 1 to 13, or text such as '2', 'K' or 'King', not {rank!r}")
        if suit not in SUITS:
            raise ValueError(f"a suit is one of {', '.join(SUITS)}, not {suit!r}")
        object.__setattr__(self, "rank", int(number))
        object.__setattr__(self, "suit", suit)

    def get_rank(self) -> str:
        """Return "Ace", "2" to "10", "Jack", "Queen" or "King"."""
        return RANK_NAMES.get(self.rank, str(self.rank))

    def get_suit(self) -> str:
        return self.suit

    def get_value(self) -> int:
        """Return 1 to 10. An ace is 1 here: only a whole hand can make it 11."""
        return self.rank if self.rank < 10 else 10

    @cached_property
    def short_rank(self) -> str:
        return self.get_rank()[0] if self.rank in RANK_NAMES else self.get_rank()

    @cached_property
    def long_name(self) -> str:
        return f"{self.get_rank()} of {self.suit}"

    @cached_property
    def code(self) -> str:
        """The card as people type it: "10S"."""
        return self.short_rank + self.suit[0]

    def __repr__(self) -> str:
        return f"{self.short_rank} of {self.suit}"

    def __lt__(self, other: "Card") -> bool:
        if not isinstance(other, Card):
            return NotImplemented
        return (SUITS.index(self.suit), self.rank) < (SUITS.index(other.suit), other.rank)


FULL_DECK = tuple(Card(rank, suit) for suit in SUITS for rank in RANKS)


class Deck:
    """52 cards, sorted until shuffled. The top card is `deck[0]`.

    Without `rng` it shuffles with NumPy's global generator, so `np.random.seed` applies.
    """

    def __init__(self, rng: RandomState | None = None) -> None:
        self._rng = rng
        self.reset()

    def reset(self) -> None:
        """Bring back all 52 cards, sorted."""
        self.deck: list[Card] = list(FULL_DECK)
        self.dealt_cards: list[Card] = []

    def shuffle(self) -> None:
        """Put the dealt cards under the deck, then shuffle. Drawn cards stay out."""
        cards = self.deck + self.dealt_cards
        choice = self._rng.choice if self._rng else np.random.choice
        order = choice(len(cards), size=len(cards), replace=False)
        self.deck = [cards[position] for position in order.tolist()]
        self.dealt_cards = []

    def deal_cards(self, n: int) -> list[Card]:
        """Move the top `n` cards to `dealt_cards` and return them."""
        if not 0 <= n <= self.size():
            raise ValueError(f"cannot deal {n} cards from a deck of {self.size()}")
        cards = self.deck[:n]
        self.deck = self.deck[n:]
        self.dealt_cards += cards
        return cards

    def draw_card(self) -> Card | None:
        """Take the top card, or None from an empty deck. Only `reset` brings it back."""
        return self.deck.pop(0) if self.deck else None

    def size(self) -> int:
        return len(self.deck)

    def __str__(self) -> str:
        return "\n".join(map(str, ["In Deck:", *self.deck, "Dealt Out:", *self.dealt_cards]))

    def __repr__(self) -> str:
        return f"Deck(deck={self.deck}, dealt_cards={self.dealt_cards})"
