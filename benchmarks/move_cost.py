"""One move beside a bare Flask app's POST, redirect and page, and the size of a first visit."""

import re
import statistics
import time
from pathlib import Path

from harness import (
    Player,
    PlayerWithoutScripts,
    Site,
    print_ratio,
    run,
    seat_players,
    send_home,
    serving,
)

STATIC = Path(__file__).parent.parent / "static"
TURNS = 15
MOVES_A_TURN = 400


async def time_moves(site: Site, player: Player) -> tuple[float, float]:
    cpu = site.cpu_seconds()
    start = time.perf_counter()
    for _ in range(MOVES_A_TURN):
        await player.move()
    return (time.perf_counter() - start) / MOVES_A_TURN, (site.cpu_seconds() - cpu) / MOVES_A_TURN


async def first_visit_bytes(site: Site) -> int:
    """Add up the first page, the files that it names, and the scripts that those import."""
    visitor = Player(site)
    page = await visitor.fetch("/")
    await send_home([visitor])
    names = set(re.findall(r'"/static/\w+/(.*?)"', page))
    for script in [name for name in names if name.endswith(".js")]:
        names |= set(re.findall(r'from "\./(.*?)"', (STATIC / script).read_text(encoding="utf-8")))
    return len(page.encode()) + sum((STATIC / name).stat().st_size for name in names)


async def main() -> None:
    with serving(workers=1) as ours, serving("bare.create_app", workers=1) as bare:
        sides = [(ours, Player), (ours, PlayerWithoutScripts), (bare, Player)]
        seats = [(site, *await seat_players(site, 1, kind=kind)) for site, kind in sides]
        # They take turns, so that a busy spell on the machine slows all three.
        turns = [[await time_moves(*seat) for seat in seats] for _ in range(TURNS)]
        await send_home([player for _, player in seats])
        for side, move in enumerate(["a move as the pages send it", "without JavaScript"]):
            for index, measure in enumerate(["at the client", "in server CPU"]):
                mine, theirs = (statistics.median(t[s][index] for t in turns) for s in (side, -1))
                print_ratio(f"{move}, {measure}", mine, theirs)
        print(f"first visit: {await first_visit_bytes(ours) / 1000:.1f} KB")


run(main())
