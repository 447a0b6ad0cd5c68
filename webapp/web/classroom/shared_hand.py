"""A student's side of the hand dealt to everyone. It has its own step, so free play just waits."""

from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue

from webapp.classroom import play
from webapp.classroom.records import Stage, Student
from webapp.game.typed import parse_move
from webapp.web import coaching
from webapp.web.classroom import visitor
from webapp.web.forms import FieldError, read, redirect_to, require_step

bp = Blueprint("shared", __name__, url_prefix="/<code>/shared")


@bp.get("")
def table() -> ResponseReturnValue:
    if visitor.room().deal_stage == Stage.CLOSED:
        return redirect_to("class.student.table")
    return page(visitor.require_student())


@bp.post("/turn")
def turn() -> ResponseReturnValue:
    student = visitor.require_student()
    require_step(step(student))
    play.shared_move(visitor.store(), visitor.room(), student, read("choice", parse_move))
    return redirect_to(".table")


@bp.errorhandler(FieldError)
def bad_field(error: FieldError) -> ResponseReturnValue:
    return page(visitor.require_student(), error), 422


def step(student: Student) -> str:
    room = visitor.room()
    return f"{room.deal_number}.{len(student.shared_sitting(room).moves)}"


def page(student: Student, error: FieldError | None = None) -> str:
    sitting = student.shared_sitting(visitor.room())
    revealed = visitor.room().deal_stage == Stage.REVEALED
    return render_template(
        "class/shared.html",
        **visitor.page_context(student),
        **(coaching.opinion(sitting.hand) if revealed else {}),
        sitting=sitting,
        step=step(student),
        error=error,
    )
