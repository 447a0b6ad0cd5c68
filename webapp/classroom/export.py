"""A class's finished hands as a CSV file that Excel opens correctly."""

import csv
import io
import unicodedata

from webapp.classroom.records import Room, label
from webapp.classroom.store import Store

COLUMNS = {
    "student": "student",
    "kind": "kind",
    "hand": "hands.number",
    "player_cards": "player_cards",
    "player_total": "player_total",
    "dealer_cards": "dealer_cards",
    "dealer_total": "dealer_total",
    "moves": "hands.moves",
    "best_moves": "hands.best_moves",
    "outcome": "outcome",
    "finished_utc": "datetime(finished_at, 'unixepoch')",
}
BATCH = f"""
    SELECT hands.id, name, twin, {", ".join(COLUMNS.values())}
    FROM hands JOIN students ON students.class_id = hands.class_id AND students.number = student
    WHERE hands.class_id = ? AND hands.id > ? ORDER BY hands.id LIMIT 5000
"""


def as_text(cell: str) -> str:
    """Put an apostrophe before what a spreadsheet would read as a formula, a number or a date."""
    first = unicodedata.normalize("NFKC", cell)[0]
    return f"'{cell}" if first in "=+-@" or first.isdigit() else cell


def export_csv(store: Store, room: Room) -> bytes:
    """The byte order mark tells Excel that this is UTF-8."""
    text = io.StringIO()
    # The name comes first and is always quoted: where Excel splits at semicolons, it stays whole.
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(["name", *COLUMNS])
    last_id = 0
    while rows := store.rows(BATCH, room.id, last_id):
        writer.writerows([as_text(label(name, twin)), *rest] for _, name, twin, *rest in rows)
        last_id = rows[-1]["id"]
    return text.getvalue().encode("utf-8-sig")
