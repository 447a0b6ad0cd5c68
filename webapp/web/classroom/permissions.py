"""What this browser may do in a class."""

from flask import request

from webapp.classroom import teachers
from webapp.classroom.models import CLASS_ENDED, NOT_SEATED, Student
from webapp.outdated import Outdated
from webapp.web.classroom.current import desk, room
from webapp.web.classroom.identity import teacher_id


def require_student() -> Student:
    """Return the student who is here, if the posted form is theirs."""
    if not (student := desk().present):
        raise Outdated(NOT_SEATED)
    if request.args.get("student", type=int) != student.number:
        raise Outdated
    return student


def require_player() -> Student:
    """Return the student who is here, if the class is still playing."""
    student = require_student()
    if room().ended:
        raise Outdated(CLASS_ENDED)
    return student


def is_teacher() -> bool:
    return teachers.teaches(room(), teacher_id())
