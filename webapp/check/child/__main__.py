"""Do the task that `runner` left in the working folder: run the program, and record its run."""

import json
import os
import runpy
import sys
import threading
import time
from pathlib import Path

import numpy as np

from webapp.check import family
from webapp.check.child import blackjack
from webapp.check.child.terminal import Terminal
from webapp.check.dialogue import Ending
from webapp.check.rounds import CLASS_NAMES


def main() -> None:
    family.keep_together()
    task = json.loads(Path("task").read_bytes())
    program = Path.cwd() / "copy" / task["name"]
    terminal = Terminal(Path("record"), program.parent, task["answers"])
    timer = threading.Timer(task["seconds"], terminal.stop, [Ending.OUT_OF_TIME])
    timer.daemon = True
    timer.start()
    time.sleep = lambda seconds: None  # A pause for effect prints nothing.
    move_in(program)
    try:
        if task["order"]:
            play_classic(program, terminal, task["order"])
        else:
            play_rounds(program, terminal, task["calls"])
    except SystemExit:
        pass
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


def play_classic(program: Path, terminal: Terminal, order: str) -> None:
    blackjack.Deck.terminal, blackjack.Deck.order = terminal, order
    sys.modules["blackjack"] = blackjack
    runpy.run_path(str(program), run_name="__main__")


def play_rounds(program: Path, terminal: Terminal, calls: list[str]) -> None:
    names = runpy.run_path(str(program), run_name=program.stem)
    classes = [names[name] for name in CLASS_NAMES if isinstance(names.get(name), type)]
    if not classes:
        terminal.end(Ending.NO_CLASS)
    doctest = {"np": np, "BlackJack": classes[0]}
    for call in calls:
        terminal.announce(call)
        exec(call, doctest)


if __name__ == "__main__":
    main()
