"""The strategy chart: best play, reduced to the two totals."""

from collections import defaultdict
from itertools import groupby
from typing import NamedTuple

import numpy as np

from webapp.analysis.hands import hand_table
from webapp.analysis.once import once
from webapp.analysis.solver import TIE, solution
from webapp.analysis.strategies import positions
from webapp.game.classic import Move


class Total(NamedTuple):
    soft: bool
    total: int


class Cell(NamedTuple):
    move: Move
    depends: bool  # With some cards that make these totals, the other move is better.


class Row(NamedTuple):
    """The player's totals from `first` to `last`, which all play alike."""

    first: Total
    last: Total
    cells: tuple[Cell, ...]


class Chart(NamedTuple):
    dealer: list[Total]
    rows: list[Row]


@once
def cells() -> dict[tuple[Total, Total], Cell]:
    """For (player, dealer), pick the move that is worth more over the hands of best play."""
    table = hand_table()
    totals = list(map(Total, table.soft.tolist(), table.total.tolist()))
    gains: defaultdict[tuple[Total, Total], list[tuple[float, float]]] = defaultdict(list)
    for dealer, chances in positions("best"):
        gain = solution(dealer).gain
        for row in np.flatnonzero(chances[: table.bust]):
            gains[totals[row], totals[table.row[dealer]]].append((chances[row], gain[row]))
    return {key: choose(weighted) for key, weighted in gains.items()}


def choose(weighted: list[tuple[float, float]]) -> Cell:
    if sum(chance * gain for chance, gain in weighted if abs(gain) > TIE) > 0:
        return Cell(Move.HIT, any(gain < -TIE for _, gain in weighted))
    return Cell(Move.STAND, any(gain > TIE for _, gain in weighted))


@once
def chart(dealer_soft: bool) -> Chart:
    found = cells()
    dealer = sorted({against for _, against in found if against.soft == dealer_soft})
    lines = {
        player: tuple(found[player, against] for against in dealer)
        for player in sorted({player for player, _ in found})
    }
    alike = [list(run) for _, run in groupby(lines, lambda player: (player.soft, lines[player]))]
    return Chart(dealer, [Row(run[0], run[-1], lines[run[0]]) for run in alike])
