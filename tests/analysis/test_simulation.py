import tracemalloc

import numpy as np
import pytest

from webapp.analysis import exact, odds, simulate
from webapp.analysis.hands import OUTCOMES
from webapp.analysis.simulation import CHUNK, MOST_CARDS, play, shuffled_decks
from webapp.analysis.thumb import move_by_rule
from webapp.game import Deck
from webapp.game.classic import Hand, Move
from webapp.game.notation import read_cards
from webapp.game.player import values

CARDS = Deck().deck


def real_game(order, strategy):
    moves = []
    while not (hand := Hand("Bob", order, moves)).ending:
        if strategy == "best":
            moves.append(odds(hand.player.get_hand(), hand.dealer.get_hand()).best)
        elif strategy == "rules":
            moves.append(
                move_by_rule(values(hand.player.get_hand()), values(hand.dealer.get_hand()))
            )
        else:
            hits = strategy != "stand" and hand.player.get_hand_value() < int(strategy)
            moves.append(Move.HIT if hits else Move.STAND)
    return OUTCOMES.index(hand.ending.outcome)


@pytest.mark.parametrize("strategy", ["best", "rules", "stand", "12", "17", "21"])
def test_the_same_decks_give_the_same_outcomes_as_the_real_game(strategy):
    decks = shuffled_decks(np.random.SFC64(1))[:, :1500]
    real = [real_game([CARDS[card] for card in deck], strategy) for deck in decks.T]

    assert play(decks, strategy).tolist() == real


def test_decks_of_the_lowest_cards_are_deep_enough():
    low = read_cards("AS AH AD AC 2S 2H 2D 2C 3S 3H 3D 3C 4S 4H 4D 4C")
    rng = np.random.RandomState(1)
    decks = np.array([rng.permutation([CARDS.index(card) for card in low]) for _ in range(500)])
    real = [real_game([CARDS[card] for card in deck], "21") for deck in decks]

    assert play(decks.T.astype(np.uint8), "21").tolist() == real


def test_a_deck_repeats_no_card_and_any_card_is_as_likely_at_any_depth():
    decks = shuffled_decks(np.random.SFC64(2))
    assert all(len(set(deck)) == MOST_CARDS for deck in decks.T.tolist())

    seen = np.array([np.bincount(row, minlength=52) for row in decks])
    chi_square = ((seen - CHUNK / 52) ** 2 / (CHUNK / 52)).sum(axis=1)
    assert chi_square.max() < 95  # With 51 degrees of freedom, 2 rows in 10,000 exceed this.


@pytest.mark.parametrize("strategy", ["best", "rules", "stand", 15])
def test_a_long_run_lands_near_the_exact_value(strategy):
    counts = simulate(strategy, 2_000_001, seed=3)

    assert counts.hands == 2_000_001
    assert [n / counts.hands for n in counts] == pytest.approx(exact(strategy), abs=0.0012)


def test_memory_does_not_grow_with_the_hands():
    def peak(hands):
        tracemalloc.start()
        simulate(17, hands)
        highest = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return highest

    assert peak(4 * CHUNK) * 1.2 > peak(100 * CHUNK)


@pytest.mark.parametrize(
    ("strategy", "hands", "cause"), [("22", 10, "not a strategy"), ("best", 0, "at least 1")]
)
def test_bad_arguments(strategy, hands, cause):
    with pytest.raises(ValueError, match=cause):
        simulate(strategy, hands)
