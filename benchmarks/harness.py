"""A throwaway server on loopback, and players who use it as a browser would."""

import asyncio
import gc
import random
import re
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import psutil
import uvloop

from pages import next_form
from webapp.cli.server import allow_many_connections

SECONDS_A_MOVE = 3
PASSWORD = "for-benchmarks-only"


class Site(NamedTuple):
    port: int
    process: psutil.Process
    folder: Path

    def cpu_seconds(self) -> float:
        return sum(sum(worker.cpu_times()[:2]) for worker in self.process.children())

    def worker_megabytes(self) -> int:
        return max(worker.memory_info().rss for worker in self.process.children()) // 10**6


@contextmanager
def serving(app: str = "webapp.cli.server.worker_app", workers: int = 2) -> Iterator[Site]:
    """Run an app factory under the same server and settings as the `blackjack` command."""
    allow_many_connections()
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    with tempfile.TemporaryDirectory() as folder:
        config = {
            "SECRET_KEY": "for benchmarks only",
            "DATA_DIR": folder,
            "CLASS_PASSWORD": PASSWORD,
        }
        code = (
            f"import sys; sys.path[:0] = {sys.path[:1]}; import functools, webapp.cli.server, "
            f"{app.partition('.')[0]}; "
            f"webapp.cli.server.run(functools.partial({app}, {config}), "
            f"'127.0.0.1', {port}, {workers})"
        )
        with subprocess.Popen([sys.executable, "-c", code], stdout=subprocess.PIPE) as server:
            try:
                server.stdout.readline()
                time.sleep(2)  # Until every worker listens.
                yield Site(port, psutil.Process(server.pid), Path(folder))
            finally:
                server.terminate()


class Connection(asyncio.Protocol):
    """Just enough HTTP: a client library would take half of one of the server's two cores."""

    is_open = True

    def connection_made(self, transport) -> None:
        self.transport = transport

    def connection_lost(self, _) -> None:
        self.is_open = False
        if not self.answer.done():
            self.answer.set_exception(ConnectionError("the server hung up"))

    def send(self, request: str) -> asyncio.Future:
        self.received = b""
        self.answer = asyncio.get_running_loop().create_future()
        self.transport.write(request.encode())
        return self.answer

    def data_received(self, data: bytes) -> None:
        self.received += data
        head, gap, body = self.received.partition(b"\r\n\r\n")
        is_whole = gap and len(body) == int(header(head.decode(), "content-length"))
        if is_whole and not self.answer.cancelled():
            self.answer.set_result((head.decode(), body.decode()))


def header(head: str, name: str) -> str:
    return head.partition(f"\r\n{name}: ")[2].partition("\r\n")[0]


class Player:
    """One cookie and one keep-alive connection. Any failed request ends the benchmark."""

    has_scripts = True  # The pages' script asks for the next page in place of a redirect.

    def __init__(self, site: Site) -> None:
        self.port = site.port
        self.connection = None
        self.turn = asyncio.Lock()
        self.cookie = self.html = ""
        self.outcomes: Counter[str] = Counter()

    async def fetch(self, url: str, form: dict[str, str] | None = None) -> str:
        body = "&".join(f"{name}={value}" for name, value in (form or {}).items())
        request = (
            f"{'POST' if form else 'GET'} {url} HTTP/1.1\r\nHost: 127.0.0.1:{self.port}\r\n"
            f"Cookie: {self.cookie or 'blackjack='}\r\n"
            f"Prefer: return={'representation' if self.has_scripts else 'minimal'}\r\n"
            "Content-Type: application/x-www-form-urlencoded\r\n"
            f"Content-Length: {len(body)}\r\n\r\n{body}"
        )
        async with self.turn:
            if not (self.connection and self.connection.is_open):
                connect = asyncio.get_running_loop().create_connection
                _, self.connection = await connect(Connection, "127.0.0.1", self.port)
            head, text = await self.connection.send(request)
        location = header(head, "location")
        if head[9:12] not in ("200", "303") or "notice=" in location:
            raise RuntimeError(f"{url} was not acted on: {head}")
        self.cookie = header(head, "set-cookie").partition(";")[0] or self.cookie
        return await self.fetch(location) if location else text

    async def enter(self, url: str) -> None:
        self.html = await self.fetch(url)
        await self.move()

    async def move(self) -> None:
        before = self.html
        self.html = await self.fetch(*next_form(self.html))
        self.outcomes.update(re.findall(r'id="result" class="(\w+)"', self.html))
        if self.html == before:
            raise RuntimeError("a move changed nothing")


class PlayerWithoutScripts(Player):
    has_scripts = False


async def repeat(action, every: float, seconds: float, spread: float = 0) -> list[float]:
    """Time an action on a schedule, from when it was due: a stall cannot hide."""
    latencies = []
    due = time.monotonic() + random.uniform(0, every)
    end = time.monotonic() + seconds
    while due < end:
        await asyncio.sleep(due - time.monotonic())
        await action()
        latencies.append(time.monotonic() - due)
        due += every + random.uniform(-spread, spread)
    return latencies


async def crowd(actions, every: float, seconds: float, spread: float = 0) -> list[float]:
    timings = await asyncio.gather(*(repeat(each, every, seconds, spread) for each in actions))
    return [latency for latencies in timings for latency in latencies]


async def seat_players(site: Site, count: int, url: str = "/", kind=Player) -> list[Player]:
    players = [kind(site) for _ in range(count)]
    for first in range(0, count, 20):
        await asyncio.gather(*(player.enter(url) for player in players[first : first + 20]))
    return players


async def open_class(site: Site, action: str = "/class/open") -> tuple[Player, str]:
    """Return a new class's teacher and address."""
    teacher = Player(site)
    await teacher.fetch("/class")
    teacher.html = await teacher.fetch(action, {"step": "0", "password": PASSWORD})
    return teacher, "/class/" + re.search(r'id="class-code".*?>(\w+)', teacher.html)[1]


async def send_home(players: list[Player]) -> None:
    for player in players:
        player.connection.transport.close()
    await asyncio.sleep(0)


def run(benchmark) -> None:
    """Stop by itself, whatever the server does."""
    gc.disable()  # The players' own pauses would count as the server's.
    uvloop.run(asyncio.wait_for(benchmark, 300))


def describe(latencies: list[float]) -> str:
    cuts = statistics.quantiles(latencies, n=100, method="inclusive")
    p50, p95, worst = (1000 * value for value in (cuts[49], cuts[94], max(latencies)))
    return f"{len(latencies):,}, p50 {p50:.0f} ms, p95 {p95:.0f} ms, worst {worst:.0f} ms"


def print_ratio(what: str, ours: float, bare: float) -> None:
    print(f"{what}: {1e3 * ours:.2f} ms, ratio {ours / bare:.2f}", end=" ")
    print(f"(the bare app's two requests: {1e3 * bare:.2f} ms)")
