"""A class's finished hands, as rows and as a CSV file that Excel opens correctly."""

import codecs
import csv
import tempfile
import unicodedata
from collections.abc import Iterator
from contextlib import ExitStack
from typing import IO, Any

from webapp.classroom import rooms, students
from webapp.classroom.database.connection import StoreUnavailable
from webapp.classroom.database.store import Store
from webapp.classroom.models import Room
from webapp.game.notation import read_cards
from webapp.game.player import hand_total, values

HANDS_A_BATCH = 1000

# Programs read these columns by name and by place, so a new one goes at the end.
COLUMNS = [
    "name", "student", "kind", "hand", "player_cards", "player_total", "dealer_cards",
    "dealer_total", "moves", "best_moves", "outcome", "finished_utc", "player_start",
    "dealer_start", "move_count", "mistakes", "coached", "after_reveal",
]  # fmt: skip

BATCH = """
    SELECT hands.*, number AS hand, datetime(finished_at, 'unixepoch') AS finished_utc,
        late AS after_reveal
    FROM hands LEFT JOIN votes ON kind = 'shared' AND votes.class_id = hands.class_id
        AND deal = number AND votes.student = hands.student
    WHERE hands.class_id = :class_id AND id > :last_id ORDER BY id LIMIT :most
"""

Row = dict[str, Any]


def hand_rows(room: Room) -> Iterator[Row]:
    """Give each hand's columns, except the name. They are read a batch at a time."""
    last_id = 0
    while batch := room.store.rows(BATCH, class_id=room.id, last_id=last_id, most=HANDS_A_BATCH):
        for hand in batch:
            yield {
                **hand,
                "player_start": starting_total(hand["player_cards"]),
                "dealer_start": starting_total(hand["dealer_cards"]),
                "move_count": len(hand["moves"].split()),
                "mistakes": round(hand["mistakes"], 6),
            }
        last_id = batch[-1]["id"]


def starting_total(cards: str) -> int:
    return hand_total(values(read_cards(cards)[:2]))


def as_text(cell: str) -> str:
    """Put an apostrophe before what a spreadsheet would read as a formula, a number or a date."""
    first = unicodedata.normalize("NFKC", cell)[0]
    return f"'{cell}" if first in "=+-@" or first.isdigit() else cell


def export_csv(live: Store, code: str) -> IO[bytes]:
    """Write one moment's hands to a file that vanishes when it is closed, and return it open.

    It is whole before any of it is sent, so a download has a length and cannot end early unseen.
    """
    try:
        with live.snapshot() as store, ExitStack() as unless_done:
            room = rooms.require(store, code)
            file = unless_done.enter_context(tempfile.TemporaryFile(dir=store.path.parent))
            write_csv(room, file)
            file.flush()
            unless_done.pop_all()
    except OSError as error:
        raise StoreUnavailable(f"the CSV file cannot be written: {error}") from error
    return file


def write_csv(room: Room, file: IO[bytes]) -> None:
    """Write the rows, after the byte order mark that tells Excel that this is UTF-8."""
    called = {each.number: as_text(each.label) for each in students.roster(room)}
    # The name comes first and is always quoted: where Excel splits at semicolons, it stays whole.
    writer = csv.writer(codecs.getwriter("utf-8-sig")(file), quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(COLUMNS)
    for row in hand_rows(room):
        row["name"] = called[row["student"]]
        writer.writerow([row[column] for column in COLUMNS])
