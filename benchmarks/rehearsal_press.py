"""A class of 300 plays, first alone and then while a teacher presses a rehearsal's button."""

import asyncio
import re
import statistics
import time

from harness import (
    SECONDS_A_MOVE,
    crowd,
    describe,
    open_class,
    run,
    seat_players,
    send_home,
    serving,
)

PRESSES = 5
SECONDS_A_PRESS = 3
SECONDS = PRESSES * SECONDS_A_PRESS


async def main() -> None:
    with serving() as site:
        teacher, url = await open_class(site)
        students = await seat_players(site, 300, url)
        rehearser, _ = await open_class(site, "/class/rehearse")
        button = re.search(r'id="simulate-form".*?action="(.*?)"', rehearser.html)[1]
        moves = [student.move for student in students]
        presses = []
        print(f"moves beforehand: {describe(await crowd(moves, SECONDS_A_MOVE, SECONDS))}")

        playing = asyncio.create_task(crowd(moves, SECONDS_A_MOVE, SECONDS))
        for _ in range(PRESSES):
            start = time.monotonic()
            await rehearser.fetch(button, {"step": ""})
            presses.append(time.monotonic() - start)
            await asyncio.sleep(SECONDS_A_PRESS - presses[-1])
        print(f"moves with a press every {SECONDS_A_PRESS} s: {describe(await playing)}")
        print(f"a press: {statistics.median(presses):.2f} s")
        await send_home([teacher, rehearser, *students])


run(main())
