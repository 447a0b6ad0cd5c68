"""Starting positions that teach: where a sensible habit is wrong, and their near neighbours."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from numpy.random import RandomState

from webapp.analysis.hands import DEALER_STARTS, Values, hand_table
from webapp.analysis.once import once
from webapp.analysis.solver import solution
from webapp.game import Card, Deck
from webapp.game.classic import DEALER_STANDS_ON, Move
from webapp.game.player import LIMIT, hand_total

# For each better move: three hands where the habit is wrong, and two neighbours where it is right.
HANDS_A_MOVE = {True: 3, False: 2}
HANDS_A_SET = len(Move) * sum(HANDS_A_MOVE.values())
# Five hands in 100. A smaller gap between the moves is a near tie, and teaches nothing.
CLEAR_MARGIN = 0.05
LOWEST_TO_BUST = 12
OBVIOUS = 19  # Nobody needs teaching to stand on this.


class Start(NamedTuple):
    player: Values
    dealer: Values
    best: Move

    @property
    def breaks_the_habit(self) -> bool:
        """The habit is the dealer's own: hit below 17."""
        return (self.best is Move.HIT) != (hand_total(self.player) < DEALER_STANDS_ON)

    def totals(self, player_more: int = 0, dealer_more: int = 0) -> tuple[int, int, bool, bool]:
        player, dealer = hand_total(self.player), hand_total(self.dealer)
        return player + player_more, dealer + dealer_more, 1 in self.player, 1 in self.dealer


def band(hand: Values) -> str:
    """Name the group of totals that play alike."""
    if 1 in hand:
        return "soft"
    total = hand_total(hand)
    return "low" if total < LOWEST_TO_BUST else "stiff" if total < DEALER_STANDS_ON else "high"


def clear_starts() -> Iterator[Start]:
    for dealer in DEALER_STARTS:
        gain = solution(dealer).gain
        for player in DEALER_STARTS:
            margin = gain[hand_table().row[player]]
            if abs(margin) >= CLEAR_MARGIN and LOWEST_TO_BUST <= hand_total(player) < LIMIT:
                yield Start(player, dealer, Move.HIT if margin > 0 else Move.STAND)


@once
def kinds(best: Move, breaks_the_habit: bool) -> list[list[Start]]:
    """Group such hard hands by the bands of both sides."""
    starts = list(clear_starts())
    traps = {start.totals() for start in starts if start.breaks_the_habit}
    groups = defaultdict(list)
    for start in starts:
        near = {start.totals(*more) for more in [(-1, 0), (1, 0), (0, -1), (0, 1)]}
        is_hard = start.breaks_the_habit or (near & traps and hand_total(start.player) < OBVIOUS)
        if is_hard and (start.best, start.breaks_the_habit) == (best, breaks_the_habit):
            groups[band(start.player), band(start.dealer)].append(start)
    return list(groups.values())


def hard_hands(seed: int) -> list[tuple[Card, ...]]:
    """Pick a set: five to hit and five to stand, of varied kinds, in a random order.

    A hand is the player's two cards, then the dealer's two. Links depend on a seed's set.
    """
    rng = RandomState(seed)
    starts = []
    for move, (breaks_the_habit, wanted) in product(Move, HANDS_A_MOVE.items()):
        groups = kinds(move, breaks_the_habit)
        for kind in rng.permutation(len(groups))[:wanted]:
            starts.append(groups[kind][rng.randint(len(groups[kind]))])
    return [with_suits(starts[place], rng) for place in rng.permutation(HANDS_A_SET)]


def with_suits(start: Start, rng: RandomState) -> tuple[Card, ...]:
    deck = Deck(rng)
    deck.shuffle()
    cards: list[Card] = []
    for value in start.player + start.dealer:
        cards.append(next(c for c in deck.deck if c.get_value() == value and c not in cards))
    return tuple(cards)
