"""A class of 1,000,000 hands is exported and then deleted, while another class plays on."""

import asyncio
import sqlite3
import time
from contextlib import closing
from urllib.request import Request, urlopen

from harness import Player, Site, crowd, describe, open_class, run, seat_players, send_home, serving

HANDS = 1_000_000
COPY_THE_FIRST_HAND = """
    WITH RECURSIVE copies(n) AS (SELECT 2 UNION ALL SELECT n + 1 FROM copies WHERE n < ?)
    INSERT INTO hands SELECT NULL, class_id, student, kind, n, player_cards, player_total,
        dealer_cards, dealer_total, moves, best_moves, outcome, finished_at, mistakes, coached, 0
    FROM copies, (SELECT * FROM hands LIMIT 1)
"""


async def class_of(site: Site, size: int) -> tuple[Player, str, list[Player]]:
    teacher, url = await open_class(site)
    return teacher, url, await seat_players(site, size, url)


def download(site: Site, url: str, cookie: str) -> tuple[int, int]:
    """Stall, as a school's network might, then read. Return the lines and the peak memory."""
    lines = 0
    peak = 0
    start = time.monotonic()
    with urlopen(Request(f"http://127.0.0.1:{site.port}{url}", headers={"Cookie": cookie})) as file:
        print(f"the download starts after {time.monotonic() - start:.0f} s")
        time.sleep(20)
        while piece := file.read(2**20):
            lines += piece.count(b"\n")
            peak = max(peak, site.worker_megabytes())
    return lines, peak


async def main() -> None:
    with serving() as site, closing(sqlite3.connect(site.folder / "classes.sqlite3")) as db:
        teacher, url, (student,) = await class_of(site, 1)
        while not student.outcomes:
            await student.move()
        with db:
            db.execute(COPY_THE_FIRST_HAND, (HANDS,))

        before = site.worker_megabytes()
        lines, peak = download(site, f"{url}/teacher/export.csv", teacher.cookie)
        print(f"export of {lines - 1:,} hands: worker {before} MB before, {peak} MB at most")

        other, _, players = await class_of(site, 30)
        start = time.monotonic()
        moves = []
        deleting = asyncio.create_task(teacher.fetch(f"{url}/teacher/delete", {"step": ""}))
        while not db.execute("SELECT 1 FROM deleted WHERE erased").fetchall():
            moves += await crowd([player.move for player in players], 1, 3)
        await deleting
        print(f"erased in {time.monotonic() - start:.0f} s; others' moves: {describe(moves)}")
        await send_home([teacher, student, other, *players])


run(main())
