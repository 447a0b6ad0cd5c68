"""Where to draw win rates, a class's hands and a score's parts, measured from the top left."""

from collections.abc import Iterable, Mapping, Sequence
from math import ceil, floor, log10
from typing import NamedTuple

from webapp.analysis.convergence import Run
from webapp.analysis.experiment import Trials

# The most that one character of a label takes of the chart's width, on the narrowest phone.
CHARACTER_WIDTH = 3.4
# More hands than this are too thin to see one by one from the back of a room.
MOST_MARKS = 40
SIGNS = {"win": "✓", "unfinished": "?", "draw": "=", "loss": "✗"}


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
    """Hands go across from hand `first`, on a logarithmic scale, and the win rate goes up."""

    def __init__(self, runs: Sequence[Run], first: int = 1) -> None:
        runs = [run._replace(points=[p for p in run.points if p.hands >= first]) for run in runs]
        self.first = runs[0].points[0].hands
        self.last = max(runs[0].points[-1].hands, 10)
        rates = [wins / hands for run in runs for hands, wins in run.points]
        rates += [edge for run in runs for edge in run.band(self.first)]
        step = next((step for step in (1, 2, 5, 10) if max(rates) - min(rates) < step * 0.065), 20)
        self.low = step * floor(100 * min(rates) / step)
        self.high = step * ceil(100 * max(rates) / step)

        powers = [10**power for power in range(ceil(log10(self.first)), ceil(log10(self.last)))]
        labelled = powers or [self.first]
        *ticks, end = [Tick(self.x(hands), f"{hands:,}") for hands in [*labelled, self.last]]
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
        above = [(hands, run.band(hands)[1]) for hands in shown]
        below = [(hands, run.band(hands)[0]) for hands in reversed(shown)]
        line = self.points((hands, wins / hands) for hands, wins in run.points)
        return Curve(run.strategy, line, self.points(above + below), self.y(run.exact.win))


class Mark(NamedTuple):
    outcome: str
    left: float
    width: float
    label: str


def marks(trials: Trials) -> list[Mark]:
    """Fill a row with hands, wins first: a mark for each, or for each outcome if they are many."""
    found = []
    done = 0
    wins, draws, losses = trials.ended
    for outcome, count in zip(SIGNS, (wins, trials.unfinished, draws, losses), strict=True):
        for size in [1] * count if trials.hands <= MOST_MARKS else [count]:
            width = 100 * size / trials.hands
            has_room = size > 1 and width > 10
            label = f"{SIGNS[outcome]} {size:,}" if has_room else SIGNS[outcome] * (width > 2)
            found.append(Mark(outcome, 100 * done / trials.hands, width, label))
            done += size
    return found


class Bar(NamedTuple):
    """One part of a score. Its places are shares of the row's width."""

    label: str
    value: float
    left: float
    width: float
    zero: float


def bars(parts: Mapping[str, float]) -> list[Bar]:
    """Lay out a score's parts either side of zero."""
    low = min(parts.values())
    size = max(parts.values()) - low or 1
    return [
        Bar(label, value, (min(value, 0) - low) / size, abs(value) / size, abs(low) / size)
        for label, value in parts.items()
    ]
