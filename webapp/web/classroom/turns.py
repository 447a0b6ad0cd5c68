"""A worker answers its students one at a time.

Python runs only one thread at a time anyway. But a thread that holds the database's write lock
loses the processor at every statement, so in a full hall the lock is held for ever longer.
"""

import threading

from flask import g, request

from webapp.classroom.store import StoreBusy
from webapp.web.classroom.visitor import STUDENT_PAGES

SECONDS_TO_WAIT = 5

turn = threading.Lock()


def take() -> None:
    """The guards have read the form by now, so a slow phone holds nobody up."""
    if request.blueprint in STUDENT_PAGES:
        g.has_turn = turn.acquire(timeout=SECONDS_TO_WAIT)
        if not g.has_turn:
            raise StoreBusy("too many students are waiting")


def give_back(_: BaseException | None) -> None:
    if g.pop("has_turn", False):
        turn.release()
