"""Ways to play a whole game, and their exact results."""

from collections.abc import Iterator

import numpy as np

from webapp.analysis.hands import DEALER_STARTS, Flags, Floats, Values, hand_table
from webapp.analysis.once import once
from webapp.analysis.position import Chances
from webapp.analysis.solver import solution
from webapp.analysis.thumb import lowest_stand
from webapp.game.typed import InputError, plain, quoted

STRATEGIES = ("best", "rules", "stand", *map(str, range(12, 22)))


def parse_strategy(strategy: str | int) -> str:
    name = plain(str(strategy)).lower()
    if name not in STRATEGIES:
        choices = "best, rules, stand, or 12 to 21"
        raise InputError(f"{quoted(name)} is not a strategy. Choose {choices}.")
    return name


def policy(strategy: str, dealer: Values) -> Flags:
    """Tell, for each hand, whether the strategy hits."""
    if strategy == "best":
        return solution(dealer).hits
    table = hand_table()
    if strategy == "rules":
        soft = lowest_stand(dealer, soft=True)
        hard = lowest_stand(dealer, soft=False)
        return table.total < np.where(table.soft, soft, hard)
    return table.total < (0 if strategy == "stand" else int(strategy))


def reach(dealer: Values, hits: Flags) -> Floats:
    """Give the chance that a player who starts with no cards ever holds each hand."""
    table = hand_table()
    next_card = table.next_card(dealer)
    reached = np.zeros(len(hits))
    reached[table.row[()]] = 1
    for size, rows in enumerate(table.by_size):
        drawing = reached[rows] * (hits[rows] | (size < 2))
        np.add.at(reached, table.after[rows], drawing[:, None] * next_card[rows])
    return reached


def positions(strategy: str) -> Iterator[tuple[Values, Floats]]:
    """For each dealer start, give the chance that a game passes through each hand."""
    table = hand_table()
    dealt = reach((), policy("stand", ()))
    for dealer in DEALER_STARTS:
        chances = dealt[table.row[dealer]] * reach(dealer, policy(strategy, dealer))
        chances[: table.by_size[2].start] = 0  # Hands that are still being dealt.
        yield dealer, chances


@once
def exact(strategy: str | int = "best") -> Chances:
    """Give the whole game's chances for "best", "rules", "stand", or hitting below 12 to 21."""
    name = parse_strategy(strategy)
    total = np.zeros(len(Chances._fields))
    for dealer, chances in positions(name):
        total += (chances * ~policy(name, dealer)) @ solution(dealer).stand
    return Chances(*total.tolist())
