"""A lock that makes a worker handle its students' forms one at a time. Reading never waits for it.

Python runs only one thread at a time anyway. But a thread that holds the database's write lock
loses the processor at every statement, so in a full hall that lock would be held for ever longer.
"""

import threading

from flask import g, request

from webapp.classroom.store import StoreBusy

STUDENT_PAGES = ("class.student", "class.shared")
SECONDS_TO_WAIT = 5

lock = threading.Lock()


def acquire() -> None:
    """Wait for the lock. The guards have read the form by now, so a slow phone holds nobody up."""
    if request.method == "POST" and request.blueprint in STUDENT_PAGES:
        g.holds_write_lock = lock.acquire(timeout=SECONDS_TO_WAIT)
        if not g.holds_write_lock:
            raise StoreBusy("too many students are waiting")


def release(_: BaseException | None) -> None:
    if g.pop("holds_write_lock", False):
        lock.release()
