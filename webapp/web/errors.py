"""Error pages that look like the site and offer a way back."""

import posixpath
from urllib.parse import quote, urlencode

from flask import Blueprint, redirect, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import BadHost, HTTPException, MethodNotAllowed, SecurityError

from webapp.game.classic import OutOfTurn
from webapp.outdated import Outdated
from webapp.web import notices

bp = Blueprint("errors", __name__)


def page_of_form() -> str:
    """Return the page that a form belongs to: each posts to an address just below its page."""
    path = quote(request.script_root + posixpath.dirname("/" + request.path.strip("/")))
    return f"{path}?{urlencode(request.args)}" if request.args else path


@bp.app_errorhandler(Outdated)
@bp.app_errorhandler(OutOfTurn)
def stale_form(error: Outdated | OutOfTurn) -> ResponseReturnValue:
    """Lead to the present state, with a notice. Each game's blueprint calls its page `table`."""
    return notices.refuse(error, ".table")


@bp.app_errorhandler(HTTPException)
def error_page(error: HTTPException) -> ResponseReturnValue:
    if isinstance(request.routing_exception, BadHost | SecurityError):
        return request.routing_exception  # Without a good host, Flask can build no links.
    page = render_template("error.html", problem=error)
    return page, error.code or 500, error.get_headers()


@bp.app_errorhandler(MethodNotAllowed)
def reopened_form(error: MethodNotAllowed) -> ResponseReturnValue:
    """Lead a GET of a form's address to its page: a phone may reopen a page with an error so."""
    return redirect(page_of_form(), 303) if request.method == "GET" else error_page(error)
