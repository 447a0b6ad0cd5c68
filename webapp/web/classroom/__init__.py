"""The pages of a class. They build on the pages for playing alone, which know nothing of them."""

from typing import Any

from flask import Blueprint, Flask, current_app, g, render_template, request, session
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import Forbidden, Gone, HTTPException, NotFound, ServiceUnavailable

from webapp.classroom.records import NoSuchClass, Refused
from webapp.classroom.rooms import clean_code
from webapp.classroom.store import Store, StoreUnavailable
from webapp.web.classroom import board, lobby, shared_hand, student, teacher, visitor
from webapp.web.errors import page_of_form
from webapp.web.forms import redirect_to

bp = Blueprint("class", __name__, url_prefix="/class")
for module in (lobby, student, shared_hand, teacher, board):
    bp.register_blueprint(module.bp)


def init_app(app: Flask) -> None:
    app.extensions["class_store"] = Store(app.config["DATA_DIR"] / "classes.sqlite3")
    app.register_blueprint(bp)


@bp.url_value_preprocessor
def take_code(_: str | None, values: dict[str, Any] | None) -> None:
    if values and "code" in values:
        g.code = clean_code(values.pop("code"))


@bp.url_defaults
def give_code(endpoint: str, values: dict[str, Any]) -> None:
    if "code" in g and not endpoint.startswith("class.lobby"):
        values.setdefault("code", g.code)


@bp.errorhandler(visitor.NotSeated)
def not_seated(_: visitor.NotSeated) -> ResponseReturnValue:
    return redirect_to("class.student.table")


@bp.errorhandler(NoSuchClass)
def no_such_class(_: NoSuchClass) -> ResponseReturnValue:
    if session.get("class") == g.code:
        visitor.end_membership()
        return notice(Gone("Your teacher has deleted this class."), "This class has ended")
    return notice(
        NotFound("Check the code. The class may also have been deleted."), "No such class"
    )


@bp.errorhandler(Refused)
def refused(error: Refused) -> ResponseReturnValue:
    if "code" not in g:
        return notice(Forbidden(str(error)), "No room for a class", retry=True)
    visitor.end_membership()
    return notice(Forbidden(str(error)), "You are not in this class", retry=True)


@bp.errorhandler(StoreUnavailable)
def store_unavailable(error: StoreUnavailable) -> ResponseReturnValue:
    current_app.logger.error("The class database is unavailable: %s", error)
    message = "The class's records cannot be reached just now. Nothing is lost: try again."
    return notice(ServiceUnavailable(message, retry_after=2), "Please try again", retry=True)


def notice(problem: HTTPException, title: str, retry: bool = False) -> ResponseReturnValue:
    is_form = request.method == "POST"
    again = (page_of_form() if is_form else request.url) if retry else None
    page = render_template("class/notice.html", problem=problem, title=title, again=again)
    return page, problem.code or 500, problem.get_headers()
