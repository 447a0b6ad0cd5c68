"""Putting commits on the disk, outside every lock.

SQLite can sync each commit itself, but it does so under its write lock, and on a slow disk a class
would queue behind that. Here all the threads that are waiting share one sync.
"""

import threading
from pathlib import Path

from webapp import disk
from webapp.classroom.database import connection

MOST_WAITING = 16  # So that a disk that hangs leaves a worker threads for pages.


class NotOnDisk(Exception):
    """A change was made, but the disk has failed to confirm that it keeps it."""


class LogSync:
    """Syncs a database's log. A commit that has left the log was synced by its checkpoint."""

    def __init__(self, database: Path) -> None:
        self._log = connection.log_of(database)
        self._this_thread = threading.local()
        self._places = threading.BoundedSemaphore(MOST_WAITING)
        self._turn = threading.Lock()
        self._begun = 0  # Syncs are numbered from 1.
        self._last_failed = 0

    def require_room(self) -> None:
        """Hold a write back while too many wait for the disk, and refuse it if that lasts."""
        if not self._places.acquire(timeout=connection.SECONDS_TO_WAIT_FOR_A_LOCK):
            raise connection.StoreBusy(f"{self._log}: too many are waiting for the disk")
        self._places.release()

    def note_commit(self) -> None:
        self._this_thread.needs = self._begun + 1  # A sync that has begun may have missed it.

    def needed(self) -> int | None:
        """Return the number of the sync that this thread's commits need, if it has made any."""
        return getattr(self._this_thread, "needs", None)

    def wait(self) -> None:
        """Return once this thread's commits are on the disk: at once, if it has made none."""
        needed = self.needed()
        if needed is None:
            return
        self._this_thread.needs = None
        with self._places, self._turn:
            if self._begun < needed:
                self._sync()
            if self._last_failed >= needed:
                raise NotOnDisk(f"{self._log} could not be synced")

    def _sync(self) -> None:
        self._begun += 1
        try:
            disk.sync_file(self._log)
        except OSError as error:
            self._last_failed = self._begun
            raise NotOnDisk(f"{self._log}: {error}") from error
