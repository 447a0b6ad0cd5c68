"""Deleting classes, so that no file keeps their names and no other class has to wait."""

import sqlite3
import threading
import time

from webapp.classroom import log, log_event
from webapp.classroom.database.connection import StoreUnavailable
from webapp.classroom.database.store import Store
from webapp.classroom.models import Room

DAYS_KEPT = 365
SECONDS_KEPT = DAYS_KEPT * 24 * 60 * 60
HANDS_AT_A_TIME = 500
SECONDS_TO_WAIT_FOR_ERASING = 2
SECONDS_BETWEEN_ROUNDS = 10 * 60


def oldest_kept(store: Store) -> int:
    return store.sources.now() - SECONDS_KEPT


def delete(store: Store, room: Room) -> None:
    """Take a class off the site, and start erasing it."""
    with store.transaction() as db:
        remove(store, db, room.id, room.code)
    log_event(room.code, room.rehearsal, "deleted")
    erase_in_the_background(store)


def expire(store: Store) -> None:
    """Delete the classes that have gone unused for too long."""
    unused = "SELECT id, code, rehearsal FROM classes WHERE used_at < :oldest"
    oldest = oldest_kept(store)
    if not store.rows(unused, oldest=oldest):
        return
    with store.transaction() as db:
        for class_id, code, rehearsal in db.execute(unused, {"oldest": oldest}).fetchall():
            remove(store, db, class_id, None)
            log_event(code, rehearsal, f"expired after {DAYS_KEPT} days without use")
    erase_in_the_background(store)


def was_deleted(store: Store, code: str) -> bool:
    return bool(store.rows("SELECT 1 FROM deleted WHERE code = :code", code=code))


def still_has_names(store: Store, code: str) -> bool:
    """Tell whether a deleted class's names may still be in a file."""
    return bool(
        store.rows("SELECT 1 FROM deleted WHERE code = :code AND NOT names_erased", code=code)
    )


def remove(store: Store, db: sqlite3.Connection, class_id: int, code: str | None) -> None:
    """Delete a class's rows, except its hands, which may be millions. `erase` does the rest."""
    values = {"id": class_id, "code": code, "now": store.sources.now()}
    db.execute("DELETE FROM classes WHERE id = :id", values)
    sql = "INSERT OR IGNORE INTO deleted (class_id, code, deleted_at) VALUES (:id, :code, :now)"
    db.execute(sql, values)


def erase(store: Store) -> None:
    """Finish what `remove` began. It can be cut off and run again."""
    waiting = store.rows("SELECT class_id FROM deleted WHERE NOT erased")
    if not waiting:
        return
    for table in ("students", "labels"):
        rewrite(store, table)
    store.empty_the_log()
    with store.transaction() as db:
        sql = "UPDATE deleted SET names_erased = 1 WHERE class_id = :class_id"
        db.executemany(sql, map(dict, waiting))
    for (class_id,) in waiting:
        while drop_some_hands(store, class_id):
            time.sleep(0.03)  # Long enough for other workers, which poll the lock, to get it.
        with store.transaction() as db:
            values = {"id": class_id, "oldest": oldest_kept(store)}
            db.execute("UPDATE deleted SET erased = 1 WHERE class_id = :id", values)
            db.execute("DELETE FROM deleted WHERE erased AND deleted_at < :oldest", values)
    store.empty_the_log()


def rewrite(store: Store, table: str) -> None:
    """Rebuild a table, so that none of its pages keeps a deleted name.

    SQLite zeroes a deleted row, but not the copies left behind when it moved between pages.
    Dropping the table zeroes all its pages, in a fraction of the time that VACUUM would take.
    Other classes' moves wait meanwhile: about 0.7 seconds for every 100,000 students kept.
    """
    definition = """
        SELECT sql FROM sqlite_master WHERE tbl_name = :table AND sql IS NOT NULL
        ORDER BY type != 'table'
    """
    with store.transaction() as db:
        db.execute(f"CREATE TEMP TABLE kept AS SELECT * FROM {table}")
        statements = db.execute(definition, {"table": table}).fetchall()
        db.execute(f"DROP TABLE {table}")
        for (statement,) in statements:
            db.execute(statement)
        db.execute(f"INSERT INTO {table} SELECT * FROM kept")
        db.execute("DROP TABLE kept")


def drop_some_hands(store: Store, class_id: int) -> bool:
    """Delete a batch of a class's hands, and tell whether there may be more."""
    some = "SELECT id FROM hands WHERE class_id = :id ORDER BY student, kind, number LIMIT :most"
    with store.transaction() as db:
        values = {"id": class_id, "most": HANDS_AT_A_TIME}
        dropped = db.execute(f"DELETE FROM hands WHERE id IN ({some})", values)
        return dropped.rowcount == HANDS_AT_A_TIME


def erase_in_the_background(store: Store) -> None:
    """Erase in a thread, and wait a moment for it: an ordinary class needs no longer."""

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
    if store.exists():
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
