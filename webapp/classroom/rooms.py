"""Opening, finding, adjusting and ending classes, and who may."""

import sqlite3
from typing import Literal

from webapp.classroom import erasing, log
from webapp.classroom.codes import new_code
from webapp.classroom.records import ROOMS, NoSuchClass, Refused, Room, Stage, Status
from webapp.classroom.store import Store

MAX_CLASSES = 500

TAUGHT = f"{ROOMS} JOIN teachers ON id = class_id WHERE browser = ? ORDER BY id"

Setting = Literal["locked", "names_hidden", "coach_allowed", "address"]


def require(store: Store, code: str) -> Room:
    for row in store.rows(f"{ROOMS} WHERE code = ?", code):
        if (room := Room(*row)).used_at >= erasing.oldest_kept(store):
            return room
        erasing.expire(store)
    raise NoSuchClass


def reread(store: Store, db: sqlite3.Connection, room: Room) -> Room:
    """Mark the class as in use, and return it as it is now that the write lock is held."""
    db.execute("UPDATE classes SET used_at = ? WHERE id = ?", (store.sources.now(), room.id))
    for row in db.execute(f"{ROOMS} WHERE id = ?", (room.id,)).fetchall():
        return Room(*row)
    raise NoSuchClass


def every(store: Store) -> list[Room]:
    return [Room(*row) for row in store.rows(f"{ROOMS} ORDER BY id")]


def taught_by(store: Store, browser: str) -> list[Room]:
    return [Room(*row) for row in store.rows(TAUGHT, browser)]


def head_count(store: Store, room: Room, only_here: bool = False) -> int:
    """Count all who ever joined, or only those who are in the class now."""
    sql = "SELECT count(*) FROM students WHERE class_id = ? AND (status = ? OR NOT ?)"
    return int(store.rows(sql, room.id, Status.HERE, only_here)[0][0])


def open_class(store: Store, browser: str, newest_seen: int | None) -> tuple[str, bool]:
    """Return a class's code, and whether it is new.

    It is not if the teacher has opened one since seeing the form.
    """
    erasing.expire(store)
    sources = store.sources
    with store.transaction() as db:
        taught = db.execute(TAUGHT, (browser,)).fetchall()
        if taught and newest_seen is not None and taught[-1]["id"] > newest_seen:
            return taught[-1]["code"], False
        taken = {row["code"] for row in db.execute("SELECT code FROM classes")}
        if len(taken) >= MAX_CLASSES:
            log.warning("The limit of %d classes is reached", MAX_CLASSES)
            raise Refused(f"This server is full: it holds {MAX_CLASSES} classes. Delete one first.")
        while (code := new_code(sources.rng)) in taken:
            continue
        opened = db.execute(
            "INSERT INTO classes (code, key, opened_at, used_at) VALUES (?, ?, ?, ?)",
            (code, sources.token(), sources.now(), sources.now()),
        )
        db.execute(
            "INSERT INTO teachers (browser, class_id) VALUES (?, ?)", (browser, opened.lastrowid)
        )
    log.info("Class %s opened", code)
    return code, True


def add_teacher(store: Store, room: Room, browser: str) -> None:
    with store.transaction() as db:
        reread(store, db, room)
        db.execute(
            "INSERT OR IGNORE INTO teachers (browser, class_id) VALUES (?, ?)", (browser, room.id)
        )


def adjust(store: Store, room: Room, setting: Setting, value: bool | str) -> None:
    with store.transaction() as db:
        reread(store, db, room)
        db.execute(f"UPDATE classes SET {setting} = ? WHERE id = ?", (value, room.id))


def set_ended(store: Store, room: Room, ended: bool) -> None:
    with store.transaction() as db:
        if reread(store, db, room).ended == ended:
            return
        sql = "UPDATE classes SET ended = ?, deal_stage = ? WHERE id = ?"
        db.execute(sql, (ended, Stage.CLOSED, room.id))
    log.info("Class %s %s", room.code, "ended" if ended else "reopened")
