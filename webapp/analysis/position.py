"""The odds of one position, from the cards on the table alone."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from webapp.analysis.hands import Values, hand_table
from webapp.analysis.solver import TIE, solution
from webapp.analysis.thumb import Rule, move_by_rule, rule_for
from webapp.game import Card
from webapp.game.classic import Move, Outcome
from webapp.game.player import LIMIT, hand_total, values
from webapp.game.typed import InputError
from webapp.game.typed_cards import TypedCard, fill_in_suits, parse_cards, typed_cards


class Chances(NamedTuple):
    win: float
    draw: float
    loss: float

    @property
    def worth(self) -> float:
        """Wins minus losses, for each hand played."""
        return self.win - self.loss

    @property
    def sure(self) -> Outcome | None:
        """The outcome that is certain, if one is."""
        return next((each for each, p in zip(Outcome, self, strict=True) if p > 1 - TIE), None)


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
        return Move.HIT if self.hit.worth - self.stand.worth > TIE else Move.STAND

    @property
    def better(self) -> Chances:
        return self.after(self.best)

    @property
    def worse(self) -> Chances:
        return self.after(self.best.other)

    @property
    def better_wins_less(self) -> bool:
        return self.better.win < self.worse.win - TIE

    def after(self, move: Move) -> Chances:
        return self.hit if move is Move.HIT else self.stand

    def cost_of(self, move: Move) -> float:
        """How far a move's average score lies below the better move's."""
        return 0.0 if move is self.best else self.margin


@dataclass(frozen=True)
class Position:
    """The cards on the table before a move. They must leave one to make: see `both_hands`."""

    player: tuple[Card, ...]
    dealer: tuple[Card, ...]
    odds: Odds = field(init=False)

    def __post_init__(self) -> None:
        # Not a `cached_property`: in Python 3.11, every player's thread would queue for its lock.
        object.__setattr__(self, "odds", odds_of_values(values(self.player), values(self.dealer)))

    @property
    def rule(self) -> Rule:
        return rule_for(values(self.player), values(self.dealer))

    @property
    def is_exception(self) -> bool:
        """Tell whether the rule's move is the worse one here."""
        return bool(self.odds.cost_of(move_by_rule(values(self.player), values(self.dealer))))


def as_typed(cards: str | Sequence[Card]) -> Sequence[TypedCard]:
    return typed_cards(cards) if isinstance(cards, str) else list(cards)


def player_cards(cards: str) -> tuple[Card, ...]:
    """Read a player's hand on its own."""
    return require_playable(parse_cards(cards))


def dealer_cards(cards: str) -> tuple[Card, ...]:
    """Read a dealer's hand on its own."""
    return require_pair(parse_cards(cards))


def both_hands(
    player: str | Sequence[Card], dealer: str | Sequence[Card]
) -> tuple[tuple[Card, ...], tuple[Card, ...]]:
    """Read the hands together, so that a bare rank in one takes no card that the other names."""
    held = as_typed(player)
    cards = fill_in_suits([*held, *as_typed(dealer)])
    return require_playable(cards[: len(held)]), require_pair(cards[len(held) :])


def require_playable(held: tuple[Card, ...]) -> tuple[Card, ...]:
    """Return a player's cards, if they leave a move to make."""
    if len(held) < 2:
        raise InputError(f"You hold at least two cards, not {len(held)}.")
    if (total := hand_total(values(held))) > LIMIT:
        raise InputError(f"That hand is bust at {total}, so there is no move to make.")
    return held


def require_pair(held: tuple[Card, ...]) -> tuple[Card, ...]:
    if len(held) != 2:
        raise InputError(f"The dealer holds exactly two cards, not {len(held)}.")
    return held


def odds(player: str | Sequence[Card], dealer: str | Sequence[Card]) -> Odds:
    """Give the odds for cards such as "10S 6H" against "KD 7C", or "10 6" against "K 7".

    Raises ValueError for a bust, impossible or unreadable position.
    """
    return Position(*both_hands(player, dealer)).odds


def odds_of_values(player: Values, dealer: Values) -> Odds:
    """Look up a position that is known to be possible."""
    solved = solution(dealer)
    row = hand_table().row[player]
    return Odds(Chances(*solved.hit[row].tolist()), Chances(*solved.stand[row].tolist()))
