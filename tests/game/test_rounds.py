import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from samples import ROUNDS
from webapp.game import BlackJack


def seeded(seed):
    lines = []
    return BlackJack(np.random.RandomState(seed), lines.append), lines


@pytest.mark.parametrize("seed", ROUNDS)
def test_the_sample_runs(seed, capsys):
    np.random.seed(seed)
    game = BlackJack()
    game.play_rounds(2)
    game.declare_winner()

    assert capsys.readouterr().out == ROUNDS[seed]


@pytest.mark.parametrize(
    ("seed", "ending"),
    [
        (340, ["Player Bust!", "Dealer Bust!", "Dealer won the round"]),
        (143, ["Player Bust!", "Dealer Blackjack!", "Dealer won the round"]),
        (352, ["Dealer Bust!", "Blackjack!", "Player won the round"]),
    ],
)
def test_corners(seed, ending):
    game, lines = seeded(seed)
    game.play_rounds()

    assert lines[2:-1] == ending


def test_a_tie_at_21_goes_to_the_higher_second_card():
    game, lines = seeded(1081)
    game.play_rounds()

    assert lines[:-1] == [
        "Player's cards: 9 of Hearts and Q of Diamonds",
        "Dealer's cards: J of Clubs and 10 of Clubs",
        "Blackjack!",
        "Player won the round",
    ]


def test_too_many_rounds_play_nothing():
    game, lines = seeded(5)
    game.play_rounds(14)

    assert (lines, game.deck.size()) == (["NOT ENOUGH CARDS TO PLAY"], 52)


def test_fewer_than_one_round_is_an_error():
    with pytest.raises(ValueError, match="at least 1"):
        BlackJack().play_rounds(0)


@given(st.integers(0, 2**32 - 1))
def test_thirteen_rounds_use_the_deck_and_the_score_adds_up(seed):
    game, lines = seeded(seed)
    game.play_rounds(13)
    game.declare_winner()

    won = lines.count("Player won the round")
    assert lines.count("Dealer won the round") == 13 - won
    assert lines[-2:] == [
        f"The score is {won} to {13 - won}",
        "Player Wins!" if won > 6 else "Dealer Wins!",
    ]
    assert (game.deck.size(), len(set(game.deck.dealt_cards))) == (0, 52)
