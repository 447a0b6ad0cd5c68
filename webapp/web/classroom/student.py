"""A student's free play: the usual table, with the game kept in the class's database."""

from flask import Blueprint, Response, g, render_template, request, session, url_for
from flask.typing import ResponseReturnValue

from webapp.analysis.coach import Opinion, opinion
from webapp.classroom import deals, play, pulse, students
from webapp.classroom.records import Student
from webapp.game.classic import OutOfTurn
from webapp.game.typed import InputError, parse_again, parse_move, parse_name
from webapp.web import notices
from webapp.web.classroom import visitor
from webapp.web.classroom.visitor import room, store
from webapp.web.forms import (
    FieldError,
    is_switched_on,
    kept,
    next_page,
    posted_step,
    read,
    redirect_to,
    require_step,
)

bp = Blueprint("student", __name__, url_prefix="/<code>")


@bp.get("")
def table() -> ResponseReturnValue:
    student = visitor.find_student()
    if not student or not student.is_here:
        visitor.end_membership()
        return welcome()
    visitor.join_membership()
    if room().is_dealing:
        shared = play.shared_sitting(store(), deals.latest(store(), room()), student)
        if not shared.hand.ending:
            return redirect_to("class.shared.table", **notices.carried())
    return present_page(student)


@bp.get("/name")
def welcome() -> str:
    students.check_admission(room(), visitor.find_student())
    visitor.browser_id()
    return name_page()


@bp.get("/pulse")
def poll() -> Response:
    """Give the few words that every phone polls for."""
    text = pulse.read(store(), g.code, request.args.get("student", "")[:9])
    return Response(text, mimetype="text/plain")


@bp.post("/join")
@notices.if_stale(notices.NAME_UNDONE)
def start() -> ResponseReturnValue:
    browser = visitor.browser_id()
    students.check_admission(room(), visitor.find_student())  # It matters more than a typo.
    name, is_same = read("name", parse_name), is_switched_on("same")
    try:
        students.join(store(), room(), browser, name, posted_step(), is_same)
    except InputError as error:
        raise FieldError("name", str(error)) from error
    except OutOfTurn as error:
        return notices.redirect(error, ".welcome", **kept("name"))
    visitor.join_membership()
    visitor.renew()
    return redirect_to(".table")


@bp.post("/turn")
def turn() -> ResponseReturnValue:
    student = answering_student()
    play.move(store(), student, read("choice", parse_move), coach_is_on(student))
    del g.student
    return next_page(url_for(".table"), table)


@bp.post("/again")
def again() -> ResponseReturnValue:
    student = answering_student()
    play.again(store(), student, read("choice", parse_again), coach_is_on(student))
    visitor.renew()
    del g.student
    return next_page(url_for(".table"), table)


@bp.post("/coach")
@notices.if_stale(notices.COACH_UNDONE)
def coach() -> ResponseReturnValue:
    student = visitor.require_player()
    if not room().coach_allowed:
        raise OutOfTurn("Your teacher has switched the coach off")
    play.switch_coach(store(), student, coach_is_on(student), is_switched_on("coach"))
    return redirect_to(".table")


@bp.post("/leave")
@notices.if_stale("your Leave was not acted on")
def leave() -> ResponseReturnValue:
    student = visitor.require_student()
    require_step(student.step)
    students.change(store(), room(), student.number, "leave")
    visitor.end_membership()
    return redirect_to("classic.table", left=room().code)


@bp.errorhandler(FieldError)
def bad_field(error: FieldError) -> ResponseReturnValue:
    if error.field == "name":
        return name_page(error), 422
    return present_page(visitor.require_student(), error), 422


def answering_student() -> Student:
    student = visitor.require_player()
    require_step(student.step)
    return student


def coach_is_on(student: Student) -> bool:
    wanted = session.get("coach") if student.coach is None else student.coach
    return bool(wanted and room().coach_allowed)


def name_page(error: FieldError | None = None) -> str:
    student = visitor.find_student()
    return render_template(
        "class/join.html",
        room=room(),
        student=student,
        sitting=student.sitting() if student and student.is_here else None,
        step=student.step if student else 0,
        odds_hidden=room().odds_hidden,
        error=error,
    )


def present_page(student: Student, error: FieldError | None = None) -> str:
    sitting = student.sitting()
    context = visitor.page_context(student) | {
        "sitting": sitting,
        "step": student.step,
        "error": error,
    }
    if sitting.paused or room().ended:
        record = play.record_of(store(), student)
        return render_template("class/summary.html", **context, record=record)
    if not room().coach_allowed:
        return render_template("class/table.html", **context, coach_on=None, opinion=Opinion())
    coach_on = coach_is_on(student)
    said = opinion(sitting.hand, in_advance=coach_on)
    return render_template("class/table.html", **context, coach_on=coach_on, opinion=said)
