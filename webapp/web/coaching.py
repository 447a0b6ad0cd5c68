"""The coach at the table: whether it is on, what it shows, and the accuracy that it has seen."""

from flask import request, session

from webapp.analysis.coach import Accuracy, advice, review
from webapp.game.classic import Hand
from webapp.web.cookie import remember


def is_on() -> bool:
    return bool(session.get("coach"))


def switch() -> None:
    """The form names the state that it wants, so sending it twice does no harm."""
    remember("coach", request.form.get("coach") == "on")


def notes(hand: Hand) -> dict[str, object]:
    """Return what the table's template needs. While the coach is off, nothing is solved."""
    return {"coach_on": True, **opinion(hand)} if is_on() else {"coach_on": False}


def opinion(hand: Hand) -> dict[str, object]:
    return {"verdicts": review(hand)} if hand.ending else {"odds": advice(hand)}


def accuracy(finished: Hand) -> Accuracy:
    """Count the hands that were reviewed on screen, up to and including this one."""
    earlier = Accuracy(*session.get("accuracy", ()))
    return earlier.counting(review(finished)) if is_on() else earlier


def keep_accuracy(seen: Accuracy) -> None:
    remember("accuracy", list(seen))
