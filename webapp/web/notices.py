"""Telling someone that their form was not acted on: a cause, and what was left undone.

The sentence travels in the redirect's address, signed so that no link can put in words of its own.
`flash` would write the cookie, and a cookie written by a stale form could undo a newer move.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any, ParamSpec, TypeVar

from flask import current_app, g, request
from itsdangerous import BadData, URLSafeSerializer
from werkzeug import Response

from webapp.game.classic import OutOfTurn
from webapp.web.forms import redirect_to

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

MOVED_ON = "This game had moved on, through another tab, a double tap or a lost reply"
OLD_FORM = "That page was older than the game in this browser"
LOST = "This browser has lost the cookie that held your game"
UNREADABLE = "Your game is lost, because the server's secret key has changed"

UNDONE_BY_ANSWER = {
    "hit": "your last Hit was not played",
    "stand": "your Stand was not played",
    "yes": "your Yes dealt no new hand",
    "no": "your No did not end the game",
}
NAME_UNDONE = "your name was not taken. Check it and press Play again"
COACH_UNDONE = "your Coach button did nothing"


def if_stale(undone: str) -> Callable[[Callable[Arguments, Result]], Callable[Arguments, Result]]:
    """Decorate a view with what its notice says was left undone, in place of the general words."""

    def decorate(view: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
        @wraps(view)
        def described(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
            g.undone = undone
            return view(*args, **kwargs)

        return described

    return decorate


def redirect(error: OutOfTurn, endpoint: str, undone: str = "", **values: Any) -> Response:
    """Lead to a page that shows the notice. Both of its halves have a default, so it always can."""
    answer = request.form.get("choice", "").strip().lower()
    undone = undone or g.get("undone") or UNDONE_BY_ANSWER.get(answer, "nothing was changed")
    sentence = f"{str(error) or MOVED_ON}, so {undone}."
    return redirect_to(endpoint, **values, notice=signer().dumps(sentence))


def carried() -> dict[str, Any]:
    """Return what a further redirect must pass on."""
    return {"notice": request.args["notice"]} if "notice" in request.args else {}


def current() -> str | None:
    """Return the notice in this page's address, if it has one of ours."""
    try:
        return str(signer().loads(request.args["notice"])) if "notice" in request.args else None
    except (BadData, UnicodeDecodeError):  # An address that is not UTF-8 has an error page too.
        return None


def signer() -> URLSafeSerializer:
    return URLSafeSerializer(current_app.config["SECRET_KEY"], salt="notice")
