import subprocess
import sys
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from webapp.game import Deck, Player
from webapp.game.classic import Hand, Move, Outcome, OutOfTurn
from webapp.game.decks import Decks, card_order
from webapp.game.notation import read_cards, read_moves
from webapp.game.sitting import Sitting


def holding(cards):
    player = Player("Bob")
    for card in cards:
        player.hit_me(card)
    return player


@pytest.mark.parametrize(
    ("cards", "total"),
    [
        ("AS AH", 12),
        ("AS AH 10D", 12),
        ("AS AH AD 6C", 19),
        ("9S 2H AD 7C AS", 20),
        ("AS 5H 10D", 16),
        ("AS KH", 21),
        ("JS QH KD", 30),
    ],
)
def test_hand_values(cards, total):
    player = holding(read_cards(cards))

    assert (player.get_hand_value(), player.is_bust()) == (total, total > 21)


@given(st.lists(st.sampled_from(Deck().deck), unique=True, max_size=12))
def test_a_hand_is_worth_its_best_choice_of_ace_values(cards):
    choices = [(1, 11) if card.get_rank() == "Ace" else (card.get_value(),) for card in cards]
    totals = [sum(values) for values in product(*choices)]

    best = max((total for total in totals if total <= 21), default=min(totals))
    assert holding(cards).get_hand_value() == best


def test_a_players_streak_and_hand():
    player = holding(read_cards("AS"))
    player.win()
    player.win()
    player.get_hand().clear()
    assert (player.get_name(), player.get_score(), len(player.get_hand())) == ("Bob", 2, 1)

    player.lose()
    player.reset_hand()
    assert (player.get_score(), player.get_hand()) == (0, [])


@pytest.mark.parametrize(
    ("cards", "dealer_total", "lines", "streak"),
    [
        pytest.param("KS 9S AH 4H 7H 6H", 18, ["Bob wins!"], 4, id="A 4 7 is 12 and draws"),
        pytest.param("KS 8S AH 6H 4H", 17, ["Bob wins!"], 4, id="A 6 stands"),
        pytest.param("KS 2S KH 4H 9H", 23, ["Dealer busts!", "Bob wins!"], 4, id="14 draws on 12"),
        pytest.param("KS QS KH QH", 20, ["Draw"], 3, id="20 against 20"),
        pytest.param("AS KS 7H 7D 7C", 21, ["Draw"], 3, id="two-card 21 has no bonus"),
        pytest.param("KS 8S KH 9H", 19, ["Dealer wins!"], 0, id="dealer higher"),
    ],
)
def test_standing(cards, dealer_total, lines, streak):
    hand = Hand("Bob", read_cards(cards), [Move.STAND], streak=3)

    assert hand.dealer.get_hand_value() == dealer_total
    assert (hand.ending.lines, hand.player.get_score()) == (lines, streak)


def test_the_dealer_does_not_draw_after_a_bust():
    hand = Hand("Bob", read_cards("KS QS 2H 3H 5S"), [Move.HIT], streak=3)

    assert (hand.ending.lines, hand.player.get_score()) == (["Bob busts!"], 0)
    assert hand.dealer.get_hand_value() == 5


def test_no_move_follows_the_ending():
    with pytest.raises(OutOfTurn):
        Hand("Bob", read_cards("KS QS KH QH 5S"), read_moves("stand hit"))


def test_no_rule_looks_at_the_name():
    hand = Hand("Dealer", read_cards("KS QS KH 9H"), [Move.STAND])

    assert hand.ending.outcome is Outcome.WIN


@given(st.permutations(Deck().deck), st.integers(2, 22))
def test_any_hand_deals_from_the_top_and_no_card_twice(order, stop):
    moves = []
    while not (hand := Hand("Bob", order, moves)).ending:
        moves.append(Move.HIT if hand.player.get_hand_value() < stop else Move.STAND)
    mine, theirs = hand.player.get_hand(), hand.dealer.get_hand()

    assert mine[:2] + theirs[:2] + mine[2:] + theirs[2:] == order[: len(mine + theirs)]
    assert hand.player.is_bust() or hand.dealer.get_hand_value() >= 17
    assert len(theirs) == 2 or holding(theirs[:-1]).get_hand_value() < 17


def test_seeds_count_up_and_wrap():
    assert card_order(Decks(seed=5), 2) == card_order(Decks(seed=6), 1)
    assert card_order(Decks(seed=2**32 - 1), 2) == card_order(Decks(seed=0), 1)


def test_chosen_cards_move_to_the_top_of_the_first_deck_only():
    decks = Decks(seed=5, top=read_cards("4H AS"))

    assert card_order(decks, 1)[:4] == read_cards("4H AS 9H 7S")
    assert sorted(card_order(decks, 1)) == Deck().deck
    assert card_order(decks, 2) == card_order(Decks(seed=6), 1)


def test_an_ordinary_deck_depends_on_the_secret_the_game_and_the_hand():
    choices = product(["game", "other"], [b"key", b"other"], [1, 2])

    assert len({card_order(Decks(game, secret), hand) for game, secret, hand in choices}) == 8


def test_a_sitting_takes_only_the_answer_that_it_asked_for():
    sitting = Sitting("Bob", Decks(seed=5))

    with pytest.raises(OutOfTurn):
        sitting.after_again(True)
    with pytest.raises(OutOfTurn):
        sitting.after_move(Move.STAND).after_move(Move.HIT)


def test_the_rules_load_no_flask():
    code = "import sys, webapp.game, webapp.console; sys.exit('flask' in sys.modules)"

    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
