"""Four rules of thumb that a player can remember. The exact odds stay the judge of every move."""

from enum import StrEnum

from webapp.analysis.hands import Values
from webapp.game.classic import Move, dealer_must_draw
from webapp.game.player import hand_total, is_soft


class Rule(StrEnum):
    CATCH_UP = "catch-up"
    SOFT = "soft"
    WEAK = "weak"
    STRONG = "strong"


STRONG_TOTALS = range(7, 12)
HIT_BELOW = {Rule.SOFT: 18, Rule.WEAK: 12, Rule.STRONG: 17}


def rule_against(dealer: Values, soft: bool) -> Rule:
    """Return the first rule that applies to a soft or a hard hand against this dealer."""
    if not dealer_must_draw(dealer):
        return Rule.CATCH_UP
    if soft:
        return Rule.SOFT
    return Rule.STRONG if hand_total(dealer) in STRONG_TOTALS else Rule.WEAK


def lowest_stand(dealer: Values, soft: bool) -> int:
    """Return the lowest total that the rules stand on."""
    rule = rule_against(dealer, soft)
    return hand_total(dealer) if rule is Rule.CATCH_UP else HIT_BELOW[rule]


def rule_for(player: Values, dealer: Values) -> Rule:
    return rule_against(dealer, is_soft(player))


def move_by_total(total: int, soft: bool, dealer: Values) -> Move:
    return Move.HIT if total < lowest_stand(dealer, soft) else Move.STAND


def move_by_rule(player: Values, dealer: Values) -> Move:
    return move_by_total(hand_total(player), is_soft(player), dealer)
