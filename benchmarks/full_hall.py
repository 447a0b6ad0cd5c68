"""1,000 people play alone for a minute and a half, each moving every 3 seconds."""

import asyncio

from harness import SECONDS_A_MOVE, crowd, describe, seat_players, send_home, serving


async def main() -> None:
    with serving() as site:
        players = await seat_players(site, 1000)
        latencies, memory = [], []
        for _ in range(3):
            latencies += await crowd([player.move for player in players], SECONDS_A_MOVE, 30)
            memory.append(site.worker_megabytes())
        await send_home(players)
    print(f"moves: {describe(latencies)}")
    print(f"largest worker after each 30 seconds: {memory} MB")


asyncio.run(main())
