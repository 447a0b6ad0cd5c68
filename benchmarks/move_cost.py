"""One move (POST, redirect, page) beside a bare Flask app's, and the size of a first visit."""

import re
import statistics
import time

from harness import Player, Site, run, seat_players, send_home, serving

TURNS = 15
MOVES_A_TURN = 400


async def time_moves(site: Site, player: Player) -> tuple[float, float]:
    cpu, start = site.cpu_seconds(), time.perf_counter()
    for _ in range(MOVES_A_TURN):
        await player.move()
    return (time.perf_counter() - start) / MOVES_A_TURN, (site.cpu_seconds() - cpu) / MOVES_A_TURN


async def first_visit_bytes(site: Site) -> int:
    visitor = Player(site)
    page = await visitor.fetch("/")
    files = [await visitor.fetch(url) for url in re.findall(r'"(/static/.*?)"', page)]
    await send_home([visitor])
    return sum(len(text.encode()) for text in [page, *files])


async def main() -> None:
    with serving(workers=1) as ours, serving("bare.create_app", workers=1) as bare:
        players = await seat_players(ours, 1) + await seat_players(bare, 1)
        # The two take turns, so that a busy spell on the machine slows both.
        turns = [
            (await time_moves(ours, players[0]), await time_moves(bare, players[1]))
            for _ in range(TURNS)
        ]
        await send_home(players)
        for index, measure in enumerate(["seen by the client", "of the server's CPU"]):
            mine, theirs = (statistics.median(t[side][index] for t in turns) for side in (0, 1))
            print(f"{measure}: {1e3 * mine:.2f} ms, bare {1e3 * theirs:.2f} ms,", end=" ")
            print(f"ratio {mine / theirs:.2f}")
        print(f"first visit: {await first_visit_bytes(ours) / 1000:.1f} KB")


run(main())
