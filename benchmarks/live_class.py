"""A class plays for a minute with the board and the teacher's page open, and phones polling."""

import asyncio
import re
from collections import Counter
from functools import partial

from harness import SECONDS_A_MOVE, crowd, describe, seat_players, send_home, serving

SECONDS = 60
# In static/live.js a phone polls 2 seconds after its page loads: at this pace, once a move.
PHONE_POLL, BOARD_POLL = SECONDS_A_MOVE, 1.5


async def lesson(size: int) -> None:
    with serving() as site:
        (teacher,) = await seat_players(site, 1, "/class")
        url = "/class/" + re.search(r'id="class-code">(\w+)', teacher.html)[1]
        await teacher.fetch(f"{url}/board")
        students = await seat_players(site, size, url)
        moves, polls, boards, _ = await asyncio.gather(
            crowd([student.move for student in students], SECONDS_A_MOVE, SECONDS),
            crowd([partial(each.fetch, f"{url}/pulse") for each in students], PHONE_POLL, SECONDS),
            crowd([partial(teacher.fetch, f"{url}/board")], BOARD_POLL, SECONDS),
            crowd([partial(teacher.fetch, f"{url}/teacher")], BOARD_POLL, SECONDS),
        )
        board = await teacher.fetch(f"{url}/board")
        await send_home([teacher, *students])
        print(f"{size} students, largest worker {site.worker_megabytes()} MB")

    seen = sum((student.outcomes for student in students), Counter())
    shown = re.search(r'data-wins="(\d+)" data-draws="(\d+)" data-losses="(\d+)"', board).groups()
    if list(map(int, shown)) != [seen["win"], seen["draw"], seen["loss"]]:
        raise SystemExit(f"the board shows {shown}, but the students saw {seen}")
    print(f"  moves: {describe(moves)}\n  polls: {describe(polls)}\n  board: {describe(boards)}")
    print(f"  the board's totals equal the {seen.total():,} hands that the students saw")


asyncio.run(lesson(300))
asyncio.run(lesson(1000))
