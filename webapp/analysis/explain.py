"""Odds, verdicts and scores in plain words."""

from collections.abc import Sequence

from webapp.analysis.coach import Verdict
from webapp.analysis.position import Chances, Odds, values
from webapp.analysis.record import Split
from webapp.analysis.solver import TIE
from webapp.game import Card
from webapp.game.classic import DEALER_STANDS_ON, Move
from webapp.game.player import hand_total

DOING = {Move.HIT: "hitting", Move.STAND: "standing"}
DRAWS_MORE = "it wins less often, but draws more"


def total(cards: Sequence[Card]) -> str:
    """Only an Ace makes it worth saying soft or hard."""
    held = values(cards)
    points = hand_total(held)
    return f"{'hard' if points == sum(held) else 'soft'} {points}" if 1 in held else str(points)


def position(player: Sequence[Card], dealer: Sequence[Card]) -> str:
    shown = hand_total(values(dealer))
    return f"{total(player)} against {shown if shown >= DEALER_STANDS_ON else total(dealer)}"


def ranked(odds: Odds) -> tuple[Chances, Chances]:
    return (odds.hit, odds.stand) if odds.best is Move.HIT else (odds.stand, odds.hit)


def wins_less(odds: Odds) -> bool:
    better, worse = ranked(odds)
    return better.win < worse.win - TIE and bool(odds.margin)


def certainty(chances: Chances) -> str | None:
    sure = (name for name, chance in chances._asdict().items() if chance > 1 - TIE)
    return next((f"a sure {name}" for name in sure), None)


def places_needed(odds: Odds) -> int:
    """Use whole hands, unless rounding to them would hide what the sentence says."""
    for places in (0, 1):
        better, worse = (Chances(*(round(100 * p, places) for p in each)) for each in ranked(odds))
        if better.worth > worse.worth + TIE and (better.win < worse.win) == wins_less(odds):
            return places
    return 2


def out_of_100(chance: float, places: int) -> str:
    """Never round a small chance to never, or a large one to always."""
    step, count = 10**-places, round(100 * chance, places)
    if count == 0 and chance > TIE:
        return f"under {step:g}"
    if count == 100 and chance < 1 - TIE:
        return f"over {100 - step:g}"
    return f"{count:.{places}f}"


def comparison(odds: Odds) -> str:
    """Say why the better move is better. It follows a colon."""
    if not odds.margin:
        return "wins minus losses come to the same either way."
    better, worse = ranked(odds)
    places, other = places_needed(odds), DOING[odds.best.other].capitalize()

    def counts(chances: Chances) -> str:
        win, loss = out_of_100(chances.win, places), out_of_100(chances.loss, places)
        return f"wins {win} and loses {loss}"

    sure, doomed = certainty(better), certainty(worse)
    if sure and doomed:
        return f"{sure}. {other} is {doomed}."
    if sure:
        return f"{sure}. {other} {counts(worse)} of 100 such hands."
    lead = f"{DRAWS_MORE}. It" if wins_less(odds) else "it"
    rest = f"is {doomed}" if doomed else counts(worse)
    return f"{lead} {counts(better)} of 100 such hands. {other} {rest}."


def headline(odds: Odds) -> str:
    return f"{odds.best.capitalize()} is better" if odds.margin else "Both are equal"


def reason(odds: Odds) -> str:
    return f"{headline(odds)}: {comparison(odds)}"


def ruling(verdict: Verdict) -> str:
    where = position(verdict.player, verdict.dealer)
    if not verdict.odds.margin:
        return f"Both moves were equal on {where}"
    doing = DOING[verdict.odds.best].capitalize()
    return f"{doing} was {'best' if verdict.was_best else 'better'} on {where}"


def brief(verdict: Verdict) -> str:
    if wins_less(verdict.odds):
        why = certainty(ranked(verdict.odds)[0]) or DRAWS_MORE
        return f"{ruling(verdict)}: {why}."
    return f"{ruling(verdict)}."


def named(verdict: Verdict) -> str:
    return f"Wrong: {verdict.move} on {position(verdict.player, verdict.dealer)}."


def in_full(verdict: Verdict) -> str:
    return f"{ruling(verdict)}: {comparison(verdict.odds)}"


def shown_parts(split: Split) -> tuple[float, float, float]:
    """Round the expected score, the mistakes and the luck so that they still add up."""
    places = 1 if split.hands < 500 else 0
    expected, mistakes = round(split.expected, places), round(split.mistakes, places)
    return expected, mistakes, round(split.score - expected + mistakes, places)


def amount(number: float) -> str:
    return f"{abs(number):,.1f}".removesuffix(".0")


def story(split: Split, who: str = "You", whose: str = "Your") -> str:
    def standing(score: float) -> str:
        return f"{amount(score)} {'ahead' if score > 0 else 'behind'}" if score else "level"

    expected, mistakes, luck = shown_parts(split)
    if split.mistakes:
        skill = (
            f"{whose} mistakes cost {f'about {amount(mistakes)}' if mistakes else 'very little'}"
        )
    else:
        skill = f"{who} made no mistakes"
    chance = f"{'good luck added' if luck > 0 else 'bad luck cost'} {amount(luck)}"
    return (
        f"{who} finished {standing(split.score)}, "
        f"where best play finishes {standing(expected)} on average. "
        f"{skill}, and {chance if luck else 'luck played no part'}."
    )
