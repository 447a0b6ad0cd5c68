"""One writer at a time, across processes, checkpoints included.

SQLite's own lock ends with the commit, and the checkpoint that may follow runs without it. Before
SQLite 3.51.3, another process that writes at that moment can corrupt the file (the WAL-reset bug).
"""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from webapp.classroom.database.connection import SharedConnection


class WriteLock:
    """A transaction on an empty second database: it has a time limit, and dies with its process.

    It keeps out every other `WriteLock` of the same database. One thread at a time may use it.
    """

    def __init__(self, database: Path) -> None:
        self._connection = SharedConnection(database.with_suffix(".lock"), keep_no_journal_file)

    @contextmanager
    def held(self) -> Iterator[None]:
        with self._connection.borrow() as db:
            db.execute("BEGIN IMMEDIATE")
            # SQLite skips that lock on a read-only file, without an error. This write raises one.
            db.execute("PRAGMA user_version = 0")
        try:
            yield
        finally:
            db.rollback()

    def close(self) -> None:
        self._connection.close()


def keep_no_journal_file(db: sqlite3.Connection) -> None:
    db.execute("PRAGMA journal_mode = MEMORY")
