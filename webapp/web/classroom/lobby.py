"""Opening a class, or finding one by its code."""

from flask import Blueprint, current_app, render_template, request, session
from flask.typing import ResponseReturnValue

from webapp.classroom import rooms
from webapp.classroom.records import NoSuchClass
from webapp.game.typed import InputError, quoted
from webapp.web.classroom import visitor
from webapp.web.forms import FieldError, posted_step, read, redirect_to

bp = Blueprint("lobby", __name__)


@bp.get("")
def page() -> ResponseReturnValue:
    if "code" in request.args:
        return redirect_to("class.student.table", code=read("code", known_code))
    return render()


@bp.post("/open")
def open_class() -> ResponseReturnValue:
    browser = visitor.browser_id()
    read("password", check_password)
    return redirect_to(
        "class.teacher.page", code=rooms.open_class(visitor.store(), browser, posted_step())
    )


@bp.errorhandler(FieldError)
def bad_field(error: FieldError) -> ResponseReturnValue:
    return render(error), 422


def known_code(text: str) -> str:
    if not text.strip():
        raise InputError("Type the code that is on the board.")
    try:
        return rooms.find(visitor.store(), rooms.clean_code(text)).code
    except NoSuchClass:
        raise InputError(f"No class has the code {quoted(text)}. Check the board.") from None


def check_password(text: str) -> None:
    password = current_app.config["CLASS_PASSWORD"]
    if password and not visitor.matches(text, password):
        raise InputError("That is not the password for opening a class on this server.")


def render(error: FieldError | None = None) -> str:
    is_known = "browser" in session
    browser = visitor.browser_id()
    taught = rooms.taught_by(visitor.store(), browser) if is_known else []
    return render_template(
        "class/lobby.html", taught=taught, step=taught[-1].id if taught else 0, error=error
    )
