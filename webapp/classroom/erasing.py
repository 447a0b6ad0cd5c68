"""Deleting classes, so that no file keeps their names and no other class has to wait."""

import sqlite3
import threading
import time

from webapp.classroom import log
from webapp.classroom.records import Room
from webapp.classroom.store import Store, StoreUnavailable

DAYS_KEPT = 90
HANDS_AT_A_TIME = 500
SECONDS_TO_WAIT_FOR_ERASING = 2
SECONDS_BETWEEN_ROUNDS = 10 * 60


def oldest_kept(store: Store) -> int:
    return store.sources.now() - DAYS_KEPT * 24 * 60 * 60


def delete(store: Store, room: Room) -> None:
    with store.transaction() as db:
        remove(store, db, room.id, room.code)
    log.info("Class %s deleted", room.code)
    erase_in_the_background(store)


def expire(store: Store) -> None:
    unused = "SELECT id, code FROM classes WHERE used_at < ?"
    if not store.rows(unused, oldest_kept(store)):
        return
    with store.transaction() as db:
        for class_id, code in db.execute(unused, (oldest_kept(store),)).fetchall():
            remove(store, db, class_id, None)
            log.info("Class %s expired after %d days without use", code, DAYS_KEPT)
    erase_in_the_background(store)


def was_deleted(store: Store, code: str) -> bool:
    return bool(store.rows("SELECT 1 FROM deleted WHERE code = ?", code))


def remove(store: Store, db: sqlite3.Connection, class_id: int, code: str | None) -> None:
    """Take out all but the hands, which may be millions."""
    db.execute("DELETE FROM classes WHERE id = ?", (class_id,))
    sql = "INSERT OR IGNORE INTO deleted (class_id, code, deleted_at) VALUES (?, ?, ?)"
    db.execute(sql, (class_id, code, store.sources.now()))


def erase(store: Store) -> None:
    """Finish what `remove` began. It can be cut off and run again."""
    waiting = store.rows("SELECT class_id FROM deleted WHERE NOT erased")
    if not waiting:
        return
    rewrite_students(store)
    store.empty_the_log()
    for (class_id,) in waiting:
        while drop_some_hands(store, class_id):
            time.sleep(0.03)  # Long enough for other workers, which poll the lock, to get it.
        with store.transaction() as db:
            db.execute("UPDATE deleted SET erased = 1 WHERE class_id = ?", (class_id,))
            db.execute("DELETE FROM deleted WHERE erased AND deleted_at < ?", (oldest_kept(store),))
    store.empty_the_log()


def rewrite_students(store: Store) -> None:
    """SQLite zeroes a deleted row, but not the copies left behind when it moved between pages.

    Dropping the table zeroes all its pages, in a fraction of the time that VACUUM would take.
    """
    with store.transaction() as db:
        db.execute("CREATE TEMP TABLE kept AS SELECT * FROM students")
        definition = "SELECT sql FROM sqlite_master WHERE tbl_name = 'students' AND sql IS NOT NULL"
        statements = db.execute(f"{definition} ORDER BY type != 'table'").fetchall()
        db.execute("DROP TABLE students")
        for (statement,) in statements:
            db.execute(statement)
        db.execute("INSERT INTO students SELECT * FROM kept")
        db.execute("DROP TABLE kept")


def drop_some_hands(store: Store, class_id: int) -> bool:
    """Tell whether there may be more."""
    some = "SELECT id FROM hands WHERE class_id = ? ORDER BY student, kind, number LIMIT ?"
    with store.transaction() as db:
        dropped = db.execute(f"DELETE FROM hands WHERE id IN ({some})", (class_id, HANDS_AT_A_TIME))
        return dropped.rowcount == HANDS_AT_A_TIME


def erase_in_the_background(store: Store) -> None:
    """Wait a moment too, which is all that an ordinary class needs."""

    def work() -> None:
        try:
            erase(store)
        except StoreUnavailable as error:
            log.warning("Erasing a class will be finished later: %s", error)

    eraser = threading.Thread(target=work, daemon=True)
    eraser.start()
    eraser.join(SECONDS_TO_WAIT_FOR_ERASING)


def tidy(store: Store) -> None:
    """Expire and erase whatever is due."""
    if store.path.exists():
        expire(store)
        erase(store)


def keep_tidy(store: Store) -> None:
    """Tidy for as long as the process lives, so that the days are kept without any visitor."""
    while True:
        try:
            tidy(store)
        except StoreUnavailable as error:
            log.warning("Old classes could not be erased: %s", error)
        time.sleep(SECONDS_BETWEEN_ROUNDS)
