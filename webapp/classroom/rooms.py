"""Opening, finding, adjusting and ending classes."""

import sqlite3
from typing import Literal

from webapp.classroom import erasing, log, log_event
from webapp.classroom.codes import new_code
from webapp.classroom.models import ROOMS, SIMULATED, NoSuchClass, Refused, Room, Stage
from webapp.classroom.store import Store

MAX_CLASSES = 500  # And as many rehearsals.

TAUGHT = f"{ROOMS} JOIN teachers ON id = class_id WHERE browser = :browser ORDER BY id"
ADD_TEACHER = "INSERT OR IGNORE INTO teachers (browser, class_id) VALUES (:browser, :id)"
NOBODY_REAL_JOINED = f"""
    NOT EXISTS (SELECT 1 FROM students WHERE class_id = id AND browser NOT GLOB '{SIMULATED}*')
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


def may_give_way(room: Room) -> bool:
    """Tell whether a full server may erase this class to make room for a new one."""
    sql = f"SELECT 1 FROM classes WHERE id = :id AND {NOBODY_REAL_JOINED}"
    return bool(room.store.rows(sql, id=room.id))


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
        for row in db.execute(TAUGHT, {"browser": browser}).fetchall()[::-1]:
            if row["id"] > newest_seen and row["rehearsal"] == rehearsal:
                return row["code"], False
        taken = dict(db.execute("SELECT code, rehearsal FROM classes").fetchall())
        is_full = list(taken.values()).count(rehearsal) >= MAX_CLASSES
        gave_way = make_room(store, db, rehearsal) if is_full else None
        while (code := new_code(sources.rng)) in taken:
            continue
        opened = db.execute(
            "INSERT INTO classes (code, key, opened_at, used_at, rehearsal)"
            " VALUES (:code, :key, :now, :now, :rehearsal)",
            {"code": code, "key": sources.token(), "now": sources.now(), "rehearsal": rehearsal},
        )
        db.execute(ADD_TEACHER, {"browser": browser, "id": opened.lastrowid})
    if gave_way:
        log_event(gave_way, rehearsal, "gave way to a new one, as the server is full")
        erasing.erase_in_the_background(store)
    log_event(code, rehearsal, "opened")
    return code, True


def make_room(store: Store, db: sqlite3.Connection, rehearsal: bool) -> str:
    """Remove the longest unused class of this kind that may give way, and return its code."""
    sql = f"""
        SELECT id, code FROM classes WHERE rehearsal = :rehearsal AND {NOBODY_REAL_JOINED}
        ORDER BY used_at, id LIMIT 1
    """
    if not (oldest := db.execute(sql, {"rehearsal": rehearsal}).fetchone()):
        limit = f"{MAX_CLASSES} {'rehearsals' if rehearsal else 'classes'}"
        log.warning("The limit of %s is reached", limit)
        raise Refused(f"This server is full: it holds {limit}. One must be deleted first.")
    erasing.remove(store, db, oldest["id"], None)
    return str(oldest["code"])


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
