import operator
from unittest import mock

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from webapp.game import Card, Deck, card, deck

SORTED = Deck().deck


def test_the_comparison_example():
    c1, c2 = card(4, "Clubs"), card(3, "Hearts")

    assert (str(c1), str(c2)) == ("4 of Clubs", "3 of Hearts")
    assert (c1 < c2, c1 > c2, c1 == c2) == (True, False, False)
    assert Card("K", "Clubs") < Card(2, "Spades")


@pytest.mark.parametrize("name", ["lt", "le", "eq", "ne", "ge", "gt"])
def test_every_comparison_follows_the_sorted_deck(name):
    compare = getattr(operator, name)

    for i, first in enumerate(SORTED):
        assert [compare(first, second) for second in SORTED] == [compare(i, j) for j in range(52)]


@pytest.mark.parametrize(
    ("rank", "short", "long", "value"),
    [(1, "A", "Ace", 1), (7, "7", "7", 7), (10, "10", "10", 10), ("Q", "Q", "Queen", 10)],
)
def test_getters(rank, short, long, value):
    made = Card(rank, "Spades")

    assert repr(made) == f"{short} of Spades"
    assert (made.get_rank(), made.get_suit(), made.get_value()) == (long, "Spades", value)


def test_cards_are_immutable_and_hashable():
    assert len({Card("A", "Clubs"), Card(1, "Clubs"), Card(np.int64(1), "Clubs")}) == 1
    with pytest.raises(AttributeError):
        Card(4, "Clubs").rank = 5


@pytest.mark.parametrize("rank", [0, 14, "14", "1", "ace", "a", True, 4.0, None, []])
def test_other_ranks_are_refused(rank):
    with pytest.raises(ValueError, match="a rank is"):
        Card(rank, "Clubs")


def test_other_suits_are_refused():
    with pytest.raises(ValueError, match="a suit is"):
        Card(4, "Cups")


def test_the_shuffle_example():
    cards = deck()
    np.random.seed(5)
    cards.shuffle()

    assert str(cards.deck[:5]) == (
        "[9 of Hearts, 4 of Hearts, 7 of Spades, 7 of Diamonds, 6 of Hearts]"
    )


def test_the_shuffle_example_after_dealing():
    cards = deck()
    cards.deal_cards(5)
    np.random.seed(5)
    cards.shuffle()

    assert str(cards.deck[:5]) == (
        "[A of Spades, 9 of Hearts, Q of Spades, Q of Diamonds, J of Hearts]"
    )
    assert cards.dealt_cards == []


def test_a_shuffle_calls_choice_once():
    with mock.patch("numpy.random.choice", wraps=np.random.choice) as choice:
        Deck().shuffle()

    assert choice.call_count == 1


def test_the_printout():
    cards = Deck()
    assert len(str(cards).splitlines()) == 54
    cards.deal_cards(1)

    lines = str(cards).splitlines()
    assert lines[:2] == ["In Deck:", "2 of Clubs"]
    assert lines[-3:] == ["K of Spades", "Dealt Out:", "A of Clubs"]


def test_the_repr_shows_the_cards_in_order():
    cards = Deck()
    cards.deck = cards.deck[-3:]
    cards.deal_cards(1)

    assert repr(cards) == "Deck(deck=[Q of Spades, K of Spades], dealt_cards=[J of Spades])"


@pytest.mark.parametrize("n", [-1, 53])
def test_an_impossible_deal_changes_nothing(n):
    cards = Deck()

    with pytest.raises(ValueError, match="cannot deal"):
        cards.deal_cards(n)
    assert (cards.deck, cards.dealt_cards) == (SORTED, [])


def test_only_reset_brings_drawn_cards_back():
    cards = Deck()
    assert [cards.draw_card() for _ in range(53)] == [*SORTED, None]
    cards.shuffle()
    assert cards.size() == 0

    cards.reset()
    assert cards.deck == SORTED


@given(st.integers(0, 2**32 - 1), st.lists(st.integers(0, 52), max_size=5))
def test_dealing_and_shuffling_keep_every_card(seed, deals):
    cards = Deck(np.random.RandomState(seed))
    for n in deals:
        cards.shuffle()
        top = cards.deck[:n]

        assert cards.deal_cards(n) == top == cards.dealt_cards
        assert sorted(cards.deck + cards.dealt_cards) == SORTED


def test_a_card_accepts_what_it_gives_out():
    assert [Card(each.get_rank(), each.get_suit()) for each in Deck().deck] == Deck().deck
