"""What the classic check passes, and where it catches a wrong program."""

import io

import pytest
from check.programs import BEGINNER, CLASSIC, changed

from webapp import cli
from webapp.check import classic
from webapp.check.dialogue import Kind

MATCH = (0, "All 5 hands match.\n")
DEALING = "player, player, dealer, dealer"
RESET = "    deck.reset()\n    deck.shuffle()\n"
DEALERS_TURN = "    while not player.is_bust() and dealer"
PROMPT_BY_STREAMS = """
import io, sys
sys.stdout = io.TextIOWrapper(sys.stdout.buffer, encoding="utf-8", newline="\\r\\n")
def input(prompt):
    sys.stdout.write(prompt)
    return sys.stdin.readline().strip()
"""
STYLES = {
    "as ours": CLASSIC,
    "dealer's two first": changed(CLASSIC, DEALING, "dealer, dealer, player, player"),
    "alternately": changed(CLASSIC, DEALING, "player, dealer, player, dealer"),
    "shuffles after each hand": changed(
        changed(CLASSIC, RESET, ""), '"Draw")\n', f'"Draw")\n{RESET}'
    ),
    "shuffles in mid-hand": changed(CLASSIC, DEALERS_TURN, f"    deck.shuffle()\n{DEALERS_TURN}"),
    "imports all, says goodbye": changed(CLASSIC, "Deck, Player\n", "*\n") + "print('Bye', end='')",
    "uses the streams": PROMPT_BY_STREAMS + CLASSIC,
}


@pytest.mark.slow
@pytest.mark.parametrize("style", STYLES)
def test_a_right_program_passes_even_the_strict_check(check, style):
    assert check("classic", STYLES[style], "--strict") == MATCH


def test_what_follows_the_players_turn_is_free_unless_strict(check):
    assert check("classic", BEGINNER) == MATCH

    strict = check("classic", BEGINNER, "--strict")
    assert strict.status == 1
    assert "Your program printed this line:\n    Better luck next time ♠\n" in strict.text


def test_free_text_need_not_end_its_line(check):
    assert check("classic", changed(CLASSIC, '"Draw")', '"A draw. ", end="")')) == MATCH


NAME, FIRST, SECOND = "before the first hand", "in hand 1 of 5", "in hand 2 of 5"
DEALER_1, DEALER_2 = "Dealer's hand: 5 of Clubs, 8 of Clubs", "Dealer's hand: 4 of Hearts, 7 of"
# Some text of the right program, what a wrong one has there, and the place and line reported.
FAULTS = {
    "1: welcome": ("to Blackjack", "to BlackJack", NAME, "Welcome to Blackjack"),
    "2: no name check": ('while " " in', 'while "?" in', NAME, "ERROR Must only be 1 word"),
    "3: no spaces between cards": ('", ".join', '",".join', FIRST, DEALER_1),
    "4: one card each": (DEALING, "player, dealer", FIRST, DEALER_1),
    "5: no check of yes or no": (
        'ask("Would you like to play again (yes/no): ", "yes", "no")',
        'input("Would you like to play again (yes/no): ") == "yes"',
        FIRST,
        "ERROR: Only enter 'yes' or 'no'",
    ),
    "5: no second hand": ("while ask(", "if not ask(", SECOND, DEALER_2),
    "5: hands not reset": ("player.reset_hand(); dealer.reset_hand()", "pass", SECOND, DEALER_2),
    "6: no check of hit or stand": (
        'ask("hit or stand? ", "hit", "stand")',
        'input("hit or stand? ") == "hit"',
        FIRST,
        "ERROR: Only enter 'hit' or 'stand'",
    ),
    "6: asks again only once": ("while (answer", "if (answer", FIRST, "hit or stand?·"),
    "6: no bust": ("if player.is_bust()", "if False", FIRST, "Bob busts!"),
    "6: not asked on 21": (
        "not player.is_bust() and ask",
        "player.get_hand_value() < 21 and ask",
        "in hand 4 of 5",
        "hit or stand?·",
    ),
}


@pytest.mark.parametrize("stage", FAULTS)
def test_a_wrong_program_is_caught_at_its_stage(check, stage):
    old, new, place, expected = FAULTS[stage]
    result = check("classic", changed(CLASSIC, old, new))

    assert (result.status, result.lines[0]) == (1, f"game.py differs {place}.")
    assert result.text.partition("\nExpected this")[2].splitlines()[1].startswith(f"    {expected}")


@pytest.mark.parametrize(
    ("source", "place", "state"),
    [
        (CLASSIC.replace("deck.shuffle()", "pass"), FIRST, "shuffled"),
        (changed(CLASSIC, RESET, "    deck.shuffle()\n    deck.reset()\n"), FIRST, "shuffled"),
        (changed(CLASSIC, "deck.reset()", "pass"), SECOND, "reset for this hand"),
    ],
    ids=["never shuffled", "reset after the shuffle", "never reset"],
)
def test_each_hand_needs_a_deck_that_was_reset_and_shuffled(check, source, place, state):
    result = check("classic", source)

    assert (result.status, result.lines[0]) == (1, f"The check of game.py stopped {place}.")
    assert f"Your program drew a card from a deck that was not {state}:" in result.lines
    assert "        who.hit_me(deck.draw_card())" in result.lines


SOFT_17 = "sum(card.get_value() for card in dealer.get_hand()) == 7"
DEALER_FAULTS = {
    "dealer never busts": ("elif dealer.is_bust()", "elif False", 4),
    "player never higher": ("lead > 0", "False", 5),
    "dealer never higher": ("lead < 0", "False", 2),
    "no draw": ("lead < 0", "lead <= 0", 3),
    "stands on 16": ("< 17", "< 16", 2),
    "hits hard 17": ("< 17", f"< (17 if {SOFT_17} else 18)", 5),
    "hits soft 17": ("< 17", f"< (18 if {SOFT_17} else 17)", 3),
}


@pytest.mark.slow
@pytest.mark.parametrize("fault", DEALER_FAULTS)
def test_another_dealer_is_caught_only_by_the_strict_check(check, fault):
    old, new, hand = DEALER_FAULTS[fault]
    source = changed(CLASSIC, old, new)

    assert check("classic", source) == MATCH
    assert check("classic", source, "--strict").lines[0] == f"game.py differs in hand {hand} of 5."


def test_the_script_is_what_our_own_game_prints(monkeypatch, capsys):
    *lines, _ = [step.line for step in classic.script(strict=True)]
    answers = "".join(f"{line.answer}\n" for line in lines if line.kind is Kind.QUESTION)
    monkeypatch.setattr("sys.stdin", io.StringIO(answers))
    cli.main(["play", "--seed", str(classic.DECKS.seed), "--echo"])

    assert capsys.readouterr().out.splitlines() == [line.text + line.answer for line in lines]


@pytest.mark.parametrize("number", range(1, 6))
def test_a_hands_link_deals_that_hand_on_the_site(browser, number):
    steps = [step for step in classic.script(True) if step.place.name == f"in hand {number} of 5"]
    page = browser.open(steps[0].place.link).submit("#name-form", name="Bob")
    for step in steps:
        if step.line.answer in ("hit", "stand"):
            page = page.hit() if step.line.answer == "hit" else page.stand()

    printed = [step.line.text for step in steps if step.line.kind is Kind.PRINTED]
    assert [line for line in page.transcript if not line.startswith("hit or stand?")] == [
        line for line in printed if not line.startswith("ERROR")
    ]
