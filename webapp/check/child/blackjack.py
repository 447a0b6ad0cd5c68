"""The module that the classic handout gives out, with a deck that deals the check's hands."""

from functools import cache
from typing import ClassVar

from webapp import game
from webapp.check.child.terminal import Terminal
from webapp.check.dealing import arranged, order_shown
from webapp.check.dialogue import Ending, Note
from webapp.game import Player
from webapp.game.cards import FULL_DECK

__all__ = ["Card", "Deck", "Player"]


class Card(game.Card):
    def __repr__(self) -> str:
        return self.long_name


class Deck:
    """Whenever it was reset and shuffled, it deals the cards of the hand that is being played."""

    terminal: ClassVar[Terminal]
    decks: ClassVar[list[tuple[game.Card, ...]]]

    def __init__(self) -> None:
        self.reset()

    def reset(self) -> None:
        self._is_shuffled = False
        self._drawn = 0
        self._last_hand: int | None = None

    def shuffle(self) -> None:
        self._is_shuffled = True

    def draw_card(self) -> Card | None:
        typed = self.terminal.typed
        hand = typed.count("yes")
        cards = arranged(self.decks[hand], order()) if hand else list(self.decks[0])
        if typed[-1:] == ["no"]:
            cards.reverse()  # One more deal must not look like the last hand, shown again.
        elif not self._is_shuffled:
            self.terminal.stop(Ending.NOT_SHUFFLED)
        elif self._last_hand not in (None, hand):
            self.terminal.stop(Ending.NOT_RESET)
        if not self.size():
            return None
        card = cards[self._drawn]
        self.terminal.note(Note.DRAW, card.code)
        self._drawn += 1
        self._last_hand = hand
        return Card(card.rank, card.suit)

    def size(self) -> int:
        return len(FULL_DECK) - self._drawn


@cache
def order() -> str:
    return order_shown(Deck.decks[0], Deck.terminal.screen.text())
