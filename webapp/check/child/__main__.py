"""Do the task that `runner` left in the working folder: run the program, and record its run."""

import json
import os
import runpy
import sys
import threading
import time
from pathlib import Path

from webapp.check import family
from webapp.check.child import blackjack, classes, missing
from webapp.check.child.terminal import Terminal
from webapp.check.dialogue import Ending
from webapp.game.notation import read_cards


def main() -> None:
    family.keep_together()
    task = json.loads(Path("task").read_bytes())
    program = Path.cwd() / "copy" / task["name"]
    terminal = Terminal(Path.cwd(), program.parent, task["answers"])
    timer = threading.Timer(task["seconds"], terminal.stop, [Ending.OUT_OF_TIME])
    timer.daemon = True
    timer.start()
    time.sleep = lambda seconds: None  # A pause for effect prints nothing.
    move_in(program)
    missing.watch(program.parent, terminal)
    try:
        if task["decks"]:
            blackjack.Deck.terminal = terminal
            blackjack.Deck.decks = [read_cards(deck) for deck in task["decks"]]
            sys.modules["blackjack"] = blackjack
            runpy.run_path(str(program), run_name="__main__")
        else:
            classes.try_them(program, terminal)
    except SystemExit as leaving:
        terminal.finish(leaving.code)
    except BaseException as error:
        terminal.crash(error)
    terminal.finish()


def move_in(program: Path) -> None:
    """Make all as `python game.py` would. A file there beats a module that only we have loaded."""
    os.chdir(program.parent)
    sys.argv = [program.name]
    sys.path.insert(0, str(program.parent))
    for path in program.parent.glob("*.py"):
        if path.stem not in sys.builtin_module_names:
            sys.modules.pop(path.stem, None)


if __name__ == "__main__":
    main()
