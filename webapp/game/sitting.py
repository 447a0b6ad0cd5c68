"""One player's run of classic hands, as an immutable value that does not grow with play."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple, Self

from webapp.game.cards import Card
from webapp.game.classic import Hand, Move, Outcome, OutOfTurn
from webapp.game.decks import Decks, card_order

LINES_A_DRAW = 2  # The hand, and its total.


class Tally(NamedTuple):
    wins: int = 0
    draws: int = 0
    losses: int = 0
    streak: int = 0
    best_streak: int = 0

    @property
    def hands(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def score(self) -> int:
        return self.wins - self.losses

    def counting(self, outcome: Outcome, streak: int) -> "Tally":
        """Return this tally with one more hand."""
        return Tally(
            self.wins + (outcome is Outcome.WIN),
            self.draws + (outcome is Outcome.DRAW),
            self.losses + (outcome is Outcome.LOSS),
            streak,
            max(streak, self.best_streak),
        )


@dataclass(frozen=True)
class Sitting:
    """A player's game: its decks, and the moves of the present hand.

    `earlier` counts the hands before the present one; `paused` follows a "no".
    `coached` tells that this hand's odds were shown before it was over.
    """

    name: str
    decks: Decks
    moves: tuple[Move, ...] = ()
    earlier: Tally = field(default_factory=Tally)
    paused: bool = False
    coached: bool = False

    @property
    def hand_number(self) -> int:
        return self.earlier.hands + 1

    @property
    def deck(self) -> tuple[Card, ...]:
        return card_order(self.decks, self.hand_number)

    @property
    def has_chosen_cards(self) -> bool:
        return self.hand_number == 1 and bool(self.decks.top)

    @cached_property
    def hand(self) -> Hand:
        return Hand(self.name, self.deck, self.moves, self.earlier.streak)

    @property
    def closing_lines(self) -> int:
        """How many of the transcript's last lines tell the dealer's draws and the result."""
        hand = self.hand
        return LINES_A_DRAW * hand.dealer_draws + len(hand.ending.lines) if hand.ending else 0

    @property
    def tally(self) -> Tally:
        """All finished hands, the present one included once it is over."""
        if not self.hand.ending:
            return self.earlier
        return self.earlier.counting(self.hand.ending.outcome, self.hand.player.get_score())

    def with_coach(self, on: bool) -> Self:
        """Mark an unfinished hand as coached if the coach is on. Switching off unmarks nothing."""
        return replace(self, coached=True) if on and not self.hand.ending else self

    def after_move(self, move: Move) -> Self:
        if self.hand.ending:
            raise OutOfTurn
        return replace(self, moves=(*self.moves, move))

    def after_again(self, again: bool) -> "Sitting":
        """Deal the next hand, or pause."""
        if not self.hand.ending:
            raise OutOfTurn
        if again:  # Chosen cards were for hand 1. One is kept, so this stays a practice game.
            decks = replace(self.decks, top=self.decks.top[:1])
            return Sitting(self.name, decks, earlier=self.tally)
        return replace(self, paused=True)
