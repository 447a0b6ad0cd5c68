"""Where to draw a score and its parts, as bars either side of zero. Places are shares of a row."""

from typing import NamedTuple

from webapp.analysis.explain import amount, shown_parts
from webapp.analysis.record import Split


class Bar(NamedTuple):
    label: str
    value: float
    left: float
    width: float
    zero: float

    @property
    def figure(self) -> str:
        sign = "+" if self.value > 0 else "\N{MINUS SIGN}" if self.value else ""
        return sign + amount(self.value)


def score_bars(split: Split) -> list[Bar]:
    expected, mistakes, luck = shown_parts(split)
    parts = {"Best play": expected, "Mistakes": -mistakes, "Luck": luck, "Score": split.score}
    low = min(parts.values())
    size = max(parts.values()) - low or 1
    return [
        Bar(label, value, (min(value, 0) - low) / size, abs(value) / size, abs(low) / size)
        for label, value in parts.items()
    ]
