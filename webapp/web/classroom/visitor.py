"""Who is asking. The cookie holds a random browser id and a class code, and nothing of the game."""

import secrets

from flask import current_app, g, request, session

from webapp.classroom import rooms, students
from webapp.classroom.records import CLASS_ENDED, NOT_SEATED, Room, Student
from webapp.classroom.store import Store
from webapp.classroom.students import Desk
from webapp.game.classic import OutOfTurn
from webapp.web.cookie import CookiesBlocked

SECONDS_A_DAY = 24 * 60 * 60


def store() -> Store:
    found: Store = current_app.extensions["class_store"]
    return found


def room() -> Room:
    """Return the class that the address names, read once for each request."""
    if "room" not in g:
        g.room = rooms.require(store(), g.code)
    found: Room = g.room
    return found


def desk() -> Desk:
    """Return this browser's students, read once for each request and again after a move."""
    if "desk" not in g:
        g.desk = students.desk(room(), session.get("browser", ""))
    found: Desk = g.desk
    return found


def browser_id() -> str:
    """Return this browser's id. It is made with a form, so two taps on that are one person's."""
    if "browser" not in session:
        if request.method == "POST":
            raise CookiesBlocked
        session["browser"] = store().sources.token()
    return str(session["browser"])


def require_student() -> Student:
    if student := desk().present:
        return student
    raise OutOfTurn(NOT_SEATED)


def require_player() -> Student:
    """Return the student who is here, if the class is still playing."""
    student = require_student()
    if room().ended:
        raise OutOfTurn(CLASS_ENDED)
    return student


def has_moved() -> None:
    """Note that the student joined or moved: `/` now leads here, and the cookie is renewed."""
    noted = {"class": g.code, "home": "class", "renewed": store().sources.now() // SECONDS_A_DAY}
    # Once a day is enough. Signing it on every move would take the move further from its aim.
    if not noted.items() <= session.items():
        session.update(noted)
    g.pop("desk", None)


def has_left() -> None:
    if session.get("class") == g.code:
        del session["class"]


def is_teacher() -> bool:
    taught = rooms.taught_by(store(), session.get("browser", ""))
    return room().id in (each.id for each in taught)


def page_context(student: Student) -> dict[str, object]:
    """Return what every page of a student needs."""
    now = room()
    return {
        "room": now,
        "student": student,
        "pulse": rooms.pulse_of(now, student),
        "odds_hidden": now.odds_hidden,
    }


def matches(typed: str, secret: str) -> bool:
    """Compare with a secret, in a time that gives nothing away."""
    return secrets.compare_digest(typed.strip().encode(), secret.strip().encode())
