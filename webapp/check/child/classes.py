"""Importing a file for the rounds handout, and running the doctest on the classes that it has."""

import sys
from contextlib import suppress
from functools import partial
from importlib.machinery import SourceFileLoader
from importlib.util import module_from_spec, spec_from_loader
from pathlib import Path
from typing import Any

import numpy as np

from webapp.check.child.terminal import Terminal
from webapp.check.dialogue import Ending, Kind, Note
from webapp.check.record import Input
from webapp.check.rounds import CLASSES, SPELLINGS, Reading, Script
from webapp.game import Card


def try_them(program: Path, terminal: Terminal) -> None:
    theirs = imported(program)
    found: list[str] = []
    doctest: dict[str, Any] = {"np": np}
    for title, names in CLASSES.items():
        if classes := [theirs[name] for name in names if isinstance(theirs.get(name), type)]:
            found.append(title)
            doctest[names[0]] = classes[0]
            terminal.note(Note.CLASS, title)
    if not found:
        terminal.end(Ending.NO_CLASS)
    spelling = max(SPELLINGS, key=lambda name: fit(doctest.get("card", Card), SPELLINGS[name]))
    terminal.note(Note.SPELLING, spelling)
    sys.displayhook = partial(display, terminal)
    for step in Script(found, spelling, Reading()).steps:
        if step.line.kind is Kind.CALL:
            terminal.enter(Input.CALL, step.line.text)
            exec(compile(step.line.text, "<doctest>", "single"), doctest)


def display(terminal: Terminal, value: object) -> None:
    """Print what a call returns, as doctest does."""
    if value is not None:
        terminal.note(Note.RETURNED, repr(value).partition("\n")[0])
        print(repr(value))


def imported(program: Path) -> dict[str, Any]:
    """Import a file of any name as a module, and return the names in it."""
    name = program.stem.replace(".", "_")
    loader = SourceFileLoader(name, str(program))
    spec = spec_from_loader(name, loader)
    assert spec
    sys.modules[name] = module = module_from_spec(spec)
    loader.exec_module(module)
    return vars(module)


def fit(card: type[Any], spelling: dict[int, int | str]) -> tuple[int, int]:
    """Count the ace and face cards that, spelled so, can be compared, and that print as ours do."""
    compared = printed = 0
    for rank, spelled in spelling.items():
        with suppress(Exception):
            sorted([card(spelled, "Clubs"), card(10, "Clubs")])
            compared += 1
        with suppress(Exception):
            printed += str(card(spelled, "Clubs")) == str(Card(rank, "Clubs"))
    return compared, printed
