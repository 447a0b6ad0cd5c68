"""A lesson: a minute of free play, then a deal, everyone's answer within ten seconds, and a reveal.

Phones, the board and the teacher's page poll as the real pages do. Arguments are class sizes.
"""

import asyncio
import random
import re
import sys
import time
from collections import Counter
from functools import partial
from pathlib import Path

from harness import (
    SECONDS_A_MOVE,
    Player,
    Site,
    crowd,
    describe,
    open_class,
    repeat,
    run,
    seat_players,
    send_home,
    serving,
)

SECONDS = 60
# Moves come 1 to 5 seconds apart. At a steady 3, no phone would ever be quiet long enough to poll.
SPREAD = 2
SECONDS_TO_ANSWER = 10

SCRIPT = (Path(__file__).parent.parent / "static" / "live.js").read_text(encoding="utf-8")
PHONE_POLL, BOARD_POLL = (int(ms) / 1000 for ms in re.findall(r"const \w+_POLL = (\d+)", SCRIPT))


class Phone(Player):
    """It asks for the pulse after a quiet spell, and fetches its page when that has changed."""

    heard_at = 0.0
    polls = 0

    def __init__(self, site: Site) -> None:
        super().__init__(site)
        self.busy = asyncio.Lock()
        self.news = asyncio.Event()

    def attribute(self, name: str) -> str:
        return re.search(f'{name}="(.*?)"', self.html)[1]

    async def move(self) -> None:
        async with self.busy:
            await super().move()
            self.heard_at = time.monotonic()

    async def follow(self) -> None:
        self.heard_at = time.monotonic() - random.uniform(0, PHONE_POLL)
        while True:
            await asyncio.sleep(self.heard_at + PHONE_POLL - time.monotonic())
            async with self.busy:
                if time.monotonic() < self.heard_at + PHONE_POLL:
                    continue
                self.heard_at = time.monotonic()
                self.polls += 1
                pulse = await self.fetch(self.attribute("data-source"))
                if pulse != self.attribute("data-pulse"):
                    self.html = await self.fetch(self.attribute('id="refresh" href'))
                    self.heard_at = time.monotonic()
                    self.news.set()

    async def hear(self, stage: str, since: float) -> float:
        while stage not in self.attribute("data-pulse"):
            self.news.clear()
            await self.news.wait()
        return time.monotonic() - since

    async def answer(self, dealt_at: float) -> tuple[float, float]:
        """Return how long the deal took to arrive, and the first move to be answered."""
        arrived = await self.hear("open", dealt_at)
        due = dealt_at + random.uniform(arrived, max(arrived, SECONDS_TO_ANSWER))
        await asyncio.sleep(due - time.monotonic())
        await self.move()
        return arrived, time.monotonic() - due


async def free_play(
    site: Site, teacher: Player, url: str, phones: list[Phone]
) -> tuple[float, str]:
    before = site.cpu_seconds()
    moves = await crowd([phone.move for phone in phones], SECONDS_A_MOVE, SECONDS, SPREAD)
    cpu = (site.cpu_seconds() - before) / len(moves)
    board = await teacher.fetch(f"{url}/board")
    seen = sum((phone.outcomes for phone in phones), Counter())
    shown = re.search(r'data-wins="(\d+)" data-draws="(\d+)" data-losses="(\d+)"', board).groups()
    if list(map(int, shown)) != [seen["win"], seen["draw"], seen["loss"]]:
        raise SystemExit(f"the board shows {shown}, but the students saw {seen}")
    polls = sum(phone.polls for phone in phones)
    return cpu, f"moves: {describe(moves)}; {polls:,} polls; the board's totals are true"


async def shared_hand(teacher: Player, url: str, phones: list[Phone]) -> list[str]:
    dealt_at = time.monotonic()
    await teacher.fetch(f"{url}/teacher/deal-hard", {"step": "0"})
    timings = await asyncio.gather(*(phone.answer(dealt_at) for phone in phones))
    revealed_at = time.monotonic()
    await teacher.fetch(f"{url}/teacher/revealed", {"step": "1"})
    reveals = await asyncio.gather(*(phone.hear("revealed", revealed_at) for phone in phones))
    votes = re.findall(r'data-votes="(\d+)"', await teacher.fetch(f"{url}/board"))
    if sum(map(int, votes)) != len(phones):
        raise SystemExit(f"the board shows the votes {votes}, but {len(phones)} answered")
    arrivals, answers = zip(*timings, strict=True)
    return [
        f"slowest phone: the deal in {max(arrivals):.1f} s, the reveal in {max(reveals):.1f} s",
        f"answers: {describe(answers)}",
    ]


async def lesson(size: int) -> None:
    with serving() as site:
        teacher, url = await open_class(site)
        phones = await seat_players(site, size, url, Phone)
        async with asyncio.timeout(SECONDS + 60), asyncio.TaskGroup() as tasks:
            polling = [tasks.create_task(phone.follow()) for phone in phones]
            for page in ("board", "teacher"):
                poll = repeat(partial(teacher.fetch, f"{url}/{page}"), BOARD_POLL, SECONDS + 60)
                polling.append(tasks.create_task(poll))
            cpu, moves = await free_play(site, teacher, url, phones)
            lines = [moves, *await shared_hand(teacher, url, phones)]
            for task in polling:
                task.cancel()
        await send_home([teacher, *phones])
        lines.append(f"largest worker {site.worker_megabytes()} MB")
    print(f"{size:,} students: {1e3 * cpu:.1f} ms of server CPU for a move, with its polling")
    print(*lines, sep="\n")


for students in sys.argv[1:] or [1000]:
    run(lesson(int(students)))
