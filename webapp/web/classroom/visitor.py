"""Who is asking. The cookie holds a random browser id and a class code, and nothing of the game."""

import secrets

from flask import current_app, g, request, session, url_for

from webapp.classroom import pulse, rooms, students
from webapp.classroom.records import CLASS_ENDED, NOT_SEATED, Room, Student
from webapp.classroom.store import Store
from webapp.game.classic import OutOfTurn
from webapp.web import notices
from webapp.web.cookie import CookiesBlocked
from webapp.web.site import sources

STUDENT_PAGES = ("class.student", "class.shared")
SECONDS_A_DAY = 24 * 60 * 60


def store() -> Store:
    found: Store = current_app.extensions["class_store"]
    return found


def room() -> Room:
    if "room" not in g:
        g.room = rooms.require(store(), g.code)
    found: Room = g.room
    return found


def browser_id() -> str:
    """Give the id with the form, so that two taps on it are known to be one person."""
    if "browser" not in session:
        if request.method == "POST":
            raise CookiesBlocked
        session["browser"] = sources().token()
    return str(session["browser"])


def renew() -> None:
    """Renew the cookie's 30 days, but only once a day: signing is a tenth of a move's cost."""
    if session.get("renewed") != (today := sources().now() // SECONDS_A_DAY):
        session["renewed"] = today


def find_student() -> Student | None:
    """Read once a request, so that an error page shows what the view saw and cannot fail."""
    if "student" not in g:
        g.student = students.find(store(), room(), session.get("browser", ""))
    found: Student | None = g.student
    return found


def require_student() -> Student:
    found = find_student()
    if not found or not found.is_here:
        raise OutOfTurn(NOT_SEATED if found else notices.LOST)
    return found


def require_player() -> Student:
    student = require_student()
    if room().ended:
        raise OutOfTurn(CLASS_ENDED)
    return student


def is_teacher() -> bool:
    taught = rooms.taught_by(store(), session.get("browser", ""))
    return room().id in (each.id for each in taught)


def join_membership() -> None:
    if session.get("class") != g.code:
        session["class"] = g.code


def end_membership() -> None:
    if session.get("class") == g.code:
        del session["class"]


def page_context(student: Student) -> dict[str, object]:
    now = room()
    return {
        "room": now,
        "student": student,
        "pulse": pulse.of(now, student),
        "odds_hidden": now.odds_hidden,
        "own_table": url_for("class.student.table"),
    }


def matches(typed: str, secret: str) -> bool:
    return secrets.compare_digest(typed.strip().encode(), secret.strip().encode())
