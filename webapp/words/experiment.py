"""What happened on the shared hands, in words for the board."""

from webapp.analysis.experiment import Cause, Result, Trials, Upset
from webapp.analysis.position import Odds
from webapp.game.classic import Move
from webapp.words.figures import DOING
from webapp.words.numbers import amount, counted, share, signed

FIXED = "the deal fixed the next card"
AFTER_THE_RANGE = {
    Result.USUAL: "",
    Result.LUCKY: ": this was unusually good luck",
    Result.UNLUCKY: ": this was unusually bad luck",
    Result.SPOILED: "",
}
BECAUSE = {
    Cause.FIXED_DRAWS: f"but {FIXED}",
    Cause.THE_ODDS: "as the odds predict here",
    Cause.MISTAKES: "after later mistakes spoiled the better move",
    Cause.LUCK: "by luck",
}


def of_trials(trials: Trials) -> str:
    """Say how many won, how many were expected to, and what is known about the gap."""
    if not trials.ended.hands:
        return "No finished hands."
    got = f"{trials.ended.wins:,} of {trials.ended.hands:,} won"
    if not trials.usual:
        return f"{got}. This is no test of luck: {FIXED}."
    if trials.result is Result.CERTAIN:
        return f"{got}. That was certain."
    if trials.result is Result.USUAL:
        got += ", within what the odds predict"
    low, high = trials.usual
    expected = amount(trials.expected_wins, places=1 if trials.expected_wins < 3 else 0)
    usual = f"{low:,}" if low == high else f"{low:,} to {high:,}"
    said = f"{got}. We expected about {expected}, and {usual} is usual"
    said += f"{AFTER_THE_RANGE[trials.result]}."
    if trials.wins_lost:
        said += f" Later mistakes cost about {counted(trials.wins_lost, 'win')}."
    return said


def of_upset(upset: Upset, odds: Odds | None = None) -> str:
    """Say that the worse move won more often, and why. Pooled deals have no `odds` of their own."""
    name = DOING[odds.best.other].capitalize() if odds else "The other move"
    worse, better = (share(side.wins, side.hands) for side in (upset.worse, upset.better))
    gap = int(100 * odds.margin) if odds else 0
    return (
        f"{name} won more often, {worse} against {better}, {BECAUSE[upset.cause]}. "
        f"In the long run it still scores {f'{gap} less in 100 hands' if gap else 'less'}."
    )


def average_scores(odds: Odds) -> dict[Move, str]:
    """Give each move's score in 100 hands, with the fewest decimals that show which is better."""
    for places in range(6):
        scores = {move: round(100 * odds.after(move).worth, places) for move in Move}
        if not odds.margin or scores[Move.HIT] != scores[Move.STAND]:
            break
    return {move: signed(score, places) for move, score in scores.items()}
