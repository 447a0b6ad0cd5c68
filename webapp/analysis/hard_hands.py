"""Starts that teach: traps, where copying the dealer is wrong, and their near neighbours."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from numpy.random import RandomState

from webapp.analysis.hands import DEALER_STARTS, Values, hand_table
from webapp.analysis.once import once
from webapp.analysis.solver import solution
from webapp.analysis.thumb import Rule, move_by_rule, rule_for
from webapp.game import Card, Deck
from webapp.game.classic import Move, dealer_must_draw
from webapp.game.player import LIMIT, hand_total, values

# For each better move: three traps, and two neighbours that are none. Both moves get as many, since
# most traps are wrong hits, and would teach "always stand".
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
    def is_trap(self) -> bool:
        """Tell whether copying the dealer, as most beginners do, gives the wrong move."""
        return (self.best is Move.HIT) != dealer_must_draw(self.player)

    def totals(self, player_more: int = 0, dealer_more: int = 0) -> tuple[int, int, bool, bool]:
        player, dealer = hand_total(self.player), hand_total(self.dealer)
        return player + player_more, dealer + dealer_more, 1 in self.player, 1 in self.dealer


def band(hand: Values) -> str:
    """Name the group of totals that play alike."""
    if 1 in hand:
        return "soft"
    if hand_total(hand) < LOWEST_TO_BUST:
        return "low"
    return "stiff" if dealer_must_draw(hand) else "high"


def clear_starts() -> Iterator[Start]:
    """List the starts that leave a real choice, and where one move is clearly the better."""
    for dealer in DEALER_STARTS:
        gain = solution(dealer).gain
        for player in DEALER_STARTS:
            margin = gain[hand_table().row[player]]
            if abs(margin) >= CLEAR_MARGIN and LOWEST_TO_BUST <= hand_total(player) < LIMIT:
                yield Start(player, dealer, Move.HIT if margin > 0 else Move.STAND)


@once
def kinds(best: Move, is_trap: bool) -> list[list[Start]]:
    """Group the traps or the neighbours that have this better move, by both sides' bands."""
    starts = list(clear_starts())
    traps = {start.totals() for start in starts if start.is_trap}
    groups = defaultdict(list)
    for start in starts:
        near = {start.totals(*more) for more in [(-1, 0), (1, 0), (0, -1), (0, 1)]}
        is_hard = start.is_trap or (near & traps and hand_total(start.player) < OBVIOUS)
        if is_hard and (start.best, start.is_trap) == (best, is_trap):
            groups[band(start.player), band(start.dealer)].append(start)
    return list(groups.values())


def hard_hands(seed: int) -> list[tuple[Card, ...]]:
    """Pick a set: five to hit and five to stand, of varied kinds, in a random order.

    A hand is the player's two cards, then the dealer's two. Links depend on a seed's set.
    """
    rng = RandomState(seed)
    starts = []
    for move, (is_trap, wanted) in product(Move, HANDS_A_MOVE.items()):
        groups = kinds(move, is_trap)
        for kind in rng.permutation(len(groups))[:wanted]:
            starts.append(groups[kind][rng.randint(len(groups[kind]))])
    return [as_cards(starts[place], rng) for place in rng.permutation(HANDS_A_SET)]


def hand_to_teach(deals: Sequence[Sequence[Card]], seed: int) -> tuple[Card, ...]:
    """Pick a class's next hard hand, given the cards that it has been dealt so far.

    The rules take turns, and the hand is one that its rule gets right. Among those it prefers
    a new pair of totals, then a trap, then a new total for the player.
    """
    dealt = [(values(cards[:2]), values(cards[2:4])) for cards in deals]
    last_dealt = {rule_for(*start): place for place, start in enumerate(dealt)}
    rule = min(Rule, key=lambda rule: last_dealt.get(rule, -1))
    pairs = Counter((hand_total(player), hand_total(dealer)) for player, dealer in dealt)
    own = Counter(hand_total(player) for player, _ in dealt)

    starts = [
        start
        for move, is_trap in product(Move, HANDS_A_MOVE)
        for group in kinds(move, is_trap)
        for start in group
        if rule_for(start.player, start.dealer) is rule
        and move_by_rule(start.player, start.dealer) is start.best
        and hand_total(start.dealer) < LIMIT  # Nobody wins against 21, which is no experiment.
    ]

    def staleness(start: Start) -> tuple[int, bool, int]:
        player, dealer = hand_total(start.player), hand_total(start.dealer)
        return pairs[player, dealer], not start.is_trap, own[player]

    rng = RandomState(seed)
    shuffled = (starts[place] for place in rng.permutation(len(starts)))
    return as_cards(min(shuffled, key=staleness), rng)


def as_cards(start: Start, rng: RandomState) -> tuple[Card, ...]:
    """Pick four real cards that have a start's values."""
    deck = Deck(rng)
    deck.shuffle()
    cards: list[Card] = []
    for value in start.player + start.dealer:
        cards.append(next(c for c in deck.deck if c.get_value() == value and c not in cards))
    return tuple(cards)
