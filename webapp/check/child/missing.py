"""Noting each file that the program looks for in vain, since the copy may have left it out."""

import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

from webapp.check.child.terminal import Terminal
from webapp.check.dialogue import Note


def watch(copy: Path, terminal: Terminal) -> None:
    def audit(event: str, details: tuple[Any, ...]) -> None:
        with suppress(OSError, ValueError):  # It is outside the copy, or no path at all.
            for path in needed_for(event, details, copy):
                if not path.exists() and "__pycache__" not in path.parts:
                    terminal.note(Note.MISSING_FILE, str(path.relative_to(copy)))

    sys.addaudithook(audit)


def needed_for(event: str, details: tuple[Any, ...], copy: Path) -> list[Path]:
    if event == "import":
        package = copy.joinpath(*details[0].split("."))
        return [package.with_suffix(".py"), package / "__init__.py"]
    if event == "open" and isinstance(details[0], str | Path):
        path, flags = Path(details[0]).absolute(), details[2]
        return [path.parent if flags & os.O_CREAT else path]
    return []
