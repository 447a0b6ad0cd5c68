"""Running a program in child processes, each with its own copy of the folder."""

import json
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from webapp.check import classic, family, folder, limits, rounds
from webapp.check.compare import Difference, best_attempt
from webapp.check.dialogue import CannotTry, Ending, Kind, Run, Step
from webapp.check.record import read_run


def check_classic(program: Path, strict: bool) -> Difference | None:
    """Try all dealing orders at the same time, so that an endless loop is waited for only once."""
    files, script = folder.files_for(program), classic.script(strict)
    with ExitStack() as stack:
        children = [
            stack.enter_context(started(program.name, files, script, order))
            for order in classic.ORDERS
        ]
        return best_attempt((script, child.result()) for child in children)


def check_rounds(program: Path) -> Difference | None:
    files, scripts = folder.files_for(program), rounds.scripts()
    with started(program.name, files, scripts[0]) as child:
        run = child.result()
    if run.ending is Ending.NO_CLASS:
        names = " or ".join(rounds.CLASS_NAMES)
        raise CannotTry(f"Importing {program.name} gives no class named {names}.")
    return best_attempt((script, run) for script in scripts)


class Child:
    """A running `webapp.check.child`, which finds its task in the scratch folder."""

    def __init__(self, scratch: Path) -> None:
        self.record = scratch / "record"
        self.record.touch()
        self.deadline = time.monotonic() + limits.SECONDS_TO_START + limits.SECONDS
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", "webapp.check.child"],
            cwd=scratch,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )

    def result(self) -> Run:
        """Wait for the end. The child keeps its own time, unless its timer gets no turn."""
        try:
            status = self.process.wait(max(0, self.deadline - time.monotonic()))
        except subprocess.TimeoutExpired:
            return read_run(self.record, Ending.OUT_OF_TIME)
        return read_run(self.record, Ending.DIED if status else Ending.FINISHED)


@contextmanager
def started(
    name: str, files: folder.Files, script: list[Step], order: str | None = None
) -> Iterator[Child]:
    """Run a program in a copy of its files, and leave nothing behind. Rounds has no `order`."""
    task = {
        "name": name,
        "order": order,
        "answers": [step.line.answer for step in script if step.line.kind is Kind.QUESTION],
        "calls": [step.line.text for step in script if step.line.kind is Kind.CALL],
        "seconds": limits.SECONDS,
    }
    with TemporaryDirectory(prefix="blackjack-", ignore_cleanup_errors=True) as temporary:
        scratch = Path(temporary)
        (scratch / "task").write_text(json.dumps(task), encoding="utf-8")
        folder.write(files, scratch / "copy")
        child = Child(scratch)
        try:
            yield child
        finally:
            family.end(child.process)
