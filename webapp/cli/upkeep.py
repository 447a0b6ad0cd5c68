"""Looking after the class database: `blackjack classes`, and a server's start and stop.

A `Store` migrates the file on first use, which would break an older server that is still running.
So `blackjack classes` reads with a plain connection, and writes only to a file that is up to date.
"""

import errno
import logging
import os
import sqlite3
import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NoReturn

from webapp import disk, settings
from webapp.classroom import erasing, migrations, rooms
from webapp.classroom.codes import clean_code
from webapp.classroom.connection import StoreUnavailable, refuse_a_log_without_its_file
from webapp.classroom.log_sync import NotOnDisk
from webapp.classroom.records import NoSuchClass, Room
from webapp.classroom.store import Store
from webapp.game.typed import quoted
from webapp.sources import Sources

UNEXPIRED_CLASSES = """
    SELECT code, key, ended, rehearsal, opened_at, used_at, wins + draws + losses AS hands,
        (SELECT count(*) FROM students WHERE class_id = classes.id) AS students
    FROM classes WHERE used_at >= :oldest_kept ORDER BY id
"""


def run_command(link: str | None, delete: list[str] | None, backup: str | None) -> None:
    """Do `blackjack classes` with the one option that is given. With none, list the classes."""
    logging.basicConfig(format="%(message)s", level=logging.INFO)
    with closing(Store(settings.data_dir(), Sources())) as store:
        if not store.exists():
            hint = "Is BLACKJACK_DATA_DIR set as it is for the server?"
            print(f"There is no class database in {store.path.parent}. {hint}", file=sys.stderr)
            sys.exit(any(option is not None for option in (link, delete, backup)))
        try:
            if backup is not None:
                back_up(store.path, Path(backup))
            elif delete is not None:
                delete_classes(store, delete)
            elif link is not None:
                print_link(store, link)
            else:
                print_classes(store)
        except (sqlite3.DatabaseError, migrations.NewerSchema) as error:
            sys.exit(f"The class database cannot be used: {store.path}: {error}")
        except (StoreUnavailable, NotOnDisk) as error:
            sys.exit(f"The class database cannot be used: {error}")


def print_classes(store: Store) -> None:
    tidy_if_possible(store)
    date = store.sources.date
    for row in read_classes(store):
        print(
            f"{row['code']}  {'ended' if row['ended'] else 'open':5}  "
            f"opened {date(row['opened_at'])}, used {date(row['used_at'])}, "
            f"students: {row['students']}, hands: {row['hands']}"
            f"{' (rehearsal)' if row['rehearsal'] else ''}"
        )


def print_link(store: Store, typed_code: str) -> None:
    """Print the path of a class's private link."""
    tidy_if_possible(store)
    keys = {row["code"]: row["key"] for row in read_classes(store)}
    code = clean_code(typed_code)
    if code not in keys:
        exit_for_unknown_code(typed_code)
    print(f"/class/{code}/teacher/key/{keys[code]}")


def read_classes(store: Store) -> list[sqlite3.Row]:
    """Return the classes that have not expired. An older file is read through a migrated copy."""
    values = {"oldest_kept": erasing.oldest_kept(store)}
    with reading(store.path) as db:
        if not migrations.missing_steps(db):
            return db.execute(UNEXPIRED_CLASSES, values).fetchall()
        with closing(sqlite3.connect(":memory:", isolation_level=None)) as copy:
            copy.row_factory = sqlite3.Row
            db.backup(copy)
            migrations.migrate(copy)
            return copy.execute(UNEXPIRED_CLASSES, values).fetchall()


@contextmanager
def reading(path: Path) -> Iterator[sqlite3.Connection]:
    """Open one moment of the database for reading only, whatever its format."""
    refuse_a_log_without_its_file(path)
    with closing(sqlite3.connect(path)) as db:
        db.row_factory = sqlite3.Row
        db.execute("PRAGMA query_only = ON")  # `mode=ro` would leave -wal and -shm files behind.
        # Take the read lock now, with a time limit: `backup` would wait for it for ever.
        db.execute("BEGIN")
        db.execute("PRAGMA schema_version")
        yield db


def has_older_format(path: Path) -> bool:
    with reading(path) as db:
        return bool(migrations.missing_steps(db))


def tidy_if_possible(store: Store) -> None:
    """Erase expired and deleted classes, or warn that it failed. An older file is left alone."""
    if not has_older_format(store.path):
        with warn_on_failure("Expired or deleted classes are not fully erased yet"):
            erasing.tidy(store)


def delete_classes(store: Store, typed_codes: list[str]) -> None:
    """Delete the classes, then erase their names. If either step fails, say how far it came."""
    if has_older_format(store.path):
        sys.exit(
            "Nothing was deleted: the class database has an older release's format. "
            "Stop any older server, start this release's to upgrade the file, and try again."
        )
    tidy_if_possible(store)
    chosen = {room.code: room for room in (require_room(store, code) for code in typed_codes)}
    deleted = []
    try:
        for code, room in chosen.items():
            erasing.delete(store, room)
            store.wait_for_the_disk()
            deleted.append(code)
        erasing.erase(store)
    except StoreUnavailable as error:
        print(f"The class database cannot be used: {error}", file=sys.stderr)
        if untouched := [code for code in chosen if code not in deleted]:
            print(f"Not deleted: {' '.join(untouched)}. Try again.", file=sys.stderr)
        if deleted:
            print(
                f"Gone from the site, but not yet erased: {' '.join(deleted)}. "
                "The names may still be in the data folder. Close any other program that has "
                "the database open, then run `blackjack classes` until it gives no warning.",
                file=sys.stderr,
            )
        sys.exit(1)


def require_room(store: Store, typed_code: str) -> Room:
    try:
        return rooms.require(store, clean_code(typed_code))
    except NoSuchClass:
        exit_for_unknown_code(typed_code)


def exit_for_unknown_code(typed_code: str) -> NoReturn:
    sys.exit(f"No class has the code {quoted(typed_code)}, so nothing was changed.")


def back_up(source: Path, target: Path) -> None:
    """Copy the database to a new file, which gets its name only once it is whole and checked."""
    taken = FileExistsError(errno.EEXIST, "File exists")
    try:
        if os.path.lexists(target):
            raise taken
        with TemporaryDirectory(prefix="unfinished-backup-", dir=target.parent) as folder:
            draft = Path(folder, "draft")
            draft.touch(mode=0o600)
            copy_and_check(source, draft)
            disk.move_unless_taken(draft, target)
            if draft.exists():  # Another file got the name while we were copying.
                raise taken
    except OSError as error:
        sys.exit(f"Cannot make the new file {target}: {error.strerror}.")
    except sqlite3.DatabaseError as error:
        sys.exit(f"Cannot copy {source}: {error}.")
    print(f"Copied {source} to {target}. Keep a copy of the secret key with it.")


def copy_and_check(source: Path, draft: Path) -> None:
    """Copy a database, and raise if the copy is unsound: SQLite copies damage without a word."""
    with closing(sqlite3.connect(draft)) as copy:
        # The check then needs no shared memory, which a network drive may lack.
        copy.execute("PRAGMA locking_mode = EXCLUSIVE")
        with reading(source) as db:
            db.backup(copy)
        if copy.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
            raise sqlite3.DatabaseError("it is damaged")
        if not copy.execute("SELECT 1 FROM sqlite_master").fetchone():
            raise sqlite3.DatabaseError("it is empty")


@contextmanager
def around_serving(folder: Path) -> Iterator[None]:
    """Migrate and check the database before the workers start, and leave it in one file after."""
    with warn_on_failure("Classes may not work, though playing alone will"):
        run_if_there_is_a_database(Store.check, folder)
    yield
    with warn_on_failure("Keep any -wal file with the class database"):
        run_if_there_is_a_database(Store.empty_the_log, folder)


def run_if_there_is_a_database(task: Callable[[Store], None], folder: Path) -> None:
    """Run the task on a store of its own, closed afterwards: a connection must not cross a fork."""
    with closing(Store(folder, Sources())) as store:
        if store.exists():
            task(store)


@contextmanager
def warn_on_failure(consequence: str) -> Iterator[None]:
    """Print a warning and carry on, if the block cannot use the database."""
    try:
        yield
    except StoreUnavailable as error:
        print(f"Warning: {error}. {consequence}.", file=sys.stderr, flush=True)
