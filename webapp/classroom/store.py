"""The database file: connections, transactions and the schema's version."""

import sqlite3
import threading
import weakref
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

SCHEMA_VERSION = 1
SECONDS_TO_WAIT_FOR_A_LOCK = 2


class StoreUnavailable(Exception):
    """The database is locked or cannot be used. Nothing was changed."""


class Store:
    """Opens the file on first use. Safe to share between threads, and between processes."""

    def __init__(self, path: Path) -> None:
        # Two connections, so that pages can be read while a write waits.
        self._reader, self._writer = SharedConnection(path), SharedConnection(path)

    def rows(self, sql: str, *values: object) -> list[sqlite3.Row]:
        with self._reader.turn() as db:
            return db.execute(sql, values).fetchall()

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """Hold the write lock: all of the block is committed, or none of it."""
        with self._writer.turn() as db, db:
            db.execute("BEGIN IMMEDIATE")
            yield db


class SharedConnection:
    """A connection that threads queue for.

    With one each they would poll SQLite's lock instead, and on a busy server some never get it.
    """

    def __init__(self, path: Path) -> None:
        self._path = path
        self._lock = threading.Lock()
        self._db: sqlite3.Connection | None = None

    @contextmanager
    def turn(self) -> Iterator[sqlite3.Connection]:
        if not self._lock.acquire(timeout=SECONDS_TO_WAIT_FOR_A_LOCK):
            raise StoreUnavailable(f"{self._path}: too many are waiting")
        try:
            self._db = self._db or self._connect()
            yield self._db
        except (sqlite3.DatabaseError, OSError) as error:
            if self._db:  # The next turn opens the file afresh, in case it was mended.
                self._db.close()
                self._db = None
            raise StoreUnavailable(f"{self._path}: {error}") from error
        finally:
            self._lock.release()

    def _connect(self) -> sqlite3.Connection:
        self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with suppress(FileExistsError):
            self._path.touch(mode=0o600, exist_ok=False)
        self._db = sqlite3.connect(
            self._path,
            timeout=SECONDS_TO_WAIT_FOR_A_LOCK,
            isolation_level=None,
            check_same_thread=False,
        )
        weakref.finalize(self, self._db.close)
        prepare(self._db)
        return self._db


def prepare(db: sqlite3.Connection) -> None:
    db.row_factory = sqlite3.Row
    (version,) = db.execute("PRAGMA user_version").fetchone()
    if version > SCHEMA_VERSION:
        raise sqlite3.DatabaseError(f"schema version {version} needs a newer Blackjack")
    # With WAL and NORMAL, a commit survives a killed process without waiting for the disk.
    db.executescript(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;"
        "PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;"
    )
    if version == 0:
        db.executescript(Path(__file__).with_name("schema.sql").read_text(encoding="utf-8"))
