"""The rounds game, with its exact lines: two cards each, and the higher total wins."""

from collections.abc import Callable
from dataclasses import dataclass

from numpy.random import RandomState

from webapp.game.cards import Card, Deck
from webapp.game.player import LIMIT

CARDS_A_ROUND = 4
NOT_ENOUGH_CARDS = "NOT ENOUGH CARDS TO PLAY"


@dataclass(frozen=True)
class Pair:
    """One side's cards. They count by rank: an ace is 1, a king 13."""

    first: Card
    second: Card

    @property
    def cards(self) -> tuple[Card, Card]:
        return self.first, self.second

    @property
    def total(self) -> int:
        return self.first.rank + self.second.rank

    @property
    def bust(self) -> bool:
        return self.total > LIMIT

    def __str__(self) -> str:
        return f"{self.first} and {self.second}"


@dataclass(frozen=True)
class Round:
    player: Pair
    dealer: Pair

    @property
    def player_won(self) -> bool:
        player, dealer = self.player, self.dealer
        if player.bust or dealer.bust:
            return not player.bust
        return (player.total, player.second) > (dealer.total, dealer.second)

    @property
    def second_card_decided(self) -> bool:
        return self.player.total == self.dealer.total and not self.player.bust

    def card_lines(self) -> list[str]:
        return [f"Player's cards: {self.player}", f"Dealer's cards: {self.dealer}"]

    def result_lines(self) -> list[str]:
        sides = {"Player": self.player, "Dealer": self.dealer}
        winner = "Player" if self.player_won else "Dealer"
        lines = [f"{side} Bust!" for side, pair in sides.items() if pair.bust]
        if sides[winner].total == LIMIT:
            lines.append("Blackjack!" if self.player_won else "Dealer Blackjack!")
        return [*lines, f"{winner} won the round"]


class BlackJack:
    """A game of rounds from one deck, shuffled once. Each printed line goes to `output`."""

    def __init__(
        self, rng: RandomState | None = None, output: Callable[[str], object] = print
    ) -> None:
        self.deck = Deck(rng)
        self.deck.shuffle()
        self.rounds: list[Round] = []
        self._output = output

    @property
    def player_score(self) -> int:
        return sum(played.player_won for played in self.rounds)

    @property
    def dealer_score(self) -> int:
        return len(self.rounds) - self.player_score

    @property
    def rounds_left(self) -> int:
        return self.deck.size() // CARDS_A_ROUND

    def play_rounds(self, n: int = 1) -> None:
        """Play all `n` rounds, or none if the cards would run out."""
        if n < 1:
            raise ValueError(f"the number of rounds must be at least 1, not {n}")
        if n > self.rounds_left:
            self._output(NOT_ENOUGH_CARDS)
            return
        for _ in range(n):
            played = Round(Pair(*self.deck.deal_cards(2)), Pair(*self.deck.deal_cards(2)))
            self.rounds.append(played)
            for line in played.card_lines() + played.result_lines():
                self._output(line)
        self._output(f"The score is now {self.player_score} to {self.dealer_score}")

    def declare_winner(self) -> None:
        """Print the score and who leads. The game can go on afterwards."""
        self._output(f"The score is {self.player_score} to {self.dealer_score}")
        if self.player_score == self.dealer_score:
            self._output("It's a Tie!")
        else:
            leader = "Player" if self.player_score > self.dealer_score else "Dealer"
            self._output(f"{leader} Wins!")
