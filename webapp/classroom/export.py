"""A class's finished hands, as rows and as a CSV file that Excel opens correctly."""

import csv
import io
import unicodedata
from collections.abc import Iterator
from functools import cache
from typing import Any

from webapp.analysis.position import values
from webapp.classroom.records import Room, label
from webapp.classroom.store import Store
from webapp.game.notation import read_cards
from webapp.game.player import hand_total

HANDS_A_BATCH = 1000

# Programs read these columns by name and by place, so a new one goes at the end.
STORED = {
    "student": "hands.student",
    "kind": "kind",
    "hand": "hands.number",
    "player_cards": "player_cards",
    "player_total": "player_total",
    "dealer_cards": "dealer_cards",
    "dealer_total": "dealer_total",
    "moves": "hands.moves",
    "best_moves": "hands.best_moves",
    "outcome": "hands.outcome",
    "finished_utc": "datetime(finished_at, 'unixepoch')",
}
WORKED_OUT = ["player_start", "dealer_start", "move_count", "mistakes", "coached", "after_reveal"]
COLUMNS = ["name", *STORED, *WORKED_OUT]

BATCH = f"""
    SELECT {", ".join(f"{sql} AS {name}" for name, sql in STORED.items())},
        hands.id, name, twin, hands.mistakes, hands.coached, late, since_shared
    FROM hands
    JOIN students ON students.class_id = hands.class_id AND students.number = hands.student
    LEFT JOIN votes ON kind = 'shared' AND votes.class_id = hands.class_id
        AND votes.deal = hands.number AND votes.student = hands.student
    WHERE hands.class_id = ? AND hands.id > ? ORDER BY hands.id LIMIT ?
"""


def hand_batches(store: Store, room: Room) -> Iterator[list[list[Any]]]:
    """Give each hand's COLUMNS, and then whether a shared hand came before it."""
    last_id = 0
    while rows := store.rows(BATCH, room.id, last_id, HANDS_A_BATCH):
        yield [
            [
                label(row["name"], row["twin"]),
                *row[: len(STORED)],
                starting_total(*row["player_cards"].split()[:2]),
                starting_total(*row["dealer_cards"].split()[:2]),
                len(row["moves"].split()),
                round(row["mistakes"], 6),
                row["coached"],
                row["late"],
                row["since_shared"],
            ]
            for row in rows
        ]
        last_id = rows[-1]["id"]


@cache
def starting_total(first: str, second: str) -> int:
    return hand_total(values(read_cards(f"{first} {second}")))


def as_text(cell: str) -> str:
    """Put an apostrophe before what a spreadsheet would read as a formula, a number or a date."""
    first = unicodedata.normalize("NFKC", cell)[0]
    return f"'{cell}" if first in "=+-@" or first.isdigit() else cell


def csv_lines(rows: list[list[Any]]) -> str:
    text = io.StringIO()
    # The name comes first and is always quoted: where Excel splits at semicolons, it stays whole.
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
    return text.getvalue()


def export_csv(store: Store, room: Room) -> Iterator[bytes]:
    """Give the file a piece at a time. The byte order mark tells Excel that this is UTF-8."""
    yield csv_lines([COLUMNS]).encode("utf-8-sig")
    for batch in hand_batches(store, room):
        yield csv_lines([[as_text(name), *cells] for name, *cells, _ in batch]).encode()
