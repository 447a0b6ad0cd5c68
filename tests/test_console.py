import io
import os
import signal
import subprocess
import tomllib

import pytest

from samples import TIFFANY, TIFFANY_CARDS
from support import ROOT, posix_only, script
from webapp import cli, console
from webapp.game import Deck, Player
from webapp.game.typed_cards import parse_cards


@pytest.fixture
def typing(monkeypatch):
    """Answer the prompts in turn, echoing as a terminal does."""

    def queue(*answers):
        waiting = list(answers)

        def answer(prompt):
            print(prompt + waiting[0])
            return waiting.pop(0)

        monkeypatch.setattr("builtins.input", answer)

    return queue


def test_the_last_sample(typing, capsys):
    class Stacked(Deck):
        def shuffle(self):
            self.deck = list(parse_cards(TIFFANY_CARDS))

    typing("hit", "hit")
    player = Player("Tiffany", score=2)
    console.play_game(player, Player("Dealer"), Stacked())

    assert (capsys.readouterr().out, player.get_score()) == (TIFFANY, 0)


def test_output_player(capsys):
    bob = Player("Bob")
    for card in parse_cards("AS 5H 10D"):
        bob.hit_me(card)
    console.output_player(bob)

    expected = "Bob's hand: Ace of Spades, 5 of Hearts, 10 of Diamonds\nTotal: 16\n"
    assert capsys.readouterr().out == expected


def test_the_dialogue_with_every_error_deals_what_the_browser_does(typing, capsys, browser):
    typing("Bob Brown", "Bob", "h", "stand", "y", " Yes ", "stand", "no")
    cli.main(["play", "--seed", "5"])

    first = browser.start("Bob", seed=5).stand()
    assert capsys.readouterr().out.splitlines() == [
        "Welcome to Blackjack",
        "Enter your name: Bob Brown",
        "ERROR Must only be 1 word",
        "Enter your name: Bob",
        *first.transcript[:4],
        "hit or stand? h",
        "ERROR: Only enter 'hit' or 'stand'",
        *first.transcript[4:],
        "Would you like to play again (yes/no): y",
        "ERROR: Only enter 'yes' or 'no'",
        "Would you like to play again (yes/no):  Yes ",
        *first.again().stand().transcript,
        "Would you like to play again (yes/no): no",
    ]


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_piped_answers_echo_into_the_pages_transcript(monkeypatch, capsys, browser, newline):
    answers = ["Bob", "hit", "stand", "yes", "stand", "no", ""]
    monkeypatch.setattr("sys.stdin", io.StringIO(newline.join(answers)))
    cli.main(["play", "--cards", "2 3h four", "--seed", "5", "--echo"])

    first = browser.start("Bob", seed=5, cards="2 3h four").hit().stand()
    assert capsys.readouterr().out.split("\n") == [
        "Welcome to Blackjack",
        "Enter your name: Bob",
        *first.transcript,
        "Would you like to play again (yes/no): yes",
        *first.again().stand().transcript,
        "Would you like to play again (yes/no): no",
        "",
    ]


def test_games_without_a_seed_differ(typing, capsys):
    def output():
        typing("Bob", "stand", "yes", "stand", "no")
        cli.main(["play"])
        return capsys.readouterr().out

    assert output() != output()


def test_bad_cards_stop_the_game_before_it_starts(capsys):
    with pytest.raises(SystemExit, match="2"):
        cli.main(["play", "--cards", "K K K K K"])

    printed = capsys.readouterr()
    assert printed.out == ""
    assert "a fifth King" in printed.err


def test_the_version(capsys):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    with pytest.raises(SystemExit, match="0"):
        cli.main(["--version"])

    assert capsys.readouterr().out == f"blackjack {project['version']}\n"


def test_end_of_input_ends_quietly():
    run = subprocess.run([script("blackjack"), "play"], input=b"Bob\n", capture_output=True)

    assert (run.returncode, run.stderr) == (0, b"")
    assert run.stdout.rstrip().endswith(b"hit or stand?")


def test_bytes_that_the_terminal_cannot_decode_are_no_crash():
    env = {**os.environ, "PYTHONIOENCODING": "ascii:strict"}
    typed = b"Zo\xeb\nstand\nno\n"
    run = subprocess.run([script("blackjack"), "play"], input=typed, env=env, capture_output=True)

    assert (run.returncode, run.stderr) == (0, b"")
    assert b"Zo?'s hand" in run.stdout


@posix_only
def test_ctrl_c_ends_quietly():
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen(
        [script("blackjack"), "play"],
        # A test run in the background would pass on its deafness to SIGINT.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        **pipes,
    ) as game:
        game.stdout.readline()
        game.send_signal(signal.SIGINT)

        assert (game.wait(timeout=20), game.stderr.read()) == (0, b"")
