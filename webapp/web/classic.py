"""The classic game, played alone."""

from typing import Any

from flask import Blueprint, render_template, request, session, url_for
from flask.typing import ResponseReturnValue

from webapp.analysis.coach import opinion
from webapp.analysis.record import Record
from webapp.game.decks import Decks
from webapp.game.notation import write_cards
from webapp.game.sitting import Sitting
from webapp.game.typed import clean, parse_again, parse_move, parse_name, parse_seed
from webapp.game.typed_cards import parse_cards
from webapp.outdated import Outdated
from webapp.web import notices
from webapp.web.forms import (
    FieldError,
    error_context,
    errors_in,
    is_switched_on,
    kept,
    next_page,
    posted_step,
    read,
    redirect_to,
    require_step,
)
from webapp.web.saved import CLASSIC, load_record, new_decks, save_record

bp = Blueprint("classic", __name__)


@bp.get("/")
def table() -> str:
    is_practice_link = any(clean(request.args.get(field, "")) for field in ("seed", "cards"))
    return welcome() if is_practice_link else present_page()


@bp.get("/new")
def welcome() -> str:
    return welcome_page(requested_decks())


@bp.post("/start")
def start() -> ResponseReturnValue:
    decks = requested_decks()
    if CLASSIC.step and posted_step() != CLASSIC.step:
        return stale_name_form(decks)
    name = read("name", parse_name)
    running = CLASSIC.load()
    if not running or running.name.casefold() != name.casefold():
        session["coach"] = False
    # The odds page's link says `coached`: its player has just seen this hand's odds.
    save(Sitting(name, decks, coached=coach_is_on() or "coached" in request.args))
    save_record(Record())
    return redirect_to(".table")


@bp.post("/turn")
def turn() -> ResponseReturnValue:
    sitting = answered_sitting().after_move(read("choice", parse_move))
    save(sitting)
    return next_page(url_for(".table"), lambda: game_page(sitting))


@bp.post("/again")
def again() -> ResponseReturnValue:
    before = answered_sitting()
    after = before.after_again(read("choice", parse_again)).with_coach(coach_is_on())
    save(after)
    if not after.paused:
        save_record(load_record().counting(before))
    return next_page(url_for(".table"), lambda: game_page(after))


@bp.post("/coach")
def coach() -> ResponseReturnValue:
    """Switch the coach on or off. The step stays, so open forms remain valid."""
    sitting = require_sitting()
    session["coach"] = is_switched_on("coach")
    save(sitting.with_coach(coach_is_on()), steps=0)
    return redirect_to(".table")


@bp.errorhandler(FieldError)
def bad_field(error: FieldError) -> ResponseReturnValue:
    if error.field == "name":
        return welcome_page(requested_decks(), error), 422
    if error.field in ("seed", "cards"):
        errors = errors_in(lambda: read("seed", parse_seed), lambda: read("cards", parse_cards))
        return render_template("bad_practice.html", **error_context(errors)), 422
    return present_page(error), 422


def save(sitting: Sitting, steps: int = 1) -> None:
    """Keep the game, and note that it is the last thing that this browser played."""
    CLASSIC.save(sitting, steps)
    session["home"] = bp.name


def coach_is_on() -> bool:
    return bool(session.get("coach"))


def requested_decks() -> Decks:
    return new_decks(read("seed", parse_seed), read("cards", parse_cards))


def practice_query(decks: Decks) -> dict[str, Any]:
    return {"seed": decks.seed, "cards": write_cards(decks.top, ",") or None}


def require_sitting() -> Sitting:
    if sitting := CLASSIC.load():
        return sitting
    raise Outdated(notices.UNREADABLE if CLASSIC.is_lost() else "")


def answered_sitting() -> Sitting:
    """Return the game that the posted form was drawn for."""
    require_step(CLASSIC.step)
    return require_sitting()


def stale_name_form(decks: Decks) -> ResponseReturnValue:
    """Draw the form again as it was filled in, unless its first tap has just started this game."""
    running = CLASSIC.load()
    query = practice_query(decks)
    if running and posted_step() == CLASSIC.step - 1 and not running.moves:
        asked_for = (clean(request.form.get("name", "")), query)
        if asked_for == (running.name, practice_query(running.decks)):
            return redirect_to(".table")
    return notices.refuse(Outdated(), ".welcome", **query, **kept("name", "coached"))


def welcome_page(decks: Decks, error: FieldError | None = None) -> str:
    return render_template(
        "welcome.html",
        decks=decks,
        query=practice_query(decks) | kept("coached"),
        sitting=CLASSIC.load(),
        is_lost=CLASSIC.is_lost(),
        step=CLASSIC.step,
        error=error,
    )


def present_page(error: FieldError | None = None) -> str:
    """Draw the game that is in the session, or the name form if there is none."""
    sitting = CLASSIC.load()
    return game_page(sitting, error) if sitting else welcome_page(Decks())


def game_page(sitting: Sitting, error: FieldError | None = None) -> str:
    """Draw the table, or the summary after a "no"."""
    address = url_for(".table", game="own")
    context = {"sitting": sitting, "step": CLASSIC.step, "address": address, "error": error}
    if sitting.paused:
        return render_template("summary.html", **context, record=load_record().counting(sitting))
    coach_on = coach_is_on()
    said = opinion(sitting.hand, in_advance=coach_on)
    return render_template("table.html", **context, coach_on=coach_on, opinion=said)
