"""One hand of the classic game. Each step returns the lines that it prints."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from webapp.game import wording
from webapp.game.cards import Card, Deck
from webapp.game.player import LIMIT, Player, hand_total, values

DEALER_STANDS_ON = 17


class Move(StrEnum):
    HIT = "hit"
    STAND = "stand"

    @property
    def other(self) -> "Move":
        return Move.STAND if self is Move.HIT else Move.HIT


class Outcome(StrEnum):
    WIN = "win"
    DRAW = "draw"
    LOSS = "loss"

    @property
    def score(self) -> int:
        return (self is Outcome.WIN) - (self is Outcome.LOSS)


class OutOfTurn(Exception):
    """An answer to a question that is not being asked now."""


def dealer_must_draw(held: Sequence[int]) -> bool:
    """Tell whether a dealer with these card values takes another. All odds follow from this."""
    return hand_total(held) < DEALER_STANDS_ON


def outcome_of(player_total: int, dealer_total: int) -> Outcome:
    """Say how a hand with these final totals ends for the player."""
    if player_total > LIMIT:
        return Outcome.LOSS
    if dealer_total > LIMIT or player_total > dealer_total:
        return Outcome.WIN
    return Outcome.DRAW if player_total == dealer_total else Outcome.LOSS


def draw(player: Player, deck: Deck) -> None:
    (card,) = deck.deal_cards(1)
    player.hit_me(card)


def deal(player: Player, dealer: Player, deck: Deck) -> list[str]:
    for holder in (player, dealer):
        holder.reset_hand()
        draw(holder, deck)
        draw(holder, deck)
    return wording.hand_lines(dealer) + wording.hand_lines(player)


def hit(player: Player, deck: Deck) -> list[str]:
    draw(player, deck)
    return wording.hand_lines(player)


def dealer_turn(player: Player, dealer: Player, deck: Deck) -> list[str]:
    lines = []
    while not player.is_bust() and dealer_must_draw(values(dealer.get_hand())):
        lines += hit(dealer, deck)
    return lines


class Ending(NamedTuple):
    outcome: Outcome
    lines: list[str]


def settle(player: Player, dealer: Player) -> Ending:
    """Decide a finished hand, and update the player's streak."""
    outcome = outcome_of(player.get_hand_value(), dealer.get_hand_value())
    if outcome is Outcome.WIN:
        player.win()
        busts = [wording.busts(dealer)] if dealer.is_bust() else []
        return Ending(outcome, [*busts, wording.wins(player)])
    if outcome is Outcome.LOSS:
        player.lose()
        line = wording.busts(player) if player.is_bust() else wording.wins(dealer)
        return Ending(outcome, [line])
    return Ending(outcome, [wording.DRAW])


class Hand:
    """A hand replayed from the order of its deck and the moves so far."""

    def __init__(
        self, name: str, order: Sequence[Card], moves: Sequence[Move], streak: int = 0
    ) -> None:
        deck = Deck()
        deck.deck = list(order)
        self.player = Player(name, streak)
        self.dealer = Player(wording.DEALER)
        self.moves = moves
        self.ending: Ending | None = None
        self.transcript = deal(self.player, self.dealer, deck)
        self.new_cards = list(deck.dealt_cards)
        for move in moves:
            already_dealt = len(deck.dealt_cards)
            self._play(move, deck)
            self.new_cards = deck.dealt_cards[already_dealt:]

    @property
    def dealer_draws(self) -> int:
        return len(self.dealer.get_hand()) - 2

    @property
    def dealers_first_lines(self) -> list[str]:
        """The dealer's hand and total as they were dealt."""
        return self.transcript[:2]

    @property
    def is_on_21(self) -> bool:
        return self.player.get_hand_value() == LIMIT

    def _play(self, move: Move, deck: Deck) -> None:
        if self.ending:
            raise OutOfTurn
        self.transcript.append(wording.MOVE_PROMPT + move)
        if move is Move.HIT:
            self.transcript += hit(self.player, deck)
        if move is Move.STAND or self.player.is_bust():
            self.transcript += dealer_turn(self.player, self.dealer, deck)
            self.ending = settle(self.player, self.dealer)
            self.transcript += self.ending.lines
