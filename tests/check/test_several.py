"""A whole class's files in one command."""

import pytest
from check.programs import CARD, CLASSIC, WHOLE, at_stage, changed

from webapp import cli
from webapp.check import limits


@pytest.fixture
def rows(tmp_path, monkeypatch, capsys):
    """Save each student's `game.py`, run the check, and return its status and its rows."""
    monkeypatch.chdir(tmp_path)

    def run(programs, *arguments):
        for student, source in programs.items():
            (tmp_path / student).mkdir()
            (tmp_path / student / "game.py").write_text(source)
        status = 0
        try:
            cli.main(["check", *arguments])
        except SystemExit as leaving:
            status = leaving.code
        lines = capsys.readouterr().out.replace("\\", "/").splitlines()
        return status, [tuple(map(str.strip, line.split("  ", 1))) for line in lines]

    return run


@pytest.mark.slow
def test_each_file_gets_a_row_in_the_order_given_whatever_the_others_do(rows, monkeypatch):
    monkeypatch.setattr(limits, "SECONDS", 2)
    programs = {
        "e": "while True: pass",
        "d": "print('Welcome to Blackjack'); 1 / 0",
        "c": changed(CLASSIC, '"busts!"', '"\\x1b[2Jbusts"'),
        "b": at_stage(5),
        "a [2]": CLASSIC,
    }

    assert rows(programs, "classic", *(f"./{name}/game.py" for name in programs)) == (
        1,
        [
            ("./e/game.py", "differs before the first hand: ran out of time"),
            (
                "./d/game.py",
                "differs before the first hand: crashed with ZeroDivisionError: division by zero",
            ),
            ("./c/game.py", 'differs in hand 2: printed "Priya /x1b[2Jbusts"'),
            ("./b/game.py", 'differs in hand 1: asked "Would you like to play again (yes/no): "'),
            ("./a [2]/game.py", "matches"),
        ],
    )


def test_a_pattern_is_expanded_and_the_status_is_the_highest(rows):
    status, found = rows({"b": CARD, "c": "x = 1", "a": WHOLE, "d": "if"}, "rounds", "*/game.py")

    assert status == 2
    assert found == [
        ("a/game.py", "matches"),
        ("b/game.py", "matches (not found: Deck and BlackJack)"),
        (
            "c/game.py",
            "not checked: Importing game.py gives no class named Card, Deck or BlackJack.",
        ),
        ("d/game.py", "differs as it is imported: syntax error"),
    ]


def test_a_pattern_that_finds_nothing_is_no_pass(rows):
    assert rows({}, "classic", "*/game.py") == (2, [])
