"""Ten hard hands, one decision each. The address holds all of its state, so it needs no cookie."""

import re

from flask import Blueprint, current_app, render_template, request, url_for
from flask.typing import ResponseReturnValue

from webapp.analysis.coach import Verdict
from webapp.analysis.drill import Answers
from webapp.analysis.hard_hands import HANDS_A_SET, hard_hands
from webapp.game.classic import Hand, Move
from webapp.game.typed import InputError, parse_move, parse_seed
from webapp.game.wording import PLAYER
from webapp.sources import day_of_seed
from webapp.web.forms import FieldError, kept, next_page, read, redirect_to

bp = Blueprint("drill", __name__, url_prefix="/drill")

MOVE_BY_LETTER = {move[0]: move for move in Move}


@bp.get("")
def page() -> ResponseReturnValue:
    seed = read("seed", parse_seed)
    if seed is None:
        return redirect_to(".page", seed=current_app.config["SOURCES"].short_seed())
    return render(seed, read("answers", parse_answers), with_verdict="verdict" in request.args)


@bp.get("/today")
def today() -> ResponseReturnValue:
    """Lead to today's ten, and to the place in them that static/drill.js has added, if any."""
    seed = current_app.config["SOURCES"].daily_seed()
    place = kept("answers", "verdict") if request.args.get("seed") == str(seed) else {}
    return redirect_to(".page", seed=seed, **place)


@bp.post("/turn")
def turn() -> ResponseReturnValue:
    seed, answers = read("seed", parse_given_seed), read("answers", parse_unfinished)
    answers += read("choice", parse_move)[0]
    url = url_for(".page", seed=seed, answers=answers, verdict=1)
    return next_page(url, lambda: render(seed, answers, with_verdict=True))


@bp.post("/next")
def next_hand() -> ResponseReturnValue:
    return redirect_to(".page", **kept("seed", "answers"))


@bp.errorhandler(FieldError)
def bad_field(error: FieldError) -> ResponseReturnValue:
    if error.field != "choice":
        return render_template("drill_error.html", error=error), 422
    return render(read("seed", parse_given_seed), read("answers", parse_answers), error=error), 422


def parse_given_seed(text: str) -> int:
    if (seed := parse_seed(text)) is None:
        raise InputError("It has no seed, so there is no telling which hand that answer was for.")
    return seed


def parse_unfinished(text: str) -> str:
    if len(answers := parse_answers(text)) == HANDS_A_SET:
        raise InputError(f"All {HANDS_A_SET} hands have their answers already.")
    return answers


def parse_answers(text: str) -> str:
    answers = text.strip().lower()
    if not re.fullmatch(f"[hs]{{0,{HANDS_A_SET}}}", answers):
        raise InputError(f"A drill's answers are up to {HANDS_A_SET} letters, each h or s.")
    return answers


def render(
    seed: int, answers: str, with_verdict: bool = False, error: FieldError | None = None
) -> str:
    """Draw the verdict on the last answer, or else the next hand, or the score after the last."""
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
        "query": {"seed": seed, "answers": answers or None},
        "is_todays": seed == current_app.config["SOURCES"].daily_seed(),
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
        error=error,
    )
