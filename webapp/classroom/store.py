"""The database file: connections, transactions and the schema's version."""

import sqlite3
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
        self.path = path
        self._idle: list[sqlite3.Connection] = []
        weakref.finalize(self, close_all, self._idle)

    def rows(self, sql: str, *values: object) -> list[sqlite3.Row]:
        with self._connection() as db:
            return db.execute(sql, values).fetchall()

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """Hold the write lock: all of the block is committed, or none of it."""
        with self._connection() as db, db:
            db.execute("BEGIN IMMEDIATE")
            yield db

    @contextmanager
    def _connection(self) -> Iterator[sqlite3.Connection]:
        db = None
        try:
            with suppress(IndexError):
                db = self._idle.pop()
            db = db or self._connect()
            yield db
        except (sqlite3.DatabaseError, OSError) as error:
            if db:
                db.close()
                db = None
            raise StoreUnavailable(f"{self.path}: {error}") from error
        finally:
            if db:
                self._idle.append(db)

    def _connect(self) -> sqlite3.Connection:
        self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with suppress(FileExistsError):
            self.path.touch(mode=0o600, exist_ok=False)
        db = sqlite3.connect(
            self.path, SECONDS_TO_WAIT_FOR_A_LOCK, isolation_level=None, check_same_thread=False
        )
        try:
            prepare(db)
        except sqlite3.DatabaseError:
            db.close()
            raise
        return db


def prepare(db: sqlite3.Connection) -> None:
    db.row_factory = sqlite3.Row
    (version,) = db.execute("PRAGMA user_version").fetchone()
    if version > SCHEMA_VERSION:
        raise sqlite3.DatabaseError(f"schema version {version} needs a newer Blackjack")
    # With WAL and NORMAL, a commit survives a killed process without waiting for the disk.
    # The cache is small because each busy thread has its own.
    db.executescript(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA cache_size = -256;"
        "PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;"
    )
    if version == 0:
        db.executescript(Path(__file__).with_name("schema.sql").read_text(encoding="utf-8"))


def close_all(connections: list[sqlite3.Connection]) -> None:
    while connections:
        connections.pop().close()
