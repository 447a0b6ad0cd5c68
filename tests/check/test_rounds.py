"""What the rounds check passes, and where it catches a wrong program."""

import pytest
from check.programs import ROUNDS, changed
from numpy.random import RandomState

from misreadings import MISREADINGS, player_wins
from webapp.check.rounds import SEEDS
from webapp.game import BlackJack

MATCH = (0, "All 3 decks match.\n")
OWN_DECK = '''
"""
>>> print(card(4, "Clubs"))
4 of Clubs
"""
import numpy as np

class card:
    def __init__(self, rank, suit):
        self.rank, self.suit = rank, suit

    def __gt__(self, other):
        return (self.suit, self.rank) > (other.suit, other.rank)

    def __repr__(self):
        letters = {1: "A", 11: "J", 12: "Q", 13: "K"}
        return letters.get(self.rank, str(self.rank)) + " of " + self.suit

class deck:
    def __init__(self):
        suits = ["Clubs", "Diamonds", "Hearts", "Spades"]
        self.deck = [card(rank, suit) for suit in suits for rank in range(1, 14)]

    def shuffle(self):
        self.deck = list(np.random.choice(self.deck, len(self.deck), replace=False))

    def deal_cards(self, n):
        return [self.deck.pop(0) for _ in range(n)]
'''
OUR_DECK = "from webapp.game import deck\n"
SCORE = '        print("The score is now {} to {}".format(*self.score))\n'
BLACKJACK = '            if not won and dealer == 21:\n                print("Dealer Blackjack!")\n'
STYLES = {
    "our own game": "from webapp.game import BlackJack",
    "the other spelling": changed(ROUNDS, "BlackJack", "Blackjack"),
    "its own cards": changed(ROUNDS, OUR_DECK, OWN_DECK),
    "plays as it is imported": ROUNDS + "BlackJack().play_rounds(3)\nprint('Done', end='')",
    "runs doctests": OWN_DECK + ROUNDS + "import doctest\ndoctest.testmod(verbose=True)",
    "asks only as a script": ROUNDS + "if __name__ == '__main__':\n    input('Rounds? ')",
    "the score after a refusal": changed(ROUNDS, 'PLAY")\n', f'PLAY")\n    {SCORE}'),
    "Blackjack before Bust": changed(
        changed(ROUNDS, BLACKJACK, ""),
        "            if player > 21:\n",
        "            won = won and player <= 21\n" + BLACKJACK + "            if player > 21:\n",
    ),
}


@pytest.mark.slow
@pytest.mark.parametrize("style", STYLES)
def test_a_right_program_passes(check, style):
    assert check("rounds", STYLES[style]) == MATCH


@pytest.mark.slow
@pytest.mark.parametrize("module", ["cards", "blackjack", "numbers"])
def test_the_deck_may_be_in_a_file_beside_it(check, tmp_path, module):
    (tmp_path / f"{module}.py").write_text(OWN_DECK)

    assert check("rounds", changed(ROUNDS, "webapp.game", module)) == MATCH


# Some text of the right program, what a wrong one has there, and the place reported.
FAULTS = {
    "no shuffle": ("self.deck.shuffle()", "pass", "in round 1, with seed 1343"),
    "talks at the start": ("shuffle()", "shuffle(); print('Hi')", "before round 1, with seed 1343"),
    "deals alternately": ("a, b, c, d =", "a, c, b, d =", "in round 1, with seed 1343"),
    "no check of the cards": ("4 * n >", "0 >", "after round 2, with seed 1343"),
    "refuses the last round": ("4 * n >", "4 * n >=", "in round 13, with seed 1343"),
    "player never busts": ("if player > 21", "if False", "in round 3, with seed 1343"),
    "dealer never busts": ("elif dealer > 21", "elif False", "in round 10, with seed 1343"),
    "no Blackjack": ("won and player == 21", "False", "in round 12, with seed 1343"),
    "no Dealer Blackjack": ("not won and dealer == 21", "False", "in round 3, with seed 1343"),
    "ties go to the dealer": ("b > d", "False", "in round 4, with seed 1343"),
    "ties ignore the rank": ("b > d", "b.suit > d.suit", "in round 2, with seed 130584"),
    "no score": (SCORE, "", "after round 2, with seed 1343"),
    "no tie": ("if player == dealer:", "if False:", "after round 12, with seed 1343"),
    "wrong leader": ('" if player > d', '" if player < d', "after round 2, with seed 1343"),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_wrong_program_is_caught_at_its_round(check, fault):
    old, new, place = FAULTS[fault]
    result = check("rounds", changed(ROUNDS, old, new))

    assert (result.status, result.lines[0]) == (1, f"game.py differs {place}.")


def test_the_link_deals_the_reported_deck(check, browser):
    result = check("rounds", changed(ROUNDS, "b > d", "b.suit > d.suit"))
    page = browser.open(result.lines[-1]).submit("#rounds-form", n=2)

    *cards, winner, _ = page.transcript[-4:]
    assert "\n    ".join(cards) + f"\n\nExpected this line:\n    {winner}\n" in result.text


def test_the_decks_ties_catch_every_misreading_and_no_round_has_both_bust():
    rounds = []
    for seed in SEEDS:
        game = BlackJack(RandomState(seed), lambda line: None)
        game.play_rounds(13)
        rounds += game.rounds
    ties = [(r.player.cards, r.dealer.cards, r.player_won) for r in rounds if r.second_card_decided]

    assert not any(played.player.bust and played.dealer.bust for played in rounds)
    assert [
        reading
        for reading in MISREADINGS
        if all(player_wins(reading, player, dealer) == won for player, dealer, won in ties)
    ] == []
