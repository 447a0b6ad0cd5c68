"""The solver's time and memory, and the simulator's rate beside OpenSpiel's blackjack."""

import random
import statistics
import time
import timeit

import psutil
import pyspiel

from webapp.analysis import exact, odds, simulate

HIT, STAND = 0, 1


def open_spiel(hands: int) -> None:
    game = pyspiel.load_game("blackjack")
    for _ in range(hands):
        state = game.new_initial_state()
        while not state.is_terminal():
            if state.is_chance_node():
                state.apply_action(random.choice(state.legal_actions()))
            else:
                state.apply_action(HIT if state.get_best_player_total(0) < 17 else STAND)


def rate(play, hands: int) -> float:
    start = time.process_time()
    play(hands)
    return hands / (time.process_time() - start)


def megabytes() -> float:
    return psutil.Process().memory_info().rss / 1e6


before = megabytes()
print(f"whole game: {timeit.timeit(exact, number=1):.2f} s, {megabytes() - before:.0f} MB kept")
look_up = timeit.timeit(lambda: odds("10S 6H", "KD 7C"), number=1000) / 1000
print(f"a look-up: {1e3 * look_up:.3f} ms")

# Both hit below 17. They take turns, so that a busy spell on the machine slows both.
turns = [(rate(lambda n: simulate(17, n), 4_000_000), rate(open_spiel, 30_000)) for _ in range(9)]
ours, theirs = map(statistics.median, zip(*turns, strict=True))
print(f"hands a second: {ours:,.0f}, OpenSpiel {theirs:,.0f}, ratio {ours / theirs:.0f}")
print(f"with best play: {rate(lambda n: simulate('best', n), 20_000_000):,.0f}")
