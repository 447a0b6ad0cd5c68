"""What happened on the shared hands, beside what was expected. No sentence names a cause."""

from webapp.analysis.experiment import Trials
from webapp.analysis.position import Chances, Odds
from webapp.words.figures import DOING
from webapp.words.numbers import amount, counted, in_100, share

FIXED = "The deal fixed the next card"
LATE = "You answered after the reveal, so it is not counted on the board."


def of_wins(trials: Trials) -> str:
    if not trials.hands:
        return "Nobody chose it"
    unfinished = f", {trials.unfinished:,} unfinished" if trials.unfinished else ""
    return f"{trials.ended.wins:,} of {trials.hands:,} won{unfinished}"


def of_expectation(trials: Trials) -> str:
    """Give the wins to expect and their usual range, once every hand is finished."""
    if not trials.usual:
        return f"{FIXED}, so there is no usual range."
    low, high = trials.usual
    opening = f"Of all {trials.hands:,}, we" if trials.unfinished and trials.hands > 1 else "We"
    if trials.is_certain:
        return f"{opening} expected exactly {low:,}."
    expected = amount(trials.expected_wins, places=1 if trials.expected_wins < 3 else 0)
    usual = f"{low:,}" if low == high else f"{low:,} to {high:,}"
    return f"{opening} expected about {expected}, and {usual} is usual."


def of_upset(better: Trials, worse: Trials, odds: Odds) -> str:
    """Set both shares of wins beside the expected ones, and give the better move's lead."""

    def won(trials: Trials) -> str:
        return f"{share(trials.ended.wins, trials.hands)} (expected {in_100(trials.chances.win)}%)"

    def score(chances: Chances) -> float:  # From the figures as the odds table rounds them.
        return round(100 * chances.win, 1) - round(100 * chances.loss, 1)

    lead = round(score(odds.better) - score(odds.worse), 1)
    best, other = DOING[odds.best], DOING[odds.best.other]
    return (
        f"{other.capitalize()} won {won(worse)}, and {best} {won(better)}. {best.capitalize()} "
        f"still scores {amount(lead) if lead > 0 else 'a little'} more in 100 hands, on average."
    )


def of_cost(worse_moves: int, hands: int, cost: float) -> str:
    """Say how many first moves were not the better one, and what that gave away."""
    count = f"We chose the worse first move in {worse_moves:,} of {counted(hands, 'hand')}."
    if not worse_moves:
        return f"{count} Nothing was given away."
    given = amount(cost) if round(cost, 1) else "under 0.1"
    return f"{count} In all, that gives away {given} in average score (wins minus losses)."
