"""Verdicts in plain words: the reason first, then the fewest figures that show it."""

from collections.abc import Sequence
from typing import NamedTuple

from webapp.analysis.coach import Opinion, Verdict
from webapp.analysis.figures import DOING, least_figures, sure_outcome
from webapp.game import Card
from webapp.game.classic import Move, Outcome, dealer_must_draw
from webapp.game.player import hand_total, is_soft, values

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
    return f"{doing} was {'best' if verdict.was_best else 'better'} on {where}"


def rule_in_brief(verdict: Verdict) -> str:
    """Give the better move's rule in a few words, or say that it is an exception."""
    rule = verdict.rule
    if verdict.is_exception:
        return f"an exception to the rule for {rule.subject}"
    return rule.why_hit if verdict.odds.best is Move.HIT else rule.why_stand


def with_reason(verdict: Verdict) -> str:
    """Give a whole verdict: the better move, its rule, and the figures."""
    if not verdict.odds.margin:
        return f"{better_move(verdict)}."
    if verdict.is_close_call:
        exception = f" It is {rule_in_brief(verdict)}." if verdict.is_exception else ""
        return f"{better_move(verdict)}, but by less than 1 in 100: a close call.{exception}"
    return f"{better_move(verdict)}: {rule_in_brief(verdict)}. {least_figures(verdict.odds)}"


def as_example(verdict: Verdict) -> str:
    """Give a verdict without its rule, for a place where the rule has just been stated."""
    if verdict.is_close_call or verdict.is_exception:
        return with_reason(verdict)
    return f"{better_move(verdict)}. {least_figures(verdict.odds)}"


def despite_losing(verdict: Verdict) -> str:
    """Say why a move was right although the hand was lost."""
    odds, where = verdict.odds, position(verdict.player, verdict.dealer)
    if not odds.margin:
        return with_reason(verdict)
    if sure_outcome(odds.after(odds.best.other)) is Outcome.LOSS:
        return f"Right move, bad luck: {DOING[odds.best.other]} on {where} was a sure loss."
    return f"Right move, bad luck on {where}: {rule_in_brief(verdict)}. {least_figures(odds)}"


def in_few_words(verdict: Verdict) -> str:
    """Only name a move, for a right one or for a mistake that there is no room to explain."""
    if verdict.was_best:
        reason = f": {rule_in_brief(verdict)}" if verdict.is_exception else ""
        return f"{better_move(verdict)}{reason}."
    kind = "Close call" if verdict.is_close_call else "Wrong"
    note = ", an exception" if verdict.is_exception else ""
    return f"{kind}: {verdict.move} on {position(verdict.player, verdict.dealer)}{note}."


def review(opinion: Opinion) -> list[Line]:
    """Word a hand's verdicts. Every mistake is shown, and a right move if it may surprise."""
    mistakes = sum(not verdict.was_best for verdict in opinion.verdicts)
    lines: list[Line] = []
    for verdict in opinion.verdicts:
        shown = sum(line.is_shown for line in lines)
        if not verdict.was_best:
            in_full = not shown or mistakes <= ROOM_FOR
            lines.append(Line(verdict, (with_reason if in_full else in_few_words)(verdict), True))
        elif verdict is opinion.losing_move:
            lines.append(Line(verdict, despite_losing(verdict), mistakes < ROOM_FOR))
        else:
            stands_out = verdict.is_exception or len(opinion.verdicts) == 1
            lines.append(Line(verdict, in_few_words(verdict), stands_out and shown < ROOM_FOR))
    return lines
