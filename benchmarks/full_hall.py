"""1,000 people play alone for a minute and a half, each moving every 3 seconds."""

from harness import SECONDS_A_MOVE, crowd, describe, run, seat_players, send_home, serving


async def main() -> None:
    with serving() as site:
        players = await seat_players(site, 1000)
        latencies = []
        memory = []
        for _ in range(3):
            latencies.append(await crowd([each.move for each in players], SECONDS_A_MOVE, 30))
            memory.append(site.worker_megabytes())
        await send_home(players)
    print(f"moves in the first 30 seconds: {describe(latencies[0])}")
    print(f"all moves: {describe([each for part in latencies for each in part])}")
    print(f"largest worker after each 30 seconds: {memory} MB")


run(main())
