"""The numbers that stand for students on a board that hides names."""

from collections.abc import Container
from random import Random

# Four digits, so that nobody takes one for a place in the order of joining.
ALIASES = range(1000, 10_000)


def new_alias(game: str, taken: Container[int]) -> int:
    """Draw a free number. A student's game id is random and secret, so it serves as the seed."""
    rng = Random(game)
    while (alias := rng.choice(ALIASES)) in taken:
        continue
    return alias
