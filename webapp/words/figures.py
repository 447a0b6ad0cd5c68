"""A position's odds in words, as counts in 100 hands."""

from webapp.analysis.position import Chances, Odds
from webapp.analysis.solver import TIE
from webapp.game.classic import Move, Outcome
from webapp.words.numbers import in_100

DOING = {Move.HIT: "hitting", Move.STAND: "standing"}


def headline(odds: Odds) -> str:
    return f"{odds.best.capitalize()} is better" if odds.margin else "Both are equal"


def least_figures(odds: Odds) -> str:
    """Show that the better move is better.

    Wins alone, or losses alone, will do if the gap between them is no more than the real gain.
    """
    better = odds.better
    worse = odds.worse
    best, other = DOING[odds.best].capitalize(), DOING[odds.best.other]
    if worse.sure is Outcome.LOSS:
        return f"{other.capitalize()} is a sure loss."
    more_wins = round(100 * better.win) - round(100 * worse.win)
    fewer_losses = round(100 * worse.loss) - round(100 * better.loss)
    if better.sure or worse.sure or not 0 < max(more_wins, fewer_losses) <= 100 * odds.margin:
        return wins_and_losses(odds)
    if more_wins >= fewer_losses:
        return f"{best} wins {in_100(better.win)} in 100; {other} wins {in_100(worse.win)}."
    return f"{best} loses {in_100(better.loss)} in 100; {other} loses {in_100(worse.loss)}."


def full_figures(odds: Odds) -> str:
    if not odds.margin:
        return f"{headline(odds)}: wins minus losses come to the same either way."
    surprise = ": it wins less often, but draws more" if odds.better_wins_less else ""
    return f"{headline(odds)}{surprise}. {wins_and_losses(odds)}"


def wins_and_losses(odds: Odds) -> str:
    places = places_needed(odds)

    def ending(chances: Chances, unit: str) -> str:
        if chances.sure:
            return f"is a sure {chances.sure}"
        return f"wins {in_100(chances.win, places)} and loses {in_100(chances.loss, places)}{unit}"

    other = ending(odds.worse, " in 100" if odds.better.sure else "")
    best = DOING[odds.best].capitalize()
    return f"{best} {ending(odds.better, ' in 100')}; {DOING[odds.best.other]} {other}."


def places_needed(odds: Odds) -> int:
    """Return the fewest decimals that still show which move is better, and which wins more."""
    for places in range(6):
        better, worse = (
            Chances(*(round(100 * p, places) for p in each)) for each in (odds.better, odds.worse)
        )
        if better.worth > worse.worth + TIE and (better.win < worse.win) == odds.better_wins_less:
            break
    return places
