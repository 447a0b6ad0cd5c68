"""A run of hands in plain words: its score's parts, and the habit that cost most."""

from webapp.analysis.record import Habit, Split
from webapp.words.numbers import amount
from webapp.words.rules import PHRASES


def ahead_or_behind(score: float) -> str:
    return f"{amount(score)} {'ahead' if score > 0 else 'behind'}" if score else "level"


def rounded(split: Split) -> tuple[float, float, float]:
    """Round the expected score, the mistakes and the luck so that they still add up."""
    places = 1 if split.hands < 500 else 0
    expected = round(split.expected, places)
    mistakes = round(split.mistakes, places)
    return expected, mistakes, round(split.score - expected + mistakes, places)


def parts(split: Split) -> dict[str, float]:
    expected, mistakes, luck = rounded(split)
    return {"Best play": expected, "Mistakes": -mistakes, "Luck": luck, "Score": split.score}


def of_score(split: Split, who: str = "You", whose: str = "Your", where: str = "") -> str:
    """Word a split. `where` names its hands, such as " in free play", if the page has others."""
    expected, mistakes, luck = rounded(split)
    there = " there" if where else ""
    if split.mistakes:
        cost = f"about {amount(mistakes)}" if mistakes else "very little"
        skill = f"{whose} mistakes{there} cost {cost}"
    else:
        skill = f"{who} made no mistakes{there}"
    chance = f"{'good luck added' if luck > 0 else 'bad luck cost'} {amount(luck)}"
    return (
        f"{who} finished {ahead_or_behind(split.score)}{where}, "
        f"where best play finishes about {ahead_or_behind(expected)} on average. "
        f"{skill}, and {chance if luck else 'luck made almost no difference'}."
    )


def of_habit(habit: Habit, all_mistakes: float) -> str:
    """Name the habit. It is called most of the cost only if it is more than half."""
    thing = f"how you play hands with {PHRASES[habit.rule].subject}"
    if habit.cost > all_mistakes / 2:
        return f"Most of what your mistakes cost came from one thing: {thing}."
    return f"Your costliest habit is {thing}."
