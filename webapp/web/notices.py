"""Telling someone that their form was not acted on, with a cause only where it is known.

The sentence travels in the redirect's address, signed so that no link can put in words of its own.
`flash` would write the cookie, and a cookie written by a stale form could undo a newer move.
"""

from typing import Any

from flask import current_app, request, session
from itsdangerous import BadData, URLSafeSerializer
from werkzeug import Response

from webapp.game.classic import OutOfTurn
from webapp.outdated import Outdated
from webapp.web.forms import redirect_to

STALE = "That press came from an older page, so it changed nothing. This is how things stand now."
NO_COOKIE = (
    "That did not work: this browser did not send the cookie that holds your game. "
    "If cookies are blocked, allow them and reload this page."
)
UNREADABLE = "Your game is lost: this server cannot read it"


def refuse(error: Outdated | OutOfTurn, endpoint: str, **values: Any) -> Response:
    """Lead to a page that says that the form changed nothing."""
    cause = str(error) or (UNREADABLE if cookie_is_unreadable() else "")
    sentence = f"{cause}, so that press changed nothing." if cause else STALE
    return tell(sentence if has_cookie() else NO_COOKIE, endpoint, **values)


def has_cookie() -> bool:
    return bool(request.cookies.get(current_app.config["SESSION_COOKIE_NAME"]))


def cookie_is_unreadable() -> bool:
    """Tell whether a cookie came that did not open. One that did has its format's version."""
    return has_cookie() and "v" not in session


def tell(sentence: str, endpoint: str, **values: Any) -> Response:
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
