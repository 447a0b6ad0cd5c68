"""Reading the forms of earlier releases, which did not say whose they were."""

from flask import request

from webapp.classroom.desk import Desk
from webapp.classroom.records import Student
from webapp.game.typed import parse_name

ANSWERS = ("", "on")  # To "Who are you?": none, or a tick for the last student.


def name_form(desk: Desk, answer: str, typed: str) -> tuple[Student | None, str]:
    """Return whom a name form is for, and the name. Without a tick, a name is its student."""
    last = desk.present or next(iter(desk.gone), None)
    if last and answer:
        return last, parse_name(typed or last.name)
    name = parse_name(typed)
    if last and (last.is_here or (len(desk.students) == 1 and last.must_rename)):
        return last, name
    return next((each for each in desk.gone if each.folded_name == name.casefold()), None), name


def is_from(student: Student, desk: Desk) -> bool:
    """Tell whether a form must be this student's: it has their step, or nobody else sat here."""
    return len(desk.students) == 1 or request.form.get("step") == str(student.step)
