"""What the rounds check passes, and where it catches a wrong program."""

import pytest
from check.programs import CARD, CLASSIC, DECK, OUR_DECK, ROUNDS, SPELLED_OUT, WHOLE, changed
from numpy.random import RandomState

from misreadings import MISREADINGS, player_wins
from webapp.check.rounds import SEEDS
from webapp.game import BlackJack

NOT_CHECKED = "Not checked: print(deck), and whether shuffle calls choice."
MATCH = (0, f"Card, Deck and BlackJack match. {NOT_CHECKED}\n")
DOCTESTS = '''"""\n>>> print(card(4, "Clubs"))\n4 of Clubs\n"""'''
SCORE = '        print("The score is now {} to {}".format(*self.score))\n'
BLACKJACK = '            if not won and dealer == 21:\n                print("Dealer Blackjack!")\n'
STYLES = {
    "our own game": "from webapp.game import BlackJack, Card, Deck",
    "ranks as numbers": WHOLE,
    "ranks as letters": SPELLED_OUT,
    "aces as numbers": changed(
        changed(SPELLED_OUT, '"A": 1', "1: 1"),
        "str(self.rank) +",
        'str({1: "A"}.get(self.rank, self.rank)) +',
    ),
    "ranks as words": changed(
        changed(
            changed(SPELLED_OUT, '"A"', '"Ace"'),
            '"J": 11, "Q": 12, "K"',
            '"Jack": 11, "Queen": 12, "King"',
        ),
        "str(self.rank) +",
        "str(self.rank)[: 2 if self.rank == 10 else 1] +",
    ),
    "plays as it is imported": WHOLE + "BlackJack().play_rounds(3)\nprint('Done', end='')",
    "runs doctests": DOCTESTS + WHOLE + "import doctest\ndoctest.testmod(verbose=True)",
    "asks only as a script": WHOLE + "if __name__ == '__main__':\n    input('Rounds? ')",
    "saves itself": changed(WHOLE, SCORE, f"{SCORE}        import pickle; pickle.dumps(self)\n"),
    "the score after a refusal": changed(WHOLE, 'PLAY")\n', f'PLAY")\n    {SCORE}'),
    "Blackjack before Bust": changed(
        changed(WHOLE, BLACKJACK, ""),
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
    (tmp_path / f"{module}.py").write_text(CARD + DECK)

    assert check("rounds", changed(ROUNDS, OUR_DECK, f"from {module} import *\n")) == MATCH


@pytest.mark.parametrize(
    ("source", "line"),
    [
        (CARD, "Card matches. Not found, and so not checked: Deck and BlackJack.\n"),
        (CARD + DECK, "Card and Deck match. Not found, and so not checked: BlackJack. Not"),
    ],
)
def test_a_file_is_checked_for_the_classes_that_it_has(check, source, line):
    result = check("rounds", source)

    assert (result.status, result.text.startswith(line)) == (0, True)


CLASS_FAULTS = {
    "prints 11": ('11: "J", ', "", "in Card, when printing"),
    "king meets ace": ("* 13", "* 12", "in Card, when comparing"),
    "equal cards differ": (
        "self.place() == other.place()",
        "self is other",
        "in Card, when comparing",
    ),
    "prints a comparison": (
        "return self.place() < other.place()",
        "print(self.place() < other.place())",
        "in Card, when comparing",
    ),
    "prints the dealt cards": ("return cards", "print(cards)", "in Deck, after deal_cards"),
    "sorted by rank": (
        "for suit in SUITS for rank in range(1, 14)",
        "for rank in range(1, 14) for suit in SUITS",
        "in Deck, when it is new",
    ),
    "forgets the deal before": (".extend(cards)", " = cards", "in Deck, after deal_cards"),
    "loses two cards": ("+= self.dealt_cards", "+= self.dealt_cards[2:]", "in Deck, after shuffle"),
    "returns the score": (
        SCORE,
        f"{SCORE}        return self.score\n",
        "after round 2, with seed 1343",
    ),
    "no Blackjack in a tie": (
        "won and player == 21",
        "won and player == 21 != dealer",
        "with seed 137",
    ),
    "nor for the dealer": (
        "not won and dealer == 21",
        "not won and dealer == 21 != player",
        "with seed 3726",
    ),
}


@pytest.mark.parametrize("fault", CLASS_FAULTS)
def test_a_fault_is_reported_in_its_own_class(check, fault):
    old, new, place = CLASS_FAULTS[fault]
    result = check("rounds", changed(WHOLE, old, new))

    assert (result.status, result.lines[0].endswith(f"{place}.")) == (1, True)
    assert ("http" in result.text) == ("seed" in place)


@pytest.mark.parametrize(
    ("game", "source", "other"), [("rounds", CLASSIC, "classic"), ("classic", WHOLE, "rounds")]
)
def test_a_program_for_the_other_handout_is_pointed_there(check, game, source, other):
    result = check(game, source)

    assert (result.status, result.text.endswith(f"blackjack check {other}\n")) == (2, True)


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
