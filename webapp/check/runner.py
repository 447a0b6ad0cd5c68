"""Running a program in a child process with its own copy of the folder, one run at a time."""

import json
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from webapp.check import classic, family, limits, record, rounds
from webapp.check.compare import Difference, nearest_difference
from webapp.check.dialogue import CannotTry, Ending, Kind, Note, Run
from webapp.check.folder import Program
from webapp.check.sittings import SITTINGS
from webapp.game import wording
from webapp.game.notation import write_cards

# Text that a program for the one handout has, and a program for the other has not.
SIGNS = {
    "classic": (wording.WELCOME, wording.NAME_PROMPT.strip(), wording.MOVE_PROMPT.strip()),
    "rounds": ("play_rounds", "deal_cards"),
}


class Result(NamedTuple):
    """The last run of a program, and its first difference if it has one."""

    run: Run
    difference: Difference | None


def check_classic(path: Path, stage: int, strict: bool) -> Result:
    program = Program(path)
    if path.name.lower() == "blackjack.py":
        raise CannotTry(
            f"{path.name} is the name of the handout's own module. "
            "Give your program instead, under another name such as game.py."
        )
    for sitting in SITTINGS:
        scripts = classic.scripts(sitting, stage, strict)
        run = run_in_a_copy(
            program,
            answers=[step.line.answer for step in scripts[0] if step.line.kind is Kind.QUESTION],
            decks=[write_cards(deal.deck) for deal in sitting.deals],
        )
        if difference := nearest_difference(scripts, run):
            require_a_fair_trial(program, run, "classic")
            return Result(run, difference)
    return Result(run, None)


def check_rounds(path: Path) -> Result:
    program = Program(path)
    run = run_in_a_copy(program, answers=[], decks=[])
    if run.ending is Ending.NO_CLASS:
        require_a_fair_trial(program, run, "rounds")
        raise CannotTry(f"Importing {path.name} gives no class named Card, Deck or BlackJack.")
    # A run that did not get past the import has no notes, and differs from any script.
    classes = run.notes[Note.CLASS] or rounds.CLASSES
    spelling, *_ = run.notes[Note.SPELLING] or rounds.SPELLINGS
    if difference := nearest_difference(rounds.scripts(classes, spelling), run):
        require_a_fair_trial(program, run, "rounds")
    return Result(run, difference)


def require_a_fair_trial(program: Program, run: Run, game: str) -> None:
    """Refuse to fail a program for the other handout, or one that lacked a file of its own."""
    signs_of = [name for name, signs in SIGNS.items() if any(s in program.source for s in signs)]
    if signs_of and game not in signs_of:
        raise CannotTry(
            f"{program.path.name} has text from the {signs_of[0]} handout. "
            f"To check it against that one, use: blackjack check {signs_of[0]}"
        )
    for name in run.notes[Note.MISSING_FILE]:
        program.require_copied(Path(name))


def run_in_a_copy(program: Program, answers: list[str], decks: list[str]) -> Run:
    """Run `webapp.check.child`, and leave nothing behind. The rounds check has no `decks`."""
    task = {
        "name": program.path.name,
        "answers": answers,
        "decks": decks,
        "seconds": limits.SECONDS,
    }
    with TemporaryDirectory(prefix="blackjack-", ignore_cleanup_errors=True) as temporary:
        scratch = Path(temporary)
        (scratch / "task").write_text(json.dumps(task), encoding="utf-8")
        (scratch / record.SCREEN).touch()
        (scratch / record.EVENTS).touch()
        program.copy_to(scratch / "copy")
        child = subprocess.Popen(
            [sys.executable, "-P", "-m", "webapp.check.child"],
            cwd=scratch,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        try:
            status = child.wait(limits.SECONDS_TO_START + limits.SECONDS)
            ending = Ending.DIED if status else Ending.FINISHED
        except subprocess.TimeoutExpired:  # The child keeps its own time, if its timer gets a turn.
            ending = Ending.OUT_OF_TIME
        finally:
            family.end(child)
        return record.read_run(scratch, ending)
