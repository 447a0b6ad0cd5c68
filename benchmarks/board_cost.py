"""The board of a class of 300 after 10,000 hands, beside one after 100,000."""

import statistics
import timeit
from functools import partial
from itertools import cycle, islice

from webapp.classroom import rehearsal, rooms, students
from webapp.testing import Browser

teacher = Browser()
store = teacher.app.extensions["class_store"]


def board_after(hands: int) -> str:
    room = rooms.require(store, rooms.open_class(store, "teacher", 0)[0])
    rehearsal.seat(room, 300)
    for student in islice(cycle(students.roster(room)), hands):
        rehearsal.play_hand(room, student.browser)
    return f"/class/{room.code}/board"


boards = [board_after(10_000), board_after(100_000)]
turns = [
    [timeit.timeit(partial(teacher.open, url), number=20) / 20 for url in boards] for _ in range(15)
]
small, large = map(statistics.median, zip(*turns, strict=True))
print(
    f"10,000 hands: {1e3 * small:.2f} ms; 100,000: {1e3 * large:.2f} ms; ratio {large / small:.2f}"
)
