"""Opening, finding, adjusting and ending classes."""

import sqlite3
from typing import Literal

from webapp.classroom import erasing, log, log_event
from webapp.classroom.codes import new_code
from webapp.classroom.database.store import Store
from webapp.classroom.models import ROOMS, NoSuchClass, Refused, Room, Stage

MAX_CLASSES = 10_000  # Rehearsals included.

ADD_TEACHER = "INSERT OR IGNORE INTO teachers (browser, class_id) VALUES (:browser, :id)"
NEWEST_OF_ITS_KIND = """
    SELECT id, code FROM teachers JOIN classes ON id = class_id
    WHERE browser = :browser AND rehearsal = :rehearsal ORDER BY class_id DESC LIMIT 1
"""

Setting = Literal["locked", "names_hidden", "coach_allowed", "address"]


def require(store: Store, code: str) -> Room:
    """Return the class with this code. One that has gone unused for too long is expired instead."""
    for row in store.rows(f"{ROOMS} WHERE code = :code", code=code):
        if (room := Room(store, *row)).used_at >= erasing.oldest_kept(store):
            return room
        erasing.expire(store)
    raise NoSuchClass


def touch(room: Room, db: sqlite3.Connection) -> Room:
    """Mark the class as in use, and return it as it is now that the write lock is held."""
    values = {"id": room.id, "now": room.store.sources.now()}
    db.execute("UPDATE classes SET used_at = :now WHERE id = :id", values)
    for row in db.execute(f"{ROOMS} WHERE id = :id", values).fetchall():
        return Room(room.store, *row)
    raise NoSuchClass


def note_use(room: Room) -> None:
    with room.store.transaction() as db:
        touch(room, db)


def kept_until(room: Room) -> int:
    return room.used_at + erasing.SECONDS_KEPT


def head_count(room: Room, only_here: bool = False) -> int:
    """Count all who ever joined, or only those who are in the class now."""
    sql = "SELECT count(*) FROM students WHERE class_id = :id AND (status = 'here' OR :everyone)"
    return int(room.store.rows(sql, id=room.id, everyone=not only_here)[0][0])


def open_class(
    store: Store, browser: str, newest_seen: int, rehearsal: bool = False
) -> tuple[str, bool]:
    """Return a class's code, and whether it is new.

    It is not if the teacher has opened one of this kind since seeing the form.
    """
    erasing.expire(store)
    sources = store.sources
    with store.transaction() as db:
        kind = {"browser": browser, "rehearsal": rehearsal}
        newest = db.execute(NEWEST_OF_ITS_KIND, kind).fetchone()
        if newest and newest["id"] > newest_seen:
            return newest["code"], False
        require_room_for_a_class(db)
        while is_taken(db, code := new_code(sources.rng)):
            continue
        opened = db.execute(
            "INSERT INTO classes (code, key, opened_at, used_at, rehearsal)"
            " VALUES (:code, :key, :now, :now, :rehearsal)",
            {"code": code, "key": sources.token(), "now": sources.now(), "rehearsal": rehearsal},
        )
        db.execute(ADD_TEACHER, {"browser": browser, "id": opened.lastrowid})
    log_event(code, rehearsal, "opened")
    return code, True


def require_room_for_a_class(db: sqlite3.Connection) -> None:
    if db.execute("SELECT count(*) FROM classes").fetchone()[0] >= MAX_CLASSES:
        limit = f"{MAX_CLASSES:,} classes and rehearsals"
        log.warning("The limit of %s is reached", limit)
        raise Refused(f"This server is full: it holds {limit}. One must be deleted first.")


def is_taken(db: sqlite3.Connection, code: str) -> bool:
    return bool(db.execute("SELECT 1 FROM classes WHERE code = :code", {"code": code}).fetchone())


def adjust(room: Room, setting: Setting, value: bool | str) -> None:
    """Change one of a class's settings."""
    with room.store.transaction() as db:
        before = touch(room, db)
        values = {"id": room.id, "value": value}
        db.execute(f"UPDATE classes SET {setting} = :value WHERE id = :id", values)
        if setting == "coach_allowed" and before.coach_allowed and not value:
            # Until now, the odds of these students' present hands were on their screens.
            sql = "UPDATE students SET coached = 1 WHERE class_id = :id AND coach IS NOT 0"
            db.execute(sql, values)


def set_ended(room: Room, ended: bool) -> None:
    """End or reopen a class. Either closes its shared hand."""
    with room.store.transaction() as db:
        if touch(room, db).ended == ended:
            return
        db.execute(
            "UPDATE classes SET ended = :ended, deal_stage = :stage WHERE id = :id",
            {"ended": ended, "stage": Stage.CLOSED, "id": room.id},
        )
    log_event(room.code, room.rehearsal, "ended" if ended else "reopened")
