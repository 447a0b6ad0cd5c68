"""Ten hard hands, one decision each. An address says all that its page shows."""

import re

from flask import Blueprint, current_app, render_template, request, url_for
from flask.typing import ResponseReturnValue

from webapp.analysis.coach import Verdict
from webapp.analysis.drill import Answers
from webapp.analysis.hard_hands import HANDS_A_SET, hard_hands
from webapp.game.classic import Hand, Move
from webapp.game.typed import InputError, parse_move, parse_seed, plain
from webapp.game.wording import PLAYER
from webapp.sources import day_of_seed
from webapp.web import drill_places
from webapp.web.drill_places import Place
from webapp.web.forms import FieldError, kept, next_page, read, redirect_to

bp = Blueprint("drill", __name__, url_prefix="/drill")

MOVE_BY_LETTER = {move[0]: move for move in Move}


@bp.get("")
def page() -> ResponseReturnValue:
    seed = read("seed", parse_seed)
    if seed is None:
        return redirect_to(".page", seed=current_app.config["SOURCES"].short_seed())
    place = Place(seed, read("answers", parse_answers))
    return render(place, with_verdict="verdict" in request.args)


@bp.get("/today")
def today() -> ResponseReturnValue:
    place = drill_places.find(todays_seed()) or Place(todays_seed())
    return redirect_to(".page", **place.query)


@bp.post("/turn")
def turn() -> ResponseReturnValue:
    """Answer a hand. That is kept, unless the player's own place in this set is elsewhere."""
    before = Place(read("seed", parse_given_seed), read("answers", parse_unfinished))
    after = Place(before.seed, before.answers + read("choice", parse_move)[0])
    if drill_places.find(before.seed) in (None, before) or starts_afresh(before):
        drill_places.save(after, todays_seed())
    url = url_for(".page", **after.query, verdict=1)
    return next_page(url, lambda: render(after, with_verdict=True))


@bp.post("/next")
def next_hand() -> ResponseReturnValue:
    return redirect_to(".page", **kept("seed", "answers"))


@bp.errorhandler(FieldError)
def bad_field(error: FieldError) -> ResponseReturnValue:
    if error.field != "choice":
        return render_template("drill_error.html", error=error), 422
    place = Place(read("seed", parse_given_seed), read("answers", parse_answers))
    return render(place, error=error), 422


def todays_seed() -> int:
    seed: int = current_app.config["SOURCES"].daily_seed()
    return seed


def starts_afresh(place: Place) -> bool:
    """Tell whether this is the first hand after "The same ten again"."""
    return "again" in request.args and not place.answers


def parse_given_seed(text: str) -> int:
    if (seed := parse_seed(text)) is None:
        raise InputError("It has no seed, so there is no telling which hand that answer was for.")
    return seed


def parse_unfinished(text: str) -> str:
    if len(answers := parse_answers(text)) == HANDS_A_SET:
        raise InputError(f"All {HANDS_A_SET} hands have their answers already.")
    return answers


def parse_answers(text: str) -> str:
    answers = plain(text).lower()
    if not re.fullmatch(f"[hs]{{0,{HANDS_A_SET}}}", answers):
        raise InputError(f"A drill's answers are up to {HANDS_A_SET} letters, each h or s.")
    return answers


def render(place: Place, with_verdict: bool = False, error: FieldError | None = None) -> str:
    """Draw the verdict on the last answer, or else the next hand, or the score after the last."""
    seed, answers = place
    hands = hard_hands(seed)
    verdicts = [
        Verdict(cards[:2], cards[2:], MOVE_BY_LETTER[letter])
        for cards, letter in zip(hands, answers, strict=False)
    ]
    context = {
        "seed": seed,
        "day": day_of_seed(seed),
        "link": url_for(".page", seed=seed, _external=True),
        "asked": HANDS_A_SET,
        "answers": Answers(verdicts),
        "query": place.query,
        "resume": drill_places.to_resume(place),
        "is_todays": seed == todays_seed(),
    }
    verdict = verdicts[-1] if verdicts and with_verdict else None
    if len(verdicts) == HANDS_A_SET and not verdict:
        return render_template("drill_score.html", **context)
    number = len(verdicts) + (not verdict)
    return render_template(
        "drill.html",
        **context,
        number=number,
        hand=Hand(PLAYER, hands[number - 1], ()),
        verdict=verdict,
        starts_afresh=starts_afresh(place),
        error=error,
    )
