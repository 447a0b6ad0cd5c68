"""Opening, finding, adjusting and deleting classes, and who may."""

import re
import secrets
import sqlite3
import time

from webapp.classroom.records import NoSuchClass, Refused, Room
from webapp.classroom.store import Store

MAX_CLASSES = 500
DAYS_KEPT = 90
CODE_LENGTH = 6
# No look-alikes (0 O Q, 1 I L, 2 Z, 5 S, 6 G, 8 B, U V), and no vowels to spell words with.
CODE_CHARACTERS = "CDFHJKMNPRTWXY3479"

TAUGHT = (
    "SELECT classes.* FROM classes JOIN teachers ON id = class_id WHERE browser = ? ORDER BY id"
)


def clean_code(text: str) -> str:
    return re.sub(r"[\W_]", "", text).upper()


def find(store: Store, code: str) -> Room:
    for row in store.rows("SELECT * FROM classes WHERE code = ?", code):
        return Room(**row)
    raise NoSuchClass


def reread(db: sqlite3.Connection, room: Room) -> Room:
    """Mark the class as in use, and return it as it is now that the write lock is held."""
    db.execute("UPDATE classes SET used_at = ? WHERE id = ?", (int(time.time()), room.id))
    for row in db.execute("SELECT * FROM classes WHERE id = ?", (room.id,)).fetchall():
        return Room(**row)
    raise NoSuchClass


def taught_by(store: Store, browser: str) -> list[Room]:
    return [Room(**row) for row in store.rows(TAUGHT, browser)]


def open_class(store: Store, browser: str, newest_seen: int | None) -> str:
    """Return a new class's code, unless the teacher has opened one since seeing the form."""
    now = int(time.time())
    with store.transaction() as db:
        db.execute("DELETE FROM classes WHERE used_at < ?", (now - DAYS_KEPT * 24 * 60 * 60,))
        taught = db.execute(TAUGHT, (browser,)).fetchall()
        if taught and newest_seen is not None and taught[-1]["id"] > newest_seen:
            return str(taught[-1]["code"])
        taken = {row["code"] for row in db.execute("SELECT code FROM classes")}
        if len(taken) >= MAX_CLASSES:
            raise Refused(f"This server is full: it holds {MAX_CLASSES} classes. Delete one first.")
        while (code := new_code()) in taken:
            continue
        opened = db.execute(
            "INSERT INTO classes (code, key, used_at) VALUES (?, ?, ?)",
            (code, secrets.token_urlsafe(16), now),
        )
        db.execute("INSERT INTO teachers VALUES (?, ?)", (browser, opened.lastrowid))
    return code


def new_code() -> str:
    return "".join(secrets.choice(CODE_CHARACTERS) for _ in range(CODE_LENGTH))


def add_teacher(store: Store, room: Room, browser: str) -> None:
    with store.transaction() as db:
        db.execute("INSERT OR IGNORE INTO teachers VALUES (?, ?)", (browser, reread(db, room).id))


def set_locked(store: Store, room: Room, locked: bool) -> None:
    with store.transaction() as db:
        db.execute("UPDATE classes SET locked = ? WHERE id = ?", (locked, room.id))


def set_names_hidden(store: Store, room: Room, hidden: bool) -> None:
    with store.transaction() as db:
        db.execute("UPDATE classes SET names_hidden = ? WHERE id = ?", (hidden, room.id))


def delete(store: Store, room: Room) -> None:
    with store.transaction() as db:
        db.execute("DELETE FROM classes WHERE id = ?", (room.id,))
