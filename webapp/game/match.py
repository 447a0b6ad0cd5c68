"""A game of rounds as an immutable value: its deck, and what has been asked of it."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple, Self

from webapp.game.decks import Decks
from webapp.game.rounds import BlackJack


class Last(StrEnum):
    PLAYED = "played"
    REFUSED = "refused"
    DECLARED = "declared"


class Replay(NamedTuple):
    game: BlackJack
    played: list[str]
    remark: list[str]  # What a closing refusal or declaration printed.


@dataclass(frozen=True)
class Match:
    """A game of rounds. `batches` holds the `n` of each `play_rounds`: 13 at the most."""

    decks: Decks
    batches: tuple[int, ...] = ()
    last: Last = Last.PLAYED

    def replay(self) -> Replay:
        """Play the game again from its deck, and collect what it prints."""
        lines: list[str] = []
        game = BlackJack(self.decks.rng(), lines.append)
        for n in self.batches:
            game.play_rounds(n)
        played = len(lines)
        if self.last is Last.DECLARED:
            game.declare_winner()
        elif self.last is Last.REFUSED:
            game.play_rounds(game.rounds_left + 1)
        return Replay(game, lines[:played], lines[played:])

    def after_rounds(self, n: int) -> Self:
        if n > self.replay().game.rounds_left:
            return replace(self, last=Last.REFUSED)
        return replace(self, batches=(*self.batches, n), last=Last.PLAYED)

    def after_declaring(self) -> Self:
        return replace(self, last=Last.DECLARED)
