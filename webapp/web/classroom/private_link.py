"""A class's private link. It says which class, and the password says that this is no student."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from webapp.classroom import teachers
from webapp.outdated import Outdated
from webapp.web import notices
from webapp.web.classroom import identity, password, permissions, renewal
from webapp.web.classroom.current import room
from webapp.web.forms import FieldError, read, redirect_to

bp = Blueprint("private_link", __name__, url_prefix="/<code>/teacher/key/<key>")


@bp.before_request
def refuse_another_key() -> ResponseReturnValue | None:
    if password.matches(typed_key(), room().key):
        return None
    return render_template("class/wrong_link.html"), 403


@bp.get("")
def page(key: str) -> ResponseReturnValue:
    """Ask for the password. A teacher is redirected, which takes the key out of the address bar."""
    if permissions.is_teacher():
        renewal.renew_class()
        return redirect_to("class.teacher.page")
    identity.offer_an_id()
    return sign_in_page()


@bp.post("/sign-in")
def sign_in(key: str) -> ResponseReturnValue:
    teacher = identity.sender_teacher_id()
    read("password", password.check)
    teachers.add(room(), teacher)
    renewal.renew_cookie_daily()
    return redirect_to("class.teacher.page")


@bp.errorhandler(Outdated)
def stale_form(error: Outdated) -> ResponseReturnValue:
    return notices.refuse(error, ".page", key=typed_key())


@bp.errorhandler(FieldError)
def bad_field(error: FieldError) -> ResponseReturnValue:
    return sign_in_page(error), 422


def typed_key() -> str:
    return str((request.view_args or {})["key"])


def sign_in_page(error: FieldError | None = None) -> str:
    return render_template("class/sign_in.html", room=room(), password=password, error=error)
