"""Bringing a database up to date. Its version is the number of the last step in schema/."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from webapp.analysis.coach import judge_moves, total_cost
from webapp.classroom.aliases import new_alias
from webapp.game.decks import Decks, card_order
from webapp.game.notation import read_cards, read_moves, write_cards

STEPS = sorted(Path(__file__).with_name("schema").glob("*.sql"), key=lambda step: int(step.stem))


class NewerSchema(Exception):
    """A later release has upgraded the file."""


def migrate(db: sqlite3.Connection) -> None:
    """Apply the missing steps, all or none."""
    for function in (mistakes, opening, first_four):
        db.create_function(function.__name__, -1, function)
    db.create_function("draw_alias", 2, partial(draw_alias, defaultdict(set)))
    with db:
        db.execute("BEGIN IMMEDIATE")
        for step in missing_steps(db):
            for statement in statements(step):
                db.execute(statement)
        db.execute(f"PRAGMA user_version = {len(STEPS)}")


def missing_steps(db: sqlite3.Connection) -> list[Path]:
    (version,) = db.execute("PRAGMA user_version").fetchone()
    if version > len(STEPS):
        raise NewerSchema(f"schema version {version} needs a newer Blackjack")
    return STEPS[version:]


def statements(step: Path) -> Iterator[str]:
    """Split a script into statements: `executescript` would commit, and give up the lock."""
    statement = ""
    for line in step.read_text(encoding="utf-8").splitlines(keepends=True):
        if sqlite3.complete_statement(statement := statement + line):
            yield statement
            statement = ""


# The steps' SQL calls these functions by name.


def mistakes(player: str, dealer: str, moves: str) -> float:
    return total_cost(judge_moves(read_cards(player), read_cards(dealer), read_moves(moves)))


def opening(game: str, typed: str) -> str:
    return typed or write_cards(card_order(Decks(game), 1)[:4])


def first_four(player: str, dealer: str) -> str:
    return write_cards(read_cards(player)[:2] + read_cards(dealer)[:2])


def draw_alias(taken: defaultdict[int, set[int]], class_id: int, game: str) -> int:
    alias = new_alias(game, taken[class_id])
    taken[class_id].add(alias)
    return alias
