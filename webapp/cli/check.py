"""`blackjack check`: hold students' programs against their handout."""

import argparse
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from glob import glob
from os.path import lexists
from pathlib import Path

from webapp.check import classic, runner, summary
from webapp.check.dialogue import CannotTry
from webapp.check.lines import escaped
from webapp.check.report import how_it_exited, report

MATCHES, DIFFERS, CANNOT_TRY, INTERRUPTED = 0, 1, 2, 130


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.description = "Run programs on this computer, and show where each first differs."
    games = parser.add_subparsers(dest="game", required=True)
    for_classic = games.add_parser("classic", help="a program that asks 'hit or stand?'")
    for_rounds = games.add_parser("rounds", help="a file with the classes Card, Deck and BlackJack")
    for game in (for_classic, for_rounds):
        game.add_argument(
            "files", metavar="FILE", nargs="+", help="a Python file, or a pattern such as */game.py"
        )
    for_classic.add_argument(
        "--strict", action="store_true", help="also compare the dealer's turn and the result"
    )
    for_classic.add_argument(
        "--stage",
        type=int,
        choices=classic.STAGES,
        default=classic.TURN,
        metavar="N",
        help="expect the output at the end of the handout's stage N (default %(default)s)",
    )


def run_command(options: argparse.Namespace, site: str) -> None:
    """Report on one file, or print a row for each of several, and exit with the highest status."""
    files = [file for pattern in options.files for file in expanded(pattern)]
    try:
        if options.game == "classic" and options.stage == classic.OUTPUT:
            raise CannotTry("Stage 3 has no fixed output. Write stage 4, and check with --stage 4.")
        with interrupted_by_a_closed_terminal():
            status = (
                print_rows(files, options) if files[1:] else print_report(files[0], options, site)
            )
    except CannotTry as error:
        print(error, file=sys.stderr)
        status = CANNOT_TRY
    except KeyboardInterrupt:
        status = INTERRUPTED
    if status != MATCHES:
        sys.exit(status)


def expanded(pattern: str) -> list[str]:
    """Do what PowerShell leaves to each program. A file's own name is never a pattern.

    `Path.glob` would refuse a pattern that starts at the root.
    """
    found = [] if lexists(pattern) else sorted(glob(pattern, recursive=True))  # noqa: PTH207
    return found or [pattern]


def check(file: str, options: argparse.Namespace) -> runner.Result:
    if options.game == "classic":
        return runner.check_classic(Path(file), options.stage, options.strict)
    return runner.check_rounds(Path(file))


def print_report(file: str, options: argparse.Namespace, site: str) -> int:
    run, difference = check(file, options)
    if difference:
        print("\n".join(report(Path(file).name, difference, site)))
        return DIFFERS
    if options.game == "classic":
        print(
            summary.classic_pass(options.stage), summary.not_compared(options.stage, options.strict)
        )
    else:
        print(summary.rounds_pass(run))
    for line in how_it_exited(run):
        print(line)
    return MATCHES


def print_rows(files: list[str], options: argparse.Namespace) -> int:
    width = max(len(escaped(file)) for file in files)
    statuses = []
    for file in files:
        try:
            run, difference = check(file, options)
            status, row = DIFFERS if difference else MATCHES, summary.row(run, difference)
        except CannotTry as error:
            status, row = CANNOT_TRY, "not checked: " + escaped(str(error).replace("\n", " "))
        statuses.append(status)
        print(f"{escaped(file):{width}}  {row}", flush=True)
    if options.game == "classic" and MATCHES in statuses:
        print(summary.not_compared(options.stage, options.strict), file=sys.stderr)
    return max(statuses)


@contextmanager
def interrupted_by_a_closed_terminal() -> Iterator[None]:
    """Treat SIGHUP and SIGTERM as Ctrl-C, which removes the copy. `nohup` keeps its effect."""
    endings = [each for each in signal.Signals if each.name in ("SIGHUP", "SIGTERM")]
    handled = [each for each in endings if signal.getsignal(each) is signal.SIG_DFL]

    def interrupt(*_: object) -> None:
        for each in handled:  # The shell may send another while the copy is being removed.
            signal.signal(each, signal.SIG_IGN)
        raise KeyboardInterrupt

    for each in handled:
        signal.signal(each, interrupt)
    try:
        yield
    finally:
        for each in handled:
            signal.signal(each, signal.SIG_DFL)
