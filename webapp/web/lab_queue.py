"""Taking turns in the lab, which leaves a worker time and threads for people's moves."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from werkzeug.exceptions import ServiceUnavailable

PLACES = 40


class LabQueue:
    """One simulation runs at a time, and only so many visitors may wait."""

    def __init__(self) -> None:
        self._running = threading.Lock()
        self._places = threading.BoundedSemaphore(PLACES)

    @contextmanager
    def turn(self) -> Iterator[None]:
        """Wait until no other simulation is running, or refuse at once if the queue is full."""
        if not self._places.acquire(blocking=False):
            message = "Many people are using the lab. Reload this page in a few seconds."
            raise ServiceUnavailable(message, retry_after=3)
        try:
            with self._running:
                yield
        finally:
            self._places.release()
