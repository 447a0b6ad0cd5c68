"""The odds of one position, from the cards on the table alone."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from webapp.analysis.hands import Values, hand_table
from webapp.analysis.solver import TIE, solution
from webapp.game import Card
from webapp.game.classic import Move
from webapp.game.player import LIMIT, hand_total
from webapp.game.typed import InputError, distinct, parse_cards


class Chances(NamedTuple):
    win: float
    draw: float
    loss: float

    @property
    def worth(self) -> float:
        """Wins minus losses, for each hand played."""
        return self.win - self.loss


class Odds(NamedTuple):
    """The chances if you hit and then play best, and if you stand."""

    hit: Chances
    stand: Chances

    @property
    def margin(self) -> float:
        """How much more the better move is worth. Exactly 0 when they are equal."""
        margin = abs(self.hit.worth - self.stand.worth)
        return margin if margin > TIE else 0.0

    @property
    def best(self) -> Move:
        return Move.HIT if self.margin and self.hit.worth > self.stand.worth else Move.STAND


def values(cards: Iterable[Card]) -> Values:
    return tuple(sorted(card.get_value() for card in cards))


def player_cards(cards: str | Sequence[Card]) -> tuple[Card, ...]:
    held = parse_cards(cards) if isinstance(cards, str) else tuple(cards)
    if len(held) < 2:
        raise InputError(f"You hold at least two cards, not {len(held)}.")
    if (total := hand_total(values(held))) > LIMIT:
        raise InputError(f"That hand is bust at {total}, so there is no move to make.")
    return held


def dealer_cards(cards: str | Sequence[Card], player: Sequence[Card]) -> tuple[Card, ...]:
    held = parse_cards(cards) if isinstance(cards, str) else tuple(cards)
    if len(held) != 2:
        raise InputError(f"The dealer holds exactly two cards, not {len(held)}.")
    distinct([*player, *held])
    return held


def odds(player: str | Sequence[Card], dealer: str | Sequence[Card]) -> Odds:
    """Give the odds for cards such as "10S 6H" against "KD 7C".

    Raises ValueError for a bust, impossible or unreadable position.
    """
    held = player_cards(player)
    solved = solution(values(dealer_cards(dealer, held)))
    row = hand_table().row[values(held)]
    return Odds(Chances(*solved.hit[row].tolist()), Chances(*solved.stand[row].tolist()))
