"""Ten hard hands, one decision each. The address names the set, and the session has the answers."""

from flask import Blueprint, current_app, render_template, url_for
from flask.typing import ResponseReturnValue

from webapp.analysis.coach import Verdict
from webapp.analysis.drill import Answers
from webapp.analysis.hard_hands import HANDS_A_SET, hard_hands
from webapp.game.classic import Hand, Move
from webapp.game.typed import InputError, parse_move, parse_seed
from webapp.game.wording import PLAYER
from webapp.outdated import Outdated
from webapp.sources import day_of_seed
from webapp.web import drill_places, notices
from webapp.web.drill_places import Place
from webapp.web.forms import FieldError, kept, next_page, read, redirect_to, require_step

bp = Blueprint("drill", __name__, url_prefix="/drill")

MOVE_BY_LETTER = {move[0]: move for move in Move}


@bp.get("")
def page() -> ResponseReturnValue:
    seed = read("seed", parse_seed)
    if seed is None:
        return redirect_to(".page", seed=current_app.config["SOURCES"].short_seed())
    return render(drill_places.find(seed))


@bp.get("/today")
def today() -> ResponseReturnValue:
    return redirect_to(".page", seed=todays_seed())


@bp.post("/turn")
def turn() -> ResponseReturnValue:
    return go_to(answered_place().after_answer(read("choice", parse_move)))


@bp.post("/next")
def next_hand() -> ResponseReturnValue:
    return go_to(answered_place().after_verdict())


@bp.post("/restart")
def restart() -> ResponseReturnValue:
    return go_to(answered_place().restarted())


@bp.errorhandler(Outdated)
def stale_form(error: Outdated) -> ResponseReturnValue:
    return notices.refuse(error, ".page", **kept("seed"))


@bp.errorhandler(FieldError)
def bad_field(error: FieldError) -> ResponseReturnValue:
    if error.field == "seed":
        return render_template("drill_error.html", error=error), 422
    return render(answered_place(), error), 422


def answered_place() -> Place:
    """Return the place that the posted form was drawn for."""
    place = drill_places.find(read("seed", parse_given_seed))
    require_step(place.step)
    return place


def go_to(place: Place) -> ResponseReturnValue:
    drill_places.save(place)
    return next_page(url_for(".page", seed=place.seed), lambda: render(place))


def todays_seed() -> int:
    seed: int = current_app.config["SOURCES"].daily_seed()
    return seed


def parse_given_seed(text: str) -> int:
    if (seed := parse_seed(text)) is None:
        raise InputError("It has no seed, so there is no telling which hand that answer was for.")
    return seed


def render(place: Place, error: FieldError | None = None) -> str:
    """Draw a hand with or without its verdict, or the score after the last."""
    hands = hard_hands(place.seed)
    verdicts = [
        Verdict(cards[:2], cards[2:], MOVE_BY_LETTER[letter])
        for cards, letter in zip(hands, place.answers, strict=False)
    ]
    context = {
        "place": place,
        "day": day_of_seed(place.seed),
        "link": url_for(".page", seed=place.seed, _external=True),
        "asked": HANDS_A_SET,
        "answers": Answers(verdicts),
        "resume": drill_places.to_resume(place),
        "is_todays": place.seed == todays_seed(),
    }
    if place.is_finished:
        return render_template("drill_score.html", **context)
    return render_template(
        "drill.html",
        **context,
        hand=Hand(PLAYER, hands[place.number - 1], ()),
        verdict=verdicts[-1] if place.shows_verdict else None,
        sets_kept=drill_places.SETS_KEPT,
        error=error,
    )
