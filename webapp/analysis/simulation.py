"""Playing very many hands: real decks, dealt side by side, a chunk at a time."""

from collections.abc import Iterator
from math import ceil
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from webapp.analysis.hands import (
    DEALER_STARTS,
    DECK_VALUES,
    OUTCOMES,
    Flags,
    Integers,
    hand_table,
)
from webapp.analysis.once import once
from webapp.analysis.position import Chances
from webapp.analysis.strategies import parse_strategy, policy
from webapp.game.cards import FULL_DECK

# Decks in a chunk: few enough to stay in the processor's cache. A seed's cards depend on it.
CHUNK = 16_384
# Before a hand's last card, the two sides hold at most 21 + 16 points. The 15 lowest cards
# make 36, so no hand uses more than 16.
MOST_CARDS = 16

# One deck in each column, top card first. A card is its place in FULL_DECK.
DeckColumns = NDArray[np.uint8]


class Counts(NamedTuple):
    wins: int
    draws: int
    losses: int

    @property
    def hands(self) -> int:
        return sum(self)

    @property
    def shares(self) -> Chances:
        return Chances(*(number / self.hands for number in self))


def shuffled_decks(bits: np.random.SFC64) -> DeckColumns:
    """Shuffle a chunk of decks, as far down as a hand can reach.

    It uses the generator's raw bits, whose stream NumPy keeps the same in every version.
    """
    # Each card is first a random place among the cards that are still left...
    places = np.empty((MOST_CARDS, CHUNK), dtype=np.uint8)
    for depth in range(MOST_CARDS):
        share = ceil(2**32 / (len(FULL_DECK) - depth))
        places[depth] = bits.random_raw(CHUNK // 2).view(np.uint32) // share
    # ...and becomes a place in the whole deck by stepping over each card taken before it.
    for depth in reversed(range(MOST_CARDS - 1)):
        later = places[depth + 1 :]
        later += (later >= places[depth]).view(np.uint8)
    return places


@once
def policies(strategy: str) -> Flags:
    """Entry [dealer's row, player's row] tells whether the strategy hits."""
    table = hand_table()
    hits = np.zeros((table.by_size[2].stop, len(table.total)), dtype=bool)
    for dealer in DEALER_STARTS:
        hits[table.row[dealer]] = policy(strategy, dealer)
    return hits


@once
def after_card() -> Integers:
    """Entry [hand's row, card] is the hand's row once it holds that card too."""
    return np.take(hand_table().after, [value - 1 for value in DECK_VALUES], axis=1)


def play(decks: DeckColumns, strategy: str) -> Integers:
    """Play one hand from each deck, and return the outcomes as positions in OUTCOMES."""
    table = hand_table()
    hits = policies(strategy)
    after = after_card()
    player = pick(after, after[table.row[()]].take(decks[0]), decks[1])
    dealer = pick(after, after[table.row[()]].take(decks[2]), decks[3])

    # `games` lists the decks that are still being drawn from.
    games = np.flatnonzero(pick(hits, dealer, player))
    for cards in decks[4:]:
        if not games.size:
            break
        player[games] = hands = pick(after, player.take(games), cards.take(games))
        games = games.compress(pick(hits, dealer.take(games), hands))

    games = np.flatnonzero(table.dealer_draws.take(dealer) & (player != table.bust))
    depth = table.size.take(player.take(games)) + 2
    while games.size:
        dealer[games] = hands = pick(after, dealer.take(games), pick(decks, depth, games))
        going_on = np.flatnonzero(table.dealer_draws.take(hands))
        games = games.take(going_on)
        depth = depth.take(going_on) + 1

    return pick(table.outcome, table.total.take(player), table.total.take(dealer))


def pick(array: NDArray[Any], rows: Integers, columns: NDArray[Any]) -> NDArray[Any]:
    """Return `array[rows, columns]`, in a fraction of the time."""
    found: NDArray[Any] = array.take(rows * array.shape[1] + columns)
    return found


def outcome_chunks(strategy: str, hands: int, seed: int | None) -> Iterator[Integers]:
    """Play hands a chunk at a time.

    A seed gives every strategy the same decks, and a longer run starts as a shorter one does.
    """
    bits = np.random.SFC64(seed)
    for start in range(0, hands, CHUNK):
        yield play(shuffled_decks(bits), strategy)[: hands - start]


def count(outcomes: Integers) -> Integers:
    return np.bincount(outcomes, minlength=len(OUTCOMES))


def simulate(strategy: str | int, hands: int, seed: int | None = None) -> Counts:
    """Play `hands` hands with a strategy that `exact` takes, in constant memory."""
    if hands < 1:
        raise ValueError(f"the number of hands must be at least 1, not {hands}")
    chunks = outcome_chunks(parse_strategy(strategy), hands, seed)
    return Counts(*map(int, sum(map(count, chunks), np.zeros(len(OUTCOMES), dtype=np.int64))))
