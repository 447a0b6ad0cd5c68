"""The commands in docs/assignments.md, run as they are printed."""

import os
import re
import subprocess
import sys
from pathlib import Path

from samples import TIFFANY
from support import ROOT, posix_only

pytestmark = posix_only

PAGE = (ROOT / "docs" / "assignments.md").read_text(encoding="utf-8")
CHOSEN_DEAL, RECIPE = re.findall(r"```sh\n(.*?)```", PAGE, re.DOTALL)

STUDENT = """
from blackjack import Deck, Player

def ask(prompt, first, second):
    while (answer := input(prompt)) not in (first, second):
        print(f"ERROR: Only enter '{first}' or '{second}'")
    return answer == first

def show(who):
    cards = ", ".join(f"{card.get_rank()} of {card.get_suit()}" for card in who.get_hand())
    print(f"{who.get_name()}'s hand: {cards}")
    print("Total:", who.get_hand_value())

print("Welcome to Blackjack")
player, dealer, deck = Player(input("Enter your name: ")), Player("Dealer"), Deck()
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
    print("Bob busts!")
elif dealer.is_bust():
    print("Dealer busts!", "Bob wins!", sep="\\n")
else:
    print("Bob wins!" if lead > 0 else "Dealer wins!" if lead else "Draw")
ask("Would you like to play again (yes/no): ", "yes", "no")
"""


def shell(commands, folder):
    env = {**os.environ, "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    run = subprocess.run(
        ["sh", "-c", commands], cwd=folder, env=env, capture_output=True, text=True
    )
    assert run.stderr == ""
    return run.stdout


def test_the_chosen_deal_is_the_last_sample(tmp_path):
    assert TIFFANY in shell(CHOSEN_DEAL, tmp_path)


def test_the_recipe_is_silent_about_a_program_that_agrees(tmp_path):
    (tmp_path / "game.py").write_text(STUDENT)

    assert shell(RECIPE, tmp_path) == ""


def test_the_recipe_reports_a_program_that_deals_alternately(tmp_path):
    (tmp_path / "game.py").write_text(
        STUDENT.replace("player, player, dealer,", "player, dealer, player,")
    )

    assert "Seed 1 differs" in shell(RECIPE, tmp_path)
