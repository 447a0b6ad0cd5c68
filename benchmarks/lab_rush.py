"""300 people play while 30 more open the largest lab at once, on a server that has just started."""

import asyncio
import time

from harness import SECONDS_A_MOVE, Player, describe, repeat, run, seat_players, send_home, serving

LAB = "/lab?hands=100000&strategy=best,stand,17,21&seed="


async def main() -> None:
    with serving() as site:
        players = await seat_players(site, 300)
        visitors = [Player(site) for _ in range(30)]
        moves = []

        async def timed_move(player: Player) -> None:
            start = time.monotonic()
            await player.move()
            moves.append((start, time.monotonic() - start))

        playing = asyncio.gather(
            *(repeat(lambda p=player: timed_move(p), SECONDS_A_MOVE, 20) for player in players)
        )
        await asyncio.sleep(1)
        start = time.monotonic()
        await asyncio.gather(*(each.fetch(f"{LAB}{seed}") for seed, each in enumerate(visitors)))
        end = time.monotonic()
        await playing
        await send_home(players + visitors)
        print(f"all 30 labs answered in {end - start:.1f} s; worker {site.worker_megabytes()} MB")
    print(f"moves meanwhile: {describe([took for at, took in moves if start <= at <= end])}")


run(main())
