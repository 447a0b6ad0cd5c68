"""A student's free play: the usual table, with the game kept in the class's database."""

from flask import Blueprint, Response, render_template, request, session
from flask.typing import ResponseReturnValue

from webapp.classroom import play, students
from webapp.classroom.records import NoSuchClass, Stage, Status, Student
from webapp.game.typed import parse_again, parse_move, parse_name
from webapp.web import coaching
from webapp.web.classroom import visitor
from webapp.web.forms import FieldError, posted_step, read, redirect_to, require_step
from webapp.web.saved import CLASSIC

bp = Blueprint("student", __name__, url_prefix="/<code>")


@bp.before_app_request
def resume_in_class() -> ResponseReturnValue | None:
    """For a member, the site's bare address is the class's table, except during practice."""
    if request.endpoint != "classic.table" or request.args or not session.get("class"):
        return None
    alone = CLASSIC.load()
    if alone and alone.decks.is_practice:
        return None
    return redirect_to("class.student.table", code=session["class"])


@bp.get("")
def table() -> ResponseReturnValue:
    room, student = visitor.room(), visitor.find_student()
    if not student or student.status != Status.HERE:
        visitor.end_membership()
        return name_page(student)
    visitor.join_membership()
    if room.deal_stage == Stage.OPEN and not student.shared_sitting(room).hand.ending:
        return redirect_to("class.shared.table")
    return present_page(student)


@bp.get("/name")
def welcome() -> str:
    return name_page(visitor.find_student())


@bp.get("/pulse")
def pulse() -> Response:
    """Polled by every phone. It must never write the session: that could undo a newer form."""
    try:
        text = visitor.pulse(visitor.find_student() if "browser" in session else None)
    except NoSuchClass:
        text = "deleted"
    return Response(text, mimetype="text/plain")


@bp.post("/join")
def start() -> ResponseReturnValue:
    room, browser = visitor.room(), visitor.browser_id()
    students.check_admission(
        room, visitor.find_student()
    )  # A closed door matters more than a typo.
    students.join(visitor.store(), room, browser, read("name", parse_name), posted_step())
    visitor.join_membership()
    return redirect_to(".table")


@bp.post("/turn")
def turn() -> ResponseReturnValue:
    play.move(visitor.store(), answering_student(), read("choice", parse_move))
    return redirect_to(".table")


@bp.post("/again")
def again() -> ResponseReturnValue:
    play.again(visitor.store(), answering_student(), read("choice", parse_again))
    return redirect_to(".table")


@bp.post("/coach")
def coach() -> ResponseReturnValue:
    coaching.switch()
    return redirect_to(".table")


@bp.post("/leave")
def leave() -> ResponseReturnValue:
    number = answering_student().number
    students.change_status(visitor.store(), visitor.room(), number, Status.HERE, Status.LEFT)
    visitor.end_membership()
    return redirect_to("classic.table")


@bp.errorhandler(FieldError)
def bad_field(error: FieldError) -> ResponseReturnValue:
    student = visitor.find_student()
    if student and error.field != "name":
        return present_page(student, error), 422
    return render_name_form(student, error), 422


def answering_student() -> Student:
    student = visitor.require_student()
    require_step(student.step)
    return student


def name_page(student: Student | None) -> str:
    students.check_admission(visitor.room(), student)
    return render_name_form(student)


def render_name_form(student: Student | None, error: FieldError | None = None) -> str:
    return render_template(
        "class/join.html",
        room=visitor.room(),
        sitting=student and student.sitting(),
        step=student.step if student else 0,
        error=error,
    )


def present_page(student: Student, error: FieldError | None = None) -> str:
    sitting = student.sitting()
    context = {**visitor.page_context(student), "step": student.step, "error": error}
    if sitting.paused:
        accuracy = student.accuracy
        return render_template("class/summary.html", sitting=sitting, accuracy=accuracy, **context)
    notes = coaching.notes(sitting.hand)
    return render_template("class/table.html", sitting=sitting, **notes, **context)
