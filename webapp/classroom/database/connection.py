"""A connection to an SQLite file, and telling the file's faults from ours."""

import sqlite3
import threading
import weakref
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from webapp import disk
from webapp.classroom.database.migrations import NewerSchema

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
    """The database cannot be used, so this query or transaction changed nothing."""


class StoreBusy(StoreUnavailable):
    """The database is sound, but others have held it for too long."""


class SharedConnection:
    """A connection that threads queue for. It is opened, and given to `prepare`, on first use.

    With one each they would poll SQLite's lock instead, and on a busy server some never get it.
    """

    def __init__(self, path: Path, prepare: Callable[[sqlite3.Connection], object]) -> None:
        self._path = path
        self._prepare = prepare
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
        refuse_a_log_without_its_file(self._path)
        disk.make_private_folder(self._path.parent)
        with suppress(FileExistsError):
            disk.make_private_file(self._path, self._path.parent)
        db = sqlite3.connect(
            self._path,
            timeout=SECONDS_TO_WAIT_FOR_A_LOCK,
            isolation_level=None,
            check_same_thread=False,
        )
        try:
            self._prepare(db)
        except BaseException:
            db.close()
            raise
        weakref.finalize(self, db.close)
        return db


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


def error_code(error: Exception) -> int:
    """Return SQLite's primary result code, or 0 for an error from elsewhere."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def log_of(database: Path) -> Path:
    """Return the write-ahead log, which holds a database's latest commits."""
    return database.with_name(f"{database.name}-wal")


def refuse_a_log_without_its_file(database: Path) -> None:
    """Raise where SQLite would take the database for a new one, and delete the log."""
    log = log_of(database)
    # The log is looked at first, since a database that is being made gets its log last.
    if has_contents(log) and not has_contents(database):
        raise StoreUnavailable(
            f"{database} is missing or empty, but {log.name} beside it holds records. "
            f"Put the file back. If it is lost, move {log.name} to another folder, "
            "then restore a backup or start with no classes"
        )


def has_contents(path: Path) -> bool:
    try:
        return path.stat().st_size > 0
    except FileNotFoundError:
        return False
