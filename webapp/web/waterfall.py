"""Where to draw a score's parts: each bar starts where the last one ended. Places are shares."""

from typing import NamedTuple

from webapp.analysis.explain import amount, shown_parts
from webapp.analysis.record import Split


class Bar(NamedTuple):
    label: str
    figure: str
    is_gain: bool
    left: float
    width: float
    zero: float


def waterfall(split: Split) -> list[Bar]:
    expected, mistakes, _ = shown_parts(split)
    deserved = expected - mistakes
    spans = {
        "Best play": (0, expected),
        "Mistakes": (expected, deserved),
        "Luck": (deserved, split.score),
        "Score": (0, split.score),
    }
    low = min(0, deserved, split.score)
    size = max(expected, split.score) - low or 1
    return [
        Bar(
            label,
            signed(round(end - start, 1)),
            end >= start,
            (min(start, end) - low) / size,
            abs(end - start) / size,
            -low / size,
        )
        for label, (start, end) in spans.items()
    ]


def signed(number: float) -> str:
    return ("+" if number > 0 else "\N{MINUS SIGN}" if number else "") + amount(number)
