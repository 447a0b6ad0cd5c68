"""The pages of a class. They build on the solo pages, which only leave them one block."""

import logging
from typing import Any

from flask import Blueprint, Flask, Response, g, make_response, render_template, request, session
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import Forbidden, Gone, HTTPException, NotFound, ServiceUnavailable

from webapp.classroom import erasing, log
from webapp.classroom.codes import clean_code
from webapp.classroom.connection import StoreBusy, StoreUnavailable
from webapp.classroom.log_sync import NotOnDisk
from webapp.classroom.models import CLASS_ENDED, NoSuchClass, Refused
from webapp.classroom.store import Store
from webapp.web.classroom import (
    board,
    home,
    lesson,
    lobby,
    private_link,
    shared_hand,
    student,
    teacher,
    visitor,
)
from webapp.web.classroom.request_lock import RequestLock
from webapp.web.errors import page_of_form

OUT_OF_ORDER = "Classes are out of order"

bp = Blueprint("class", __name__, url_prefix="/class")
for module in (lobby, student, shared_hand, teacher, private_link, board):
    bp.register_blueprint(module.bp)
bp.before_app_request(home.lead_to_class)
bp.app_context_processor(home.offer_the_way_back)


def init_app(app: Flask) -> None:
    app.extensions["class_store"] = Store(app.config["DATA_DIR"], app.config["SOURCES"])
    app.logger.setLevel(logging.INFO)  # The classes' log is a child of this one.
    lock = RequestLock()
    app.before_request(lock.acquire)  # After the guards, which are registered first.
    app.teardown_request(lock.release)

    @app.after_request
    def answer_once_on_the_disk(response: Response) -> Response:
        """Hold back the answer to a request that wrote. The next student need not wait."""
        lock.release()
        try:
            visitor.store().wait_for_the_disk()
        except NotOnDisk as error:
            return make_response(not_on_disk(error))
        return response

    app.register_blueprint(bp)
    app.register_blueprint(lesson.bp)


@bp.url_value_preprocessor
def take_code(_: str | None, values: dict[str, Any] | None) -> None:
    """Move the class's code from the address to `g`, so that no view needs it as an argument."""
    if values and "code" in values:
        g.code = clean_code(values.pop("code"))


@bp.url_defaults
def give_code(endpoint: str, values: dict[str, Any]) -> None:
    """Let `url_for` leave out the code of the present class."""
    if "code" in g and not endpoint.startswith("class.lobby"):
        values.setdefault("code", g.code)


@bp.context_processor
def hide_the_odds() -> dict[str, bool]:
    """While a class's odds are hidden, none of its pages links to them, error pages included."""
    return {"odds_hidden": "room" in g and g.room.odds_hidden}


@bp.errorhandler(NoSuchClass)
def no_such_class(_: NoSuchClass) -> ResponseReturnValue:
    if session.get("class") != g.code and not erasing.was_deleted(visitor.store(), g.code):
        gone = f"Check the code. A class is also deleted after {erasing.DAYS_KEPT} days unused."
        return problem_page(NotFound(gone), "No such class")
    problem = Gone("This class is no longer on this server.")
    return problem_page(problem, f"Class {g.code} has ended")


@bp.errorhandler(Refused)
def refused(error: Refused) -> ResponseReturnValue:
    if "code" not in g:
        return problem_page(Forbidden(str(error)), "No room for a class", retry=True)
    leaver = visitor.leaver()  # Their Leave worked, although nobody can take their place.
    if leaver:
        title = f"{leaver.label} has left the class"
    else:
        title = CLASS_ENDED if visitor.room().ended else "You cannot join this class"
    context = {"problem": Forbidden(str(error)), "room": visitor.room(), "desk": visitor.desk()}
    return render_template("class/refused.html", **context, title=title), 200 if leaver else 403


@bp.errorhandler(StoreUnavailable)
def store_unavailable(error: StoreUnavailable) -> ResponseReturnValue:
    log.error("The class database is unavailable: %s", error)
    if visitor.store().has_unconfirmed_commits():
        result = "so what you asked for may be done in part. Look before you repeat it."
    else:
        result = "so nothing was changed. Try again."
    if isinstance(error, StoreBusy):
        title = "Please try again"
        message = f"The server is busy, {result}"
    else:
        title = OUT_OF_ORDER
        message = (
            f"This server cannot use its class records, {result} "
            "If this goes on, tell whoever runs it. You can still play alone."
        )
    return problem_page(ServiceUnavailable(message, retry_after=2), title, retry=True)


def not_on_disk(error: NotOnDisk) -> ResponseReturnValue:
    log.error("The class database is not safe on its disk: %s", error)
    message = "This server could not make sure that your last step is saved. Tell whoever runs it."
    return problem_page(ServiceUnavailable(message), OUT_OF_ORDER, retry=True)


def problem_page(problem: HTTPException, title: str, retry: bool = False) -> ResponseReturnValue:
    is_form = request.method == "POST"
    again = (page_of_form() if is_form else request.url) if retry else None
    page = render_template("class/problem.html", problem=problem, title=title, again=again)
    return page, problem.code or 500, problem.get_headers()
