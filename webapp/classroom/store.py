"""The database file: connections, transactions, and telling its faults from ours."""

import sqlite3
import threading
import time
import weakref
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from webapp.classroom.migrations import NewerSchema, migrate
from webapp.sources import Sources

FILE_NAME = "classes.sqlite3"
SECONDS_TO_WAIT_FOR_A_LOCK = 2

BUSY = {sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED, sqlite3.SQLITE_PROTOCOL}
UNUSABLE = {
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_CORRUPT,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_NOTADB,
    sqlite3.SQLITE_PERM,
    sqlite3.SQLITE_READONLY,
}


class StoreUnavailable(Exception):
    """The database cannot be used, so nothing was changed."""


class StoreBusy(StoreUnavailable):
    """The database is sound, but others have held it for too long."""


class Store:
    """The class database, opened and migrated on first use. Threads and processes can share it."""

    def __init__(self, folder: Path, sources: Sources) -> None:
        self.path, self.sources = folder / FILE_NAME, sources
        # Two connections, so that pages can be read while a write waits.
        self._reader, self._writer = SharedConnection(self.path), SharedConnection(self.path)

    def rows(self, sql: str, /, **values: object) -> list[sqlite3.Row]:
        """Run a query with named parameters."""
        with self._reader.borrow() as db:
            return db.execute(sql, values).fetchall()

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """Hold the write lock: all of the block is committed, or none of it."""
        with self._writer.borrow() as db, db:
            db.execute("BEGIN IMMEDIATE")
            yield db

    @contextmanager
    def snapshot(self) -> Iterator["Store"]:
        """Give a store whose queries all see the moment of the first, while others write on."""
        with closing(Store(self.path.parent, self.sources)) as frozen:
            frozen.rows("BEGIN")
            yield frozen

    def empty_the_log(self) -> None:
        """Move the -wal file's changes into the database, and cut off its old pages.

        It tries for the write lock. Without it, it moves what it can and reports that it is busy.
        """
        with self._writer.borrow() as db:
            if db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()["busy"]:
                raise StoreBusy(f"{self.path}: its log is in use")

    def check(self) -> None:
        """Read the whole file, to find damage before a lesson does."""
        if self.rows("PRAGMA quick_check(1)")[0][0] != "ok":
            raise StoreUnavailable(f"{self.path}: it is damaged")

    def close(self) -> None:
        """Close both connections. The last process to do so leaves everything in one file."""
        self._reader.close()
        self._writer.close()


class SharedConnection:
    """A connection that threads queue for.

    With one each they would poll SQLite's lock instead, and on a busy server some never get it.
    """

    def __init__(self, path: Path) -> None:
        self._path = path
        self._lock = threading.Lock()
        self._db: sqlite3.Connection | None = None

    @contextmanager
    def borrow(self) -> Iterator[sqlite3.Connection]:
        """Wait for the connection. The file's faults become StoreUnavailable, but ours do not."""
        if not self._lock.acquire(timeout=SECONDS_TO_WAIT_FOR_A_LOCK):
            raise StoreBusy(f"{self._path}: too many are waiting")
        try:
            self._db = self._db or self._connect()
            yield self._db
        except (sqlite3.DatabaseError, OSError, NewerSchema) as error:
            if error_code(error) in BUSY:
                raise StoreBusy(f"{self._path}: {error}") from error
            if isinstance(error, sqlite3.DatabaseError) and error_code(error) not in UNUSABLE:
                raise  # A mistake in our SQL is no fault of the file.
            self._disconnect()  # The file is opened afresh next time, in case it was mended.
            raise StoreUnavailable(f"{self._path}: {error}") from error
        finally:
            self._lock.release()

    def close(self) -> None:
        with self._lock:
            self._disconnect()

    def _disconnect(self) -> None:
        if self._db:
            self._db.close()
            self._db = None

    def _connect(self) -> sqlite3.Connection:
        self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with suppress(FileExistsError):
            self._path.touch(mode=0o600, exist_ok=False)
        db = sqlite3.connect(
            self._path,
            timeout=SECONDS_TO_WAIT_FOR_A_LOCK,
            isolation_level=None,
            check_same_thread=False,
        )
        try:
            prepare(db)
        except BaseException:
            db.close()
            raise
        weakref.finalize(self, db.close)
        return db


def error_code(error: Exception) -> int:
    """Return SQLite's primary result code, or 0 for an error from elsewhere."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def prepare(db: sqlite3.Connection) -> None:
    db.row_factory = sqlite3.Row
    use_wal(db)
    # With WAL and NORMAL, a commit survives a killed process without waiting for the disk.
    db.execute("PRAGMA synchronous = NORMAL")
    db.executescript("PRAGMA secure_delete = ON; PRAGMA temp_store = MEMORY")
    migrate(db)
    # Only now: with foreign keys on, a step that rebuilds a table would empty those below it.
    db.execute("PRAGMA foreign_keys = ON")


def use_wal(db: sqlite3.Connection) -> None:
    """Switch to WAL mode, and retry: of workers that do so together, SQLite refuses some."""
    deadline = time.monotonic() + SECONDS_TO_WAIT_FOR_A_LOCK
    while True:
        try:
            db.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if error_code(error) not in BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.01)
