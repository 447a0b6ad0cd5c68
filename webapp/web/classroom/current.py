"""The class that a request is about, and this browser's students there. Each is read once."""

from flask import current_app, g, request, session

from webapp.classroom import rooms, students
from webapp.classroom.database.store import Store
from webapp.classroom.desk import Desk
from webapp.classroom.models import Room, Student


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
    """Return this browser's students, read once for each request."""
    if "desk" not in g:
        g.desk = students.desk(room(), session.get("browser", ""))
    found: Desk = g.desk
    return found


def replace_student(changed: Student) -> None:
    """Keep the desk true for a page that is drawn in the request that changed its student."""
    seated = [changed if each.number == changed.number else each for each in desk().students]
    g.desk = Desk(room(), seated)


def leaver() -> Student | None:
    """Return the student whose Leave led to this page."""
    number = request.args.get("left", type=int)
    return next((each for each in desk().gone if each.number == number), None)


def page_context(student: Student) -> dict[str, object]:
    """Return what every page of a student needs. `query` makes its forms say whose they are."""
    return {
        "room": room(),
        "desk": desk(),
        "student": student,
        "query": {"student": student.number},
    }
