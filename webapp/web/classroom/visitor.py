"""Who is asking. The cookie holds a random browser id and a class code, and nothing of the game."""

import secrets
from datetime import date

from flask import current_app, g, request, session

from webapp.classroom import rooms, students
from webapp.classroom.records import Room, Status, Student
from webapp.classroom.store import Store
from webapp.web.cookie import CookiesBlocked, remember


class NotSeated(Exception):
    """The visitor has not joined this class, or has left it."""


def store() -> Store:
    found: Store = current_app.extensions["class_store"]
    return found


def room() -> Room:
    if "room" not in g:
        g.room = rooms.find(store(), g.code)
    found: Room = g.room
    return found


def browser_id() -> str:
    """Give the id with the form, so that two taps on it are known to be one person."""
    if request.method == "POST":
        if "browser" not in session:
            raise CookiesBlocked
        # Renew the cookie's 30 days, but only once a day: signing is a tenth of a move's cost.
        if session.get("renewed") != (today := date.today().toordinal()):
            remember("renewed", today)
    elif "browser" not in session:
        remember("browser", secrets.token_urlsafe(16))
    return str(session["browser"])


def find_student() -> Student | None:
    """Read once a request, so that an error page shows what the view saw and cannot fail."""
    if "seat" not in g:
        g.seat = students.find(store(), room(), browser_id())
    found: Student | None = g.seat
    return found


def require_student() -> Student:
    found = find_student()
    if not found or found.status != Status.HERE:
        raise NotSeated
    return found


def is_teacher() -> bool:
    taught = rooms.taught_by(store(), session.get("browser", ""))
    return room().id in (each.id for each in taught)


def join_membership() -> None:
    if session.get("class") != g.code:
        remember("class", g.code)


def end_membership() -> None:
    if session.get("class") == g.code:
        del session["class"]


def pulse(student: Student | None) -> str:
    """A short text that changes whenever a student's page must."""
    return f"{student.status if student else 'away'} {room().deal_number} {room().deal_stage}"


def page_context(student: Student) -> dict[str, object]:
    return {"room": room(), "student": student, "pulse": pulse(student)}


def matches(typed: str, secret: str) -> bool:
    return secrets.compare_digest(typed.strip().encode(), secret.strip().encode())
