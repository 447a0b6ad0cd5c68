"""`blackjack check`: hold a student's program against its handout."""

import argparse
import sys
from pathlib import Path

from webapp.check import classic, rounds, runner
from webapp.check.dialogue import CannotTry
from webapp.check.report import report

DIFFERS, CANNOT_TRY, INTERRUPTED = 1, 2, 130


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.description = "Run a program on this computer, and show where it first differs."
    parser.set_defaults(strict=False)
    games = parser.add_subparsers(dest="game", required=True)
    classic = games.add_parser("classic", help="a program that asks 'hit or stand?'")
    rounds = games.add_parser("rounds", help="a file with the class BlackJack")
    for game in (classic, rounds):
        game.add_argument("program", metavar="FILE", type=Path, help="the Python file to check")
    classic.add_argument(
        "--strict", action="store_true", help="also compare the dealer's turn and the result"
    )


def run_command(options: argparse.Namespace, site: str) -> None:
    """Say that all matches, or report the first difference and exit with a status."""
    game, program, strict = options.game, options.program, options.strict
    try:
        if game == "classic":
            difference = runner.check_classic(program, strict)
            played = f"{len(classic.HANDS)} hands"
        else:
            difference = runner.check_rounds(program)
            played = f"{len(rounds.SEEDS)} decks"
    except CannotTry as error:
        print(error, file=sys.stderr)
        sys.exit(CANNOT_TRY)
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    if difference:
        print("\n".join(report(program.name, difference, site)))
        sys.exit(DIFFERS)
    print(f"All {played} match.")
