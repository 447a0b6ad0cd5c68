"""The commands in docs/assignments.md, run as they are printed."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from misreadings import MISREADINGS, player_wins
from samples import TIFFANY
from support import ROOT, posix_only
from webapp.game.typed_cards import parse_cards

pytestmark = [posix_only, pytest.mark.slow]

PAGE = (ROOT / "docs" / "assignments.md").read_text(encoding="utf-8")
CHOSEN_DEAL, CLASSIC_RECIPE, SHORTER_RECIPE, ROUNDS_RECIPE = re.findall(
    r"```sh\n(.*?)```", PAGE, re.DOTALL
)

CLASSIC = """
from blackjack import Deck, Player

def ask(prompt, first, second):
    while (answer := input(prompt)) not in (first, second):
        print(f"ERROR: Only enter '{first}' or '{second}'")
    return answer == first

def show(who):
    cards = ", ".join(f"{card.get_rank()} of {card.get_suit()}" for card in who.get_hand())
    print(f"{who.get_name()}'s hand: {cards}")
    print("Total:", who.get_hand_value())

def play_game():
    player.reset_hand(); dealer.reset_hand()
    deck.reset()
    deck.shuffle()
    for who in (player, player, dealer, dealer):
        who.hit_me(deck.draw_card())
    show(dealer)
    show(player)
    while not player.is_bust() and ask("hit or stand? ", "hit", "stand"):
        player.hit_me(deck.draw_card())
        show(player)
    while not player.is_bust() and dealer.get_hand_value() < 17:
        dealer.hit_me(deck.draw_card())
        show(dealer)
    lead = player.get_hand_value() - dealer.get_hand_value()
    if player.is_bust():
        print(name, "busts!")
    elif dealer.is_bust():
        print("Dealer busts!")
        print(name, "wins!")
    elif lead > 0:
        print(name, "wins!")
    elif lead < 0:
        print("Dealer wins!")
    else:
        print("Draw")

print("Welcome to Blackjack")
while " " in (name := input("Enter your name: ")):
    print("ERROR Must only be 1 word")
player, dealer, deck = Player(name), Player("Dealer"), Deck()
deck.shuffle()  # Needless, but not wrong.
play_game()
while ask("Would you like to play again (yes/no): ", "yes", "no"):
    play_game()
"""
ALTERNATELY = ("player, player, dealer, dealer", "player, dealer, player, dealer")
SOFT_17 = "sum(card.get_value() for card in dealer.get_hand()) == 7"
# Each fault is some text of the right program, and what a wrong one has in its place.
CLASSIC_FAULTS = {
    "no name check": ('while " " in', 'while "?" in'),
    "no check of hit or stand": (
        'ask("hit or stand? ", "hit", "stand")',
        'input("hit or stand? ") == "hit"',
    ),
    "no check of yes or no": (
        'ask("Would you like to play again (yes/no): ", "yes", "no")',
        'input("Would you like to play again (yes/no): ") == "yes"',
    ),
    "asks again only once": ("while (answer", "if (answer"),
    "no second hand": ("while ask(", "if not ask("),
    "hands not reset": ("player.reset_hand(); dealer.reset_hand()", "pass"),
    "deck not reset": ("deck.reset()", "pass"),
    "deck not shuffled again": ("    deck.shuffle()\n", ""),
    "player never busts": ("if player.is_bust()", "if False"),
    "dealer never busts": ("elif dealer.is_bust()", "elif False"),
    "player never higher": ("lead > 0", "False"),
    "dealer never higher": ("lead < 0", "False"),
    "no draw": ("lead < 0", "lead <= 0"),
    "dealer stands on 16": ("< 17", "< 16"),
    "dealer hits hard 17": ("< 17", f"< (17 if {SOFT_17} else 18)"),
    "dealer hits soft 17": ("< 17", f"< (18 if {SOFT_17} else 17)"),
    "deals alternately, without the switch": ALTERNATELY,
}

ROUNDS = """
from webapp.game import deck

class BlackJack:
    def __init__(self):
        self.deck, self.score = deck(), [0, 0]
        self.deck.shuffle()

    def play_rounds(self, n=1):
        if 4 * n > len(self.deck.deck):
            print("NOT ENOUGH CARDS TO PLAY")
            return
        for _ in range(n):
            a, b, c, d = self.deck.deal_cards(4)
            print(f"Player's cards: {a} and {b}")
            print(f"Dealer's cards: {c} and {d}")
            player, dealer = a.rank + b.rank, c.rank + d.rank
            won = b > d if player == dealer else player > dealer
            if player > 21:
                won = False
                print("Player Bust!")
            elif dealer > 21:
                won = True
                print("Dealer Bust!")
            if won and player == 21:
                print("Blackjack!")
            if not won and dealer == 21:
                print("Dealer Blackjack!")
            print("Player" if won else "Dealer", "won the round")
            self.score[not won] += 1
        print("The score is now {} to {}".format(*self.score))

    def declare_winner(self):
        player, dealer = self.score
        print(f"The score is {player} to {dealer}")
        if player == dealer:
            print("It's a Tie!")
        else:
            print("Player Wins!" if player > dealer else "Dealer Wins!")
"""
ROUNDS_FAULTS = {
    "no check of the cards left": ("4 * n > len(self.deck.deck)", "False"),
    "refuses the last round": ("4 * n >", "4 * n >="),
    "player never busts": ("if player > 21", "if False"),
    "dealer never busts": ("elif dealer > 21", "elif False"),
    "no Blackjack": ("won and player == 21", "False"),
    "no Dealer Blackjack": ("not won and dealer == 21", "False"),
    "equal totals go to the dealer": ("b > d", "False"),
    "equal totals go to the player": ("b > d", "True"),
    "equal totals ignore the suit": ("b > d", "b.rank > d.rank"),
    "equal totals ignore the rank": ("b > d", "b.suit > d.suit"),
    "equal suits go to the player": ("b > d", "b.suit >= d.suit"),
    "no tie": ("if player == dealer:", "if False:"),
    "the leader is swapped": ('" if player > dealer', '" if player < dealer'),
}


def shell(commands, folder):
    env = {**os.environ, "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    return subprocess.run(
        ["sh", "-c", commands], cwd=folder, env=env, capture_output=True, text=True, timeout=60
    )


def changed(text, old, new):
    assert text.count(old) == 1
    return text.replace(old, new)


def is_silent(run):
    return (run.returncode, run.stdout, run.stderr) == (0, "", "")


def finds_a_fault(run):
    """Tell whether `diff` reports a change after the first line, which shows that it started."""
    return bool(re.match(r"--- .*\n\+\+\+ .*\n@@ .*\n ", run.stdout))


def test_the_chosen_deal_is_the_last_sample(tmp_path):
    assert TIFFANY in shell(CHOSEN_DEAL, tmp_path).stdout


RESET = "    deck.reset()\n    deck.shuffle()\n"
DEALERS_TURN = "    while not player.is_bust() and dealer"
SHUFFLING = {
    "before each hand": CLASSIC,
    "after each hand": changed(changed(CLASSIC, RESET, ""), '"Draw")\n', f'"Draw")\n{RESET}'),
    "in mid-hand too": changed(CLASSIC, DEALERS_TURN, f"    deck.shuffle()\n{DEALERS_TURN}"),
}


@pytest.mark.parametrize("when", SHUFFLING)
def test_a_right_classic_program_passes_whenever_it_shuffles(tmp_path, when):
    (tmp_path / "game.py").write_text(SHUFFLING[when])

    assert is_silent(shell(CLASSIC_RECIPE, tmp_path))


def test_one_that_stops_before_the_dealers_turn_passes_the_shorter_check(tmp_path):
    stop = "    if not player.is_bust():\n        return\n"
    (tmp_path / "game.py").write_text(changed(CLASSIC, DEALERS_TURN, stop + DEALERS_TURN))
    difference = shell(CLASSIC_RECIPE, tmp_path)
    assert re.search(r"^ Dealer's hand.*?^-", difference.stdout, re.M | re.S)

    assert is_silent(shell(CLASSIC_RECIPE.splitlines()[0] + "\n" + SHORTER_RECIPE, tmp_path))


def test_one_that_deals_alternately_passes_with_the_switch(tmp_path):
    (tmp_path / "game.py").write_text(changed(CLASSIC, *ALTERNATELY))

    assert is_silent(shell(changed(CLASSIC_RECIPE, "ORDER=PPDD", "ORDER=PDPD"), tmp_path))


@pytest.mark.parametrize("fault", CLASSIC_FAULTS)
def test_a_wrong_classic_program_is_caught(tmp_path, fault):
    (tmp_path / "game.py").write_text(changed(CLASSIC, *CLASSIC_FAULTS[fault]))

    assert finds_a_fault(shell(CLASSIC_RECIPE, tmp_path))


def test_one_that_prints_its_cards_with_str_passes(tmp_path):
    spelled = 'f"{card.get_rank()} of {card.get_suit()}"'
    (tmp_path / "game.py").write_text(changed(CLASSIC, spelled, "str(card)"))

    assert is_silent(shell(CLASSIC_RECIPE, tmp_path))


@pytest.mark.parametrize("body", ["pass", "print('Again')"])
@pytest.mark.parametrize(
    ("file", "program", "before", "recipe"),
    [
        ("game.py", CLASSIC, "    show(dealer)\n    show(player)", CLASSIC_RECIPE),
        ("rounds.py", ROUNDS, "    def declare_winner", ROUNDS_RECIPE),
    ],
    ids=["classic", "rounds"],
)
def test_a_program_that_loops_is_stopped(tmp_path, file, program, before, recipe, body):
    (tmp_path / file).write_text(changed(program, before, f"    while True: {body}\n{before}"))
    run = shell(recipe, tmp_path)

    assert run.stderr == "Stopped after 10 seconds: the program may be in a loop.\n"
    assert 0 < len(run.stdout.splitlines()) < 1000


@pytest.mark.parametrize("name", ["BlackJack", "Blackjack"])
def test_a_right_rounds_program_passes(tmp_path, name):
    (tmp_path / "rounds.py").write_text(changed(ROUNDS, "BlackJack", name))

    assert is_silent(shell(ROUNDS_RECIPE, tmp_path))


@pytest.mark.parametrize("fault", ROUNDS_FAULTS)
def test_a_wrong_rounds_program_is_caught(tmp_path, fault):
    (tmp_path / "rounds.py").write_text(changed(ROUNDS, *ROUNDS_FAULTS[fault]))

    assert finds_a_fault(shell(ROUNDS_RECIPE, tmp_path))


def test_the_decks_ties_catch_every_misreading_and_no_round_has_both_bust(tmp_path):
    (tmp_path / "rounds.py").write_text(ROUNDS)
    shell(ROUNDS_RECIPE, tmp_path)
    printed = (tmp_path / "ours.txt").read_text()
    ties = []
    for *pairs, winner in re.findall(r"cards: (.*)\n.*cards: (.*)\n(?:.*!\n)*(\w+) won", printed):
        player, dealer = (parse_cards(pair.replace(" and", ",")) for pair in pairs)
        if sum(card.rank for card in player) == sum(card.rank for card in dealer):
            ties.append((player, dealer, winner == "Player"))

    assert "Player Bust!\nDealer Bust!" not in printed
    assert [
        reading
        for reading in MISREADINGS
        if all(player_wins(reading, player, dealer) == won for player, dealer, won in ties)
    ] == []
