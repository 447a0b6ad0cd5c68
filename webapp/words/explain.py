"""Verdicts in plain words: the reason first, then the fewest figures that show it."""

from collections.abc import Sequence
from typing import NamedTuple

from webapp.analysis.coach import CLOSE_CALL, Opinion, Verdict
from webapp.game import Card
from webapp.game.classic import Move, Outcome, dealer_must_draw
from webapp.game.player import hand_total, is_soft, values
from webapp.game.rounds import Round
from webapp.words.figures import DOING, least_figures
from webapp.words.rules import PHRASES

# How many verdicts fit under the cards as whole sentences.
ROOM_FOR = 2


class Line(NamedTuple):
    """One move in a hand's review. A line that is not shown is still read by a screen reader."""

    verdict: Verdict
    text: str
    is_shown: bool


def position(player: Sequence[Card], dealer: Sequence[Card], explained: bool = True) -> str:
    """Name a position: "soft 17 (Ace as 11) against 8". A dealer who stands is just a total."""
    held, against = values(player), values(dealer)
    ours, theirs = str(hand_total(held)), str(hand_total(against))
    note = " (Ace as 11)" if explained else ""
    if is_soft(held):
        ours, note = f"soft {ours}{note}", ""
    if is_soft(against) and dealer_must_draw(against):
        theirs = f"soft {theirs}{note}"
    return f"{ours} against {theirs}"


def better_move(verdict: Verdict) -> str:
    """Say which move was better, and where: "Standing was better on 13 against 16"."""
    where = position(verdict.player, verdict.dealer)
    if not verdict.odds.margin:
        return f"Hitting and standing were equal on {where}"
    doing = DOING[verdict.odds.best].capitalize()
    return f"{doing} was {'right' if verdict.was_best else 'better'} on {where}"


def in_full(verdict: Verdict, with_rule: bool = True) -> str:
    """Give the better move, its rule if that leads to it, and the figures."""
    odds, phrases = verdict.odds, PHRASES[verdict.rule]
    if not odds.margin:
        return f"{better_move(verdict)}."
    if odds.margin < CLOSE_CALL:
        return f"{better_move(verdict)}, but by less than 1 in 100: a close call."
    if verdict.was_best and odds.worse.sure is Outcome.LOSS:
        return f"{better_move(verdict)}: {DOING[odds.best.other]} is a sure loss."
    if verdict.is_exception or not with_rule:
        return f"{better_move(verdict)}. {least_figures(odds)}"
    why = phrases.why_hit if odds.best is Move.HIT else phrases.why_stand
    return f"{better_move(verdict)}: {why}. {least_figures(odds)}"


def in_few_words(verdict: Verdict) -> str:
    """Only name a move, for a right one or for a mistake that there is no room to explain."""
    if verdict.was_best:
        return f"{better_move(verdict)}."
    kind = "Close call" if verdict.is_close_call else "Wrong"
    return f"{kind}: {verdict.move} on {position(verdict.player, verdict.dealer)}."


def review(opinion: Opinion) -> list[Line]:
    """Word a hand's verdicts. A right move is shown only if it was unlucky, or the only move."""
    verdicts = opinion.verdicts
    has_room = sum(not verdict.was_best for verdict in verdicts) <= ROOM_FOR

    def line(verdict: Verdict) -> Line:
        if verdict is opinion.unlucky_move:
            return Line(verdict, f"{in_full(verdict)} You were unlucky.", True)
        if not verdict.was_best and (has_room or verdict is verdicts[0]):
            return Line(verdict, in_full(verdict), True)
        return Line(verdict, in_few_words(verdict), not verdict.was_best or len(verdicts) == 1)

    return [line(verdict) for verdict in verdicts]


def tie_break(played: Round) -> str:
    """Say how the second cards decided a round of equal totals."""
    lower, higher = sorted([played.player.second, played.dealer.second])
    by = "rank" if lower.suit == higher.suit else "suit"
    total = played.player.total
    return f"Both have {total}, so the second card decided: {higher} beats {lower} by {by}."
