"""`blackjack check`: hold a student's program against its handout."""

import sys
from pathlib import Path

from webapp.check import classic, rounds, runner
from webapp.check.dialogue import CannotTry
from webapp.check.report import report

DIFFERS, CANNOT_TRY, INTERRUPTED = 1, 2, 130


def run_command(game: str, program: Path, strict: bool, site: str) -> None:
    """Say that all matches, or report the first difference and exit with a status."""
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
