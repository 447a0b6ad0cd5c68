"""Where to draw a chart of running win rates. Positions are percentages, from the top left."""

from collections.abc import Iterable, Sequence
from math import ceil, floor, log10
from typing import NamedTuple

from webapp.analysis.convergence import Run

# The most that one character of a label takes of the chart's width, on the narrowest phone.
CHARACTER_WIDTH = 3.4


class Tick(NamedTuple):
    at: str
    label: str

    def is_clear_of(self, later: "Tick") -> bool:
        """Tell whether the two centred labels leave a character's width between them."""
        characters = (len(self.label) + len(later.label)) / 2 + 1
        return float(later.at) - float(self.at) >= characters * CHARACTER_WIDTH


class Curve(NamedTuple):
    strategy: str
    line: str
    band: str
    exact: str


class Plot:
    """Hands go across, on a logarithmic scale, and the win rate goes up."""

    def __init__(self, runs: Sequence[Run]) -> None:
        self.first = runs[0].points[0].hands
        self.last = max(runs[0].points[-1].hands, 10)
        rates = [wins / hands for run in runs for hands, wins in run.points]
        rates += [run.exact.win + side * run.margin(self.first) for run in runs for side in (-1, 1)]
        step = 5 if max(rates) - min(rates) < 0.3 else 10 if max(rates) - min(rates) < 0.7 else 20
        self.low = max(0, step * floor(100 * min(rates) / step))
        self.high = min(100, step * ceil(100 * max(rates) / step))

        powers = [10**power for power in range(ceil(log10(self.first)), ceil(log10(self.last)))]
        *ticks, end = [Tick(self.x(hands), f"{hands:,}") for hands in [*powers, self.last]]
        self.across = [tick if tick.is_clear_of(end) else Tick(tick.at, "") for tick in ticks]
        self.across.append(end)
        self.up = [Tick(self.y(n / 100), f"{n}%") for n in range(self.low, self.high + 1, step)]
        self.curves = [self.curve(run) for run in runs]

    def x(self, hands: int) -> str:
        return f"{100 * log10(hands / self.first) / log10(self.last / self.first):.1f}"

    def y(self, rate: float) -> str:
        return f"{100 * (self.high - 100 * rate) / (self.high - self.low):.1f}"

    def points(self, rates: Iterable[tuple[int, float]]) -> str:
        return " ".join(f"{self.x(hands)},{self.y(rate)}" for hands, rate in rates)

    def curve(self, run: Run) -> Curve:
        shown = [point.hands for point in run.points]
        above = [(hands, run.exact.win + run.margin(hands)) for hands in shown]
        below = [(hands, run.exact.win - run.margin(hands)) for hands in reversed(shown)]
        line = self.points((hands, wins / hands) for hands, wins in run.points)
        return Curve(run.strategy, line, self.points(above + below), self.y(run.exact.win))
