"""Verdicts in plain words: the reason first, then the fewest figures that show it."""

from collections.abc import Sequence

from webapp.analysis.coach import CLOSE_CALL, Verdict
from webapp.game import Card
from webapp.game.classic import Move, dealer_must_draw
from webapp.game.player import hand_total, is_soft, values
from webapp.game.rounds import Round
from webapp.words.figures import DOING, least_figures
from webapp.words.numbers import counted
from webapp.words.rules import PHRASES


def position(player: Sequence[Card], dealer: Sequence[Card], explained: bool = True) -> str:
    """Name a position: "soft 17 (Ace as 11) against 8". A dealer who stands is just a total."""
    held, against = values(player), values(dealer)
    ours, theirs = str(hand_total(held)), str(hand_total(against))
    note = " (Ace as 11)" if explained else ""
    if is_soft(held):
        ours = f"soft {ours}{note}"
        note = ""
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
    odds = verdict.odds
    phrases = PHRASES[verdict.rule]
    if not odds.margin:
        return f"{better_move(verdict)}."
    if odds.margin < CLOSE_CALL:
        return f"{better_move(verdict)}, but by less than 1 in 100: a close call."
    if verdict.is_exception or not with_rule:
        return f"{better_move(verdict)}. {least_figures(odds)}"
    why = phrases.why_hit if odds.best is Move.HIT else phrases.why_stand
    return f"{better_move(verdict)}: {why}. {least_figures(odds)}"


def told_once(verdicts: Sequence[Verdict]) -> list[tuple[Verdict, int]]:
    """Of the verdicts that would read the same, give the first, and how many there are."""
    alike: dict[tuple[str, bool], list[Verdict]] = {}
    for verdict in verdicts:
        alike.setdefault((in_full(verdict), verdict.is_exception), []).append(verdict)
    return [(group[0], len(group)) for group in alike.values()]


def in_few_words(verdict: Verdict) -> str:
    """Only name a move, for a screen reader."""
    if verdict.was_best:
        return f"{better_move(verdict)}."
    kind = "Close call" if verdict.is_close_call else "Wrong"
    return f"{kind}: {verdict.move} on {position(verdict.player, verdict.dealer)}."


def other_mistakes(verdicts: Sequence[Verdict]) -> str:
    """Count a hand's mistakes after its costliest, which comes first."""
    others = sum(not verdict.was_best for verdict in verdicts[1:])
    return f"And {counted(others, 'more mistake')}." if others else ""


def tie_break(played: Round) -> str:
    """Say how the second cards decided a round of equal totals."""
    lower, higher = sorted([played.player.second, played.dealer.second])
    by = "rank" if lower.suit == higher.suit else "suit"
    total = played.player.total
    return f"Both have {total}, so the second card decided: {higher} beats {lower} by {by}."
