"""A lock that makes a worker handle its students' requests one at a time.

Python runs only one thread at a time anyway. But a thread that holds the database's write lock
loses the processor at every statement, even to one that only draws a page. When a whole hall
fetches a new deal, that lock would be held for ever longer, and the answers would queue behind it.
"""

import threading

from flask import g, request

from webapp.classroom.store import StoreBusy

STUDENT_PAGES = ("class.student", "class.shared")
SECONDS_TO_WAIT = 5

lock = threading.Lock()


def acquire() -> None:
    """Wait for a turn. The guards have read the form by now, so a slow phone holds nobody up."""
    if request.blueprint in STUDENT_PAGES:
        g.has_turn = lock.acquire(timeout=SECONDS_TO_WAIT)
        if not g.has_turn and request.method == "POST":  # A page can be read without one.
            raise StoreBusy("too many students are waiting")


def release(_: BaseException | None) -> None:
    if g.pop("has_turn", False):
        lock.release()
