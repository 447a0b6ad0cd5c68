"""Four rules of thumb that a player can remember. The exact odds stay the judge of every move."""

from typing import NamedTuple

from webapp.analysis.hands import Values
from webapp.game.classic import DEALER_STANDS_ON, Move, dealer_must_draw
from webapp.game.player import hand_total, is_soft

STRONG_TOTALS = range(7, 12)


class Rule(NamedTuple):
    name: str
    title: str
    hit_below: int | None  # None is the dealer's total.
    when: str
    do: str
    because: str
    # These are parts of a verdict or a summary.
    subject: str
    why_hit: str
    why_stand: str

    @property
    def sentence(self) -> str:
        return f"When {self.when}, {self.do}: {self.because}."


CATCH_UP = Rule(
    name="catch-up",
    title="Catch up",
    hit_below=None,
    when=f"the dealer has {DEALER_STANDS_ON} or more",
    do="hit until you are level or ahead",
    because="the dealer draws no more, so standing behind is a sure loss",
    subject=f"a dealer on {DEALER_STANDS_ON} or more",
    why_hit="catch up with a dealer who draws no more",
    why_stand="stop once you have caught up",
)
SOFT = Rule(
    name="soft",
    title="Soft hand",
    hit_below=18,
    when="your total is soft (an Ace counts 11)",
    do="hit below 18",
    because="one card cannot bust you",
    subject="a soft total",
    why_hit="one card cannot bust a soft hand",
    why_stand="a soft hand is good enough from 18",
)
WEAK = Rule(
    name="weak",
    title="Weak dealer",
    hit_below=12,
    when="the dealer has 4 to 6, or 12 to 16",
    do="hit below 12, then stand",
    because="never risk a bust against a dealer who may bust",
    subject="a weak dealer",
    why_hit="hit below 12, even against a weak dealer",
    why_stand="let a weak dealer take the risk",
)
STRONG = Rule(
    name="strong",
    title="Strong dealer",
    hit_below=17,
    when="the dealer has 7 to 11",
    do="hit below 17",
    because="this dealer usually ends on 17 or more",
    subject="a strong dealer",
    why_hit="hit below 17 against a strong dealer",
    why_stand="17 is enough, even against a strong dealer",
)
RULES = (CATCH_UP, SOFT, WEAK, STRONG)


def rule_against(dealer: Values, soft: bool) -> Rule:
    """Return the first rule that applies to a soft or a hard hand against this dealer."""
    if not dealer_must_draw(dealer):
        return CATCH_UP
    if soft:
        return SOFT
    return STRONG if hand_total(dealer) in STRONG_TOTALS else WEAK


def lowest_stand(dealer: Values, soft: bool) -> int:
    """Return the lowest total that the rules stand on."""
    return rule_against(dealer, soft).hit_below or hand_total(dealer)


def rule_for(player: Values, dealer: Values) -> Rule:
    return rule_against(dealer, is_soft(player))


def move_by_rule(player: Values, dealer: Values) -> Move:
    return Move.HIT if hand_total(player) < lowest_stand(dealer, is_soft(player)) else Move.STAND
