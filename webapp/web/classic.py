"""The classic game, played alone."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from webapp.analysis.coach import Accuracy
from webapp.game.classic import OutOfTurn
from webapp.game.decks import Decks
from webapp.game.sitting import Sitting
from webapp.game.typed import parse_again, parse_move, parse_name, parse_seed
from webapp.game.typed_cards import parse_cards
from webapp.web import coaching
from webapp.web.forms import FieldError, read, redirect_to, require_step
from webapp.web.saved import CLASSIC, new_decks

bp = Blueprint("classic", __name__)


@bp.get("/")
def table() -> str:
    is_practice_link = any(request.args.get(field, "").strip() for field in ("seed", "cards"))
    return welcome() if is_practice_link else present_page()


@bp.get("/new")
def welcome() -> str:
    return welcome_page(requested_decks())


@bp.post("/start")
def start() -> ResponseReturnValue:
    require_step(CLASSIC.step)
    decks = requested_decks()
    CLASSIC.save(Sitting(read("name", parse_name), decks))
    coaching.keep_accuracy(Accuracy())
    return redirect_to(".table")


@bp.post("/turn")
def turn() -> ResponseReturnValue:
    CLASSIC.save(answered_sitting().after_move(read("choice", parse_move)))
    return redirect_to(".table")


@bp.post("/again")
def again() -> ResponseReturnValue:
    before = answered_sitting()
    after = before.after_again(read("choice", parse_again))
    CLASSIC.save(after)
    if not after.paused:
        coaching.keep_accuracy(coaching.accuracy(before.hand))
    return redirect_to(".table")


@bp.post("/coach")
def coach() -> ResponseReturnValue:
    coaching.switch()
    return redirect_to(".table")


@bp.errorhandler(FieldError)
def bad_field(error: FieldError) -> ResponseReturnValue:
    if error.field == "name":
        return welcome_page(requested_decks(), error), 422
    if error.field in ("seed", "cards"):
        return render_template("bad_practice.html", error=error), 422
    return present_page(error), 422


def requested_decks() -> Decks:
    return new_decks(read("seed", parse_seed), read("cards", parse_cards))


def answered_sitting() -> Sitting:
    """Return the game that the posted form was drawn for."""
    require_step(CLASSIC.step)
    if sitting := CLASSIC.load():
        return sitting
    raise OutOfTurn


def welcome_page(decks: Decks, error: FieldError | None = None) -> str:
    return render_template(
        "welcome.html", decks=decks, sitting=CLASSIC.load(), step=CLASSIC.step, error=error
    )


def present_page(error: FieldError | None = None) -> str:
    sitting = CLASSIC.load()
    if not sitting:
        return welcome_page(Decks())
    context = {"sitting": sitting, "step": CLASSIC.step, "error": error}
    if sitting.paused:
        return render_template("summary.html", **context, accuracy=coaching.accuracy(sitting.hand))
    return render_template("table.html", **context, **coaching.notes(sitting.hand))
