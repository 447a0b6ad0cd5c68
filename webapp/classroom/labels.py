"""A teacher's own name for a class. It is on no student's page and in no line of the log."""

import unicodedata

from webapp.classroom.models import Room
from webapp.classroom.rooms import touch
from webapp.game.typed import InputError, clean, is_control

MAX_LENGTH = 40


def parse_label(text: str) -> str:
    """Read a label. A blank one is none."""
    label = " ".join(clean(text).split())
    if len(label) > MAX_LENGTH:
        raise InputError(f"A label can have up to {MAX_LENGTH} characters, not {len(label):,}.")
    if any(map(is_control, label)):
        raise InputError("A label must not contain control characters.")
    return label


def label_of(room: Room) -> str:
    rows = room.store.rows("SELECT label FROM labels WHERE class_id = :id", id=room.id)
    return str(rows[0]["label"]) if rows else ""


def set_label(room: Room, label: str) -> None:
    with room.store.transaction() as db:
        touch(room, db)
        sql = "INSERT OR REPLACE INTO labels (class_id, label) VALUES (:id, :label)"
        db.execute(sql, {"id": room.id, "label": label})


def file_name(room: Room, ending: str, label: str = "") -> str:
    """Name a download. Of the label it takes the letters, their marks and the digits."""
    kept = (char if unicodedata.category(char)[0] in "LMN" else " " for char in label)
    kind = ["simulated"] if room.rehearsal else []
    return "-".join(["blackjack", *kind, *"".join(kept).split(), room.code]) + ending
