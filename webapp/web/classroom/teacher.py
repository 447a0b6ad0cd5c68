"""The teacher's controls. Knowing the join code opens none of them."""

from flask import Blueprint, Response, abort, render_template, request
from flask.typing import ResponseReturnValue

from webapp.classroom import deals, rooms, students
from webapp.classroom.export import export_csv
from webapp.classroom.records import Stage, Status
from webapp.game.classic import OutOfTurn
from webapp.game.typed import parse_number
from webapp.web.classroom.links import links
from webapp.web.classroom.visitor import browser_id, is_teacher, matches, room, store
from webapp.web.forms import FieldError, read, redirect_to, require_step

bp = Blueprint("teacher", __name__, url_prefix="/<code>/teacher")


@bp.before_request
def require_teacher() -> None:
    if request.endpoint == "class.teacher.restore":
        return
    if not is_teacher():
        abort(403, "Only the teacher can do that. On a new device, open the private link first.")
    browser_id()


@bp.get("/key/<key>")
def restore(key: str) -> ResponseReturnValue:
    """Redirect at once, so that the private link does not stay in the address bar."""
    if not matches(key, room().key):
        abort(403, "That is not this class's private link. Check that all of it was copied.")
    rooms.add_teacher(store(), room(), browser_id())
    return redirect_to(".page")


@bp.get("")
def page(error: FieldError | None = None) -> str:
    return render_template(
        "class/teacher.html",
        room=room(),
        links=links(),
        roster=students.roster(store(), room()),
        question=deals.question(store(), room()),
        days_kept=rooms.DAYS_KEPT,
        error=error,
    )


@bp.get("/export.csv")
def export() -> Response:
    download = {"Content-Disposition": f"attachment; filename=blackjack-{room().code}.csv"}
    return Response(export_csv(store(), room()), mimetype="text/csv", headers=download)


@bp.post("/deal")
def deal() -> ResponseReturnValue:
    require_step(room().deal_number)
    deals.deal(store(), room(), read("cards", deals.parse_deal))
    return back()


@bp.post("/<any(revealed, closed):stage>")
def advance(stage: str) -> ResponseReturnValue:
    require_step(room().deal_number)
    deals.advance(store(), room(), Stage(stage))
    return back()


@bp.post("/lock")
def lock() -> ResponseReturnValue:
    rooms.set_locked(store(), room(), request.form.get("switch") == "on")
    return back()


@bp.post("/hide-names")
def hide_names() -> ResponseReturnValue:
    rooms.set_names_hidden(store(), room(), request.form.get("switch") == "on")
    return back()


@bp.post("/remove")
def remove() -> ResponseReturnValue:
    students.change_status(store(), room(), student_number(), Status.HERE, Status.REMOVED)
    return back()


@bp.post("/readmit")
def readmit() -> ResponseReturnValue:
    students.change_status(store(), room(), student_number(), Status.REMOVED, Status.HERE)
    return back()


@bp.post("/delete")
def delete() -> ResponseReturnValue:
    rooms.delete(store(), room())
    return redirect_to("class.lobby.page")


@bp.errorhandler(OutOfTurn)
def stale_form(_: OutOfTurn) -> ResponseReturnValue:
    return back()


@bp.errorhandler(FieldError)
def bad_field(error: FieldError) -> ResponseReturnValue:
    return page(error), 422


def student_number() -> int:
    return read(
        "student", lambda text: parse_number(text, "A student", 1, students.MAX_STUDENTS) or 0
    )


def back() -> ResponseReturnValue:
    return redirect_to("class.board.page" if "on-board" in request.form else ".page")
