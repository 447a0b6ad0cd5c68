"""Making a worker handle its students' requests one at a time.

A thread that holds the database's write lock loses the processor at every statement. When a hall
fetches a new deal, threads that draw pages would starve it, and all answers would queue behind it.
"""

import threading
import time
from math import inf

from flask import g, request

from webapp.classroom.database.connection import StoreBusy

STUDENT_PAGES = ("class.student", "class.shared")
SECONDS_UNTIL_STUCK = 0.3  # A request takes a few milliseconds.
MOST_STUCK_FORMS = 32  # Half of a worker's threads, so that some stay free for pages.


class RequestLock:
    """A lock that nobody waits for while its holder is stuck.

    A page then goes ahead without it. So do a few forms, to wait for the database by themselves.
    """

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._stuck_from = inf
        self._places = threading.BoundedSemaphore(MOST_STUCK_FORMS)

    def acquire(self) -> None:
        """Begin a request. The guards have read its form, so this never waits for a client."""
        if request.blueprint not in STUDENT_PAGES:
            return
        while time.monotonic() < self._stuck_from:
            if self._lock.acquire(timeout=SECONDS_UNTIL_STUCK):
                self._stuck_from = time.monotonic() + SECONDS_UNTIL_STUCK
                g.has_lock = True
                return
        if request.method == "POST":
            if not self._places.acquire(blocking=False):
                raise StoreBusy("too many students are waiting")
            g.has_place = True

    def release(self) -> None:
        """Give up whatever this request holds. It is safe to call twice."""
        if g.pop("has_lock", False):
            self._stuck_from = inf
            self._lock.release()
        if g.pop("has_place", False):
            self._places.release()
