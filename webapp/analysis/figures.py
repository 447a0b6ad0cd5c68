"""A position's odds in words, as counts in 100 hands."""

from webapp.analysis.position import Chances, Odds
from webapp.analysis.solver import TIE
from webapp.game.classic import Move, Outcome

DOING = {Move.HIT: "hitting", Move.STAND: "standing"}


def headline(odds: Odds) -> str:
    return f"{odds.best.capitalize()} is better" if odds.margin else "Both are equal"


def sure_outcome(chances: Chances) -> Outcome | None:
    certain = (outcome for outcome, p in zip(Outcome, chances, strict=True) if p > 1 - TIE)
    return next(certain, None)


def in_100(chance: float, places: int = 0) -> str:
    """Count a chance in 100 hands. A small one is never rounded to 0, nor a large one to 100."""
    step, count = 10**-places, round(100 * chance, places)
    if count == 0 and chance > TIE:
        return f"under {step:g}"
    if count == 100 and chance < 1 - TIE:
        return f"over {100 - step:g}"
    return f"{count:.{places}f}"


def least_figures(odds: Odds) -> str:
    """Show that the better move is better, by wins or by losses: whichever differ more."""
    better, worse = odds.after(odds.best), odds.after(odds.best.other)
    subject, other = DOING[odds.best].capitalize(), DOING[odds.best.other]
    if sure_outcome(worse) is Outcome.LOSS:
        return f"{other.capitalize()} is a sure loss."
    if sure := sure_outcome(better):
        return f"{subject} is a sure {sure}, and {other} loses {in_100(worse.loss)} in 100."
    more_wins = round(100 * better.win) - round(100 * worse.win)
    fewer_losses = round(100 * worse.loss) - round(100 * better.loss)
    if max(more_wins, fewer_losses) < 1:
        return f"{subject} gains 1 in 100 at most."
    if more_wins >= fewer_losses:
        return f"{subject} wins {in_100(better.win)} in 100, {other} only {in_100(worse.win)}."
    return f"{subject} loses {in_100(better.loss)} in 100, {other} loses {in_100(worse.loss)}."


def full_figures(odds: Odds) -> str:
    """Give both moves' wins and losses, with as many decimals as it takes to tell them apart."""
    if not odds.margin:
        return f"{headline(odds)}: wins minus losses come to the same either way."
    better, worse = odds.after(odds.best), odds.after(odds.best.other)
    places = places_needed(better, worse)

    def ending(chances: Chances) -> str:
        if sure := sure_outcome(chances):
            return f"is a sure {sure}"
        win, loss = in_100(chances.win, places), in_100(chances.loss, places)
        return f"wins {win} and loses {loss} in 100"

    lead = "it wins less often, but draws more. It" if better.win < worse.win - TIE else "it"
    other = DOING[odds.best.other].capitalize()
    return f"{headline(odds)}: {lead} {ending(better)}. {other} {ending(worse)}."


def places_needed(better: Chances, worse: Chances) -> int:
    """Return the fewest decimals that still show which move is better, and which wins more."""
    for places in (0, 1):
        first, second = (Chances(*(round(100 * p, places) for p in c)) for c in (better, worse))
        keeps_the_wins = (first.win < second.win) == (better.win < worse.win - TIE)
        if first.worth > second.worth + TIE and keeps_the_wins:
            return places
    return 2
