"""The module that the classic handout gives out, with a deck that deals the check's hands."""

from typing import ClassVar

from webapp import game
from webapp.check.child.terminal import Terminal
from webapp.check.classic import stacked
from webapp.check.dialogue import Ending
from webapp.game import Player
from webapp.game.cards import FULL_DECK

__all__ = ["Card", "Deck", "Player"]


class Card(game.Card):
    def __repr__(self) -> str:
        return self.long_name


class Deck:
    """Whenever it was reset and shuffled, it deals the cards of the hand that is being played."""

    terminal: ClassVar[Terminal]
    order: ClassVar[str]

    def __init__(self) -> None:
        self.reset()

    def reset(self) -> None:
        self._is_shuffled = False
        self._drawn = 0
        self._last_hand: int | None = None

    def shuffle(self) -> None:
        self._is_shuffled = True

    def draw_card(self) -> Card | None:
        hand = 1 + self.terminal.typed.count("yes")
        if len(self.terminal.typed) < len(self.terminal.answers):  # After the last, all is free.
            if not self._is_shuffled:
                self.terminal.stop(Ending.NOT_SHUFFLED)
            if self._last_hand not in (None, hand):
                self.terminal.stop(Ending.NOT_RESET)
        if not self.size():
            return None
        card = stacked(hand, self.order)[self._drawn]
        self._drawn += 1
        self._last_hand = hand
        return Card(card.rank, card.suit)

    def size(self) -> int:
        return len(FULL_DECK) - self._drawn
