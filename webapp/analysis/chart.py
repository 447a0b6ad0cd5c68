"""The strategy chart: best play, reduced to the two totals."""

from collections import defaultdict
from itertools import groupby
from typing import NamedTuple

import numpy as np

from webapp.analysis.hands import BUST_TOTAL, Values, hand_table
from webapp.analysis.once import once
from webapp.analysis.position import Odds
from webapp.analysis.solver import TIE, solution
from webapp.analysis.strategies import positions
from webapp.analysis.thumb import Rule, move_by_total, rule_against
from webapp.game.classic import Move

# The dealer's hard totals make two tables, which keeps each narrow enough for a phone.
LOW_TOTALS = range(12)
HIGH_TOTALS = range(12, BUST_TOTAL)


class Total(NamedTuple):
    soft: bool
    total: int


class Cell(NamedTuple):
    move: Move
    depends: bool  # With some cards that make these totals, the other move is better.
    rule: Rule
    by_rule: Move

    @property
    def is_exception(self) -> bool:
        return self.move is not self.by_rule

    def is_wrong_for(self, odds: Odds) -> bool:
        return bool(odds.margin) and odds.best is not self.move


class Place(NamedTuple):
    """Where a position is in the chart."""

    player: Total
    dealer: Total
    cell: Cell


class Row(NamedTuple):
    """The player's totals from `first` to `last`, which all play alike."""

    first: Total
    last: Total
    cells: tuple[Cell, ...]

    def covers(self, total: Total) -> bool:
        return self.first <= total <= self.last

    @property
    def regions(self) -> list[tuple[Rule, int]]:
        """The rules that cover this row from left to right, each with its number of cells."""
        return [(rule, len(list(run))) for rule, run in groupby(cell.rule for cell in self.cells)]


class Chart(NamedTuple):
    dealer: list[Total]
    rows: list[Row]


@once
def cells() -> dict[tuple[Total, Total], Cell]:
    """For (player, dealer), pick the move that is worth more over the hands of best play.

    Hands that best play never reaches have no weight, but they can still be exceptions.
    """
    table = hand_table()
    totals = list(map(Total, table.soft.tolist(), table.total.tolist()))
    gain_of_hit: defaultdict[tuple[Total, Total], float] = defaultdict(float)
    better: defaultdict[tuple[Total, Total], set[Move]] = defaultdict(set)
    rules = {}
    for dealer, chances in positions("best"):
        gains = solution(dealer).gain
        gains[abs(gains) <= TIE] = 0
        for row in np.flatnonzero(table.possible(dealer)):
            key = totals[row], totals[table.row[dealer]]
            soft, total = totals[row]
            rules[key] = rule_against(dealer, soft), move_by_total(total, soft, dealer)
            gain_of_hit[key] += chances[row] * gains[row]
            if gains[row]:
                better[key].add(Move.HIT if gains[row] > 0 else Move.STAND)
    moves = {key: Move.HIT if gain > 0 else Move.STAND for key, gain in gain_of_hit.items()}
    return {key: Cell(move, bool(better[key] - {move}), *rules[key]) for key, move in moves.items()}


@once
def chart(dealer_soft: bool, totals: range = range(BUST_TOTAL)) -> Chart:
    """Make the table for some of the dealer's totals, joining the rows that play alike."""
    found = cells()
    wanted = {Total(dealer_soft, total) for total in totals}
    dealer = sorted(wanted & {against for _, against in found})
    lines = {
        player: tuple(found[player, against] for against in dealer)
        for player in sorted({player for player, _ in found})
    }
    alike = [list(run) for _, run in groupby(lines, lambda player: (player.soft, lines[player]))]
    return Chart(dealer, [Row(run[0], run[-1], lines[run[0]]) for run in alike])


def charts() -> list[Chart]:
    return [chart(False, LOW_TOTALS), chart(False, HIGH_TOTALS), chart(True)]


def place_of(player: Values, dealer: Values) -> Place:
    """Find a position in the chart."""
    totals = total_of(player), total_of(dealer)
    return Place(*totals, cells()[totals])


def total_of(hand: Values) -> Total:
    table = hand_table()
    return Total(bool(table.soft[table.row[hand]]), int(table.total[table.row[hand]]))
