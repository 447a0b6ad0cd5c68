"""The rounds game."""

from contextlib import suppress

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from webapp.game.match import Match
from webapp.game.typed import parse_rounds, parse_seed
from webapp.outdated import Outdated
from webapp.web import notices
from webapp.web.forms import FieldError, kept, read, redirect_to, require_step
from webapp.web.saved import ROUNDS, new_decks

bp = Blueprint("rounds", __name__, url_prefix="/rounds")


@bp.get("")
def table() -> str:
    return page(linked_seed())


@bp.post("/play")
def play() -> ResponseReturnValue:
    require_step(ROUNDS.step)
    ROUNDS.save(current_match(linked_seed()).after_rounds(read("n", parse_rounds)))
    return redirect_to(".table")


@bp.post("/declare")
def declare() -> ResponseReturnValue:
    require_step(ROUNDS.step)
    ROUNDS.save(current_match(linked_seed()).after_declaring())
    return redirect_to(".table")


@bp.post("/new")
def new_game() -> ResponseReturnValue:
    require_step(ROUNDS.step)
    ROUNDS.save(Match(new_decks(read("seed", parse_seed))))
    return redirect_to(".table")


@bp.errorhandler(Outdated)
def stale_form(error: Outdated) -> ResponseReturnValue:
    """Lead to the present state, or back to a practice link if another game has begun since."""
    running = ROUNDS.load()
    if "seed" in request.args and request.args["seed"] != str(running and running.decks.seed):
        return notices.refuse(error, ".table", **kept("seed"))
    return notices.refuse(error, ".table")


@bp.errorhandler(FieldError)
def bad_field(error: FieldError) -> ResponseReturnValue:
    seed = None
    with suppress(FieldError):
        seed = linked_seed()
    return page(seed, error), 422


def linked_seed() -> int | None:
    """Return a practice link's seed, which its page's forms carry until the first is sent."""
    return read("seed", parse_seed)


def current_match(seed: int | None) -> Match:
    running = ROUNDS.load() if seed is None else None
    return running or Match(new_decks(seed))


def page(seed: int | None, error: FieldError | None = None) -> str:
    match = current_match(seed)
    running = None if seed is None else ROUNDS.load()
    return render_template(
        "rounds.html",
        match=match,
        replay=match.replay(),
        linked_seed=seed,
        replaced=running.replay().game if running and running.batches else None,
        is_lost=ROUNDS.is_lost(),
        step=ROUNDS.step,
        error=error,
    )
