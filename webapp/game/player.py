"""A player of the classic game, and what a hand is worth there."""

from collections.abc import Iterable, Sequence

from webapp.game.cards import Card

LIMIT = 21
ACE_BONUS = 10


def values(cards: Iterable[Card]) -> tuple[int, ...]:
    """Return the cards' values in rising order, which is all that the rules and odds depend on."""
    return tuple(sorted([card.get_value() for card in cards]))


def hand_total(held: Sequence[int]) -> int:
    """Add up card values, with one ace as 11 if that fits. Two never do."""
    total = sum(held)
    return total + ACE_BONUS if 1 in held and total + ACE_BONUS <= LIMIT else total


def is_soft(held: Sequence[int]) -> bool:
    """Tell whether an ace counts 11 in this hand's total."""
    return hand_total(held) != sum(held)


class Player:
    """A name, a hand of cards and a score: the number of hands won in a row."""

    def __init__(self, name: str, score: int = 0) -> None:
        self._name = name
        self._score = score
        self.reset_hand()

    def get_name(self) -> str:
        return self._name

    def hit_me(self, card: Card) -> None:
        self._hand.append(card)

    def get_hand(self) -> list[Card]:
        """Return a copy of the hand."""
        return list(self._hand)

    def get_hand_value(self) -> int:
        return hand_total([card.get_value() for card in self._hand])

    def reset_hand(self) -> None:
        self._hand: list[Card] = []

    def is_bust(self) -> bool:
        return self.get_hand_value() > LIMIT

    def get_score(self) -> int:
        return self._score

    def win(self) -> None:
        self._score += 1

    def lose(self) -> None:
        self._score = 0
