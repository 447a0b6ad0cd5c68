"""Who is asking. The cookie holds a random browser id and a class code, and nothing of the game."""

from flask import current_app, g, request, session

from webapp.classroom import log, rooms, students, teachers
from webapp.classroom.connection import StoreUnavailable
from webapp.classroom.desk import Desk
from webapp.classroom.log_sync import NotOnDisk
from webapp.classroom.models import CLASS_ENDED, NOT_SEATED, Room, Student
from webapp.classroom.store import Store
from webapp.game.classic import OutOfTurn
from webapp.web import notices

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
    """Return this browser's students, read once for each request."""
    if "desk" not in g:
        g.desk = students.desk(room(), session.get("browser", ""))
    found: Desk = g.desk
    return found


def forget_desk() -> None:
    """Have the students read afresh, for a page that is drawn in the request that changed them."""
    g.pop("desk", None)


def offer_an_id() -> None:
    """Give the browser its id along with a form, so that two taps on that are one person's.

    A look never writes over a cookie that we cannot read: the key that signed it may come back.
    """
    if not notices.cookie_is_unreadable():
        browser_id()


def sender_id() -> str:
    """Return the id of the browser that sent a form."""
    if "browser" not in session and not notices.cookie_is_unreadable():
        raise OutOfTurn
    return browser_id()


def browser_id() -> str:
    """Return this browser's id, which is made first if it has none."""
    if "browser" not in session:
        session["browser"] = store().sources.token()
    return str(session["browser"])


def require_student() -> Student:
    """Return the student who is here, if the posted form is theirs."""
    if not (student := desk().present):
        raise OutOfTurn(NOT_SEATED)
    if request.args.get("student", type=int) != student.number:
        raise OutOfTurn
    return student


def require_player() -> Student:
    """Return the student who is here, if the class is still playing."""
    student = require_student()
    if room().ended:
        raise OutOfTurn(CLASS_ENDED)
    return student


def note_move() -> None:
    """Note that the student joined or moved: `/` now leads here, and the cookie is renewed."""
    noted = {"class": g.code, "home": "class"}
    if not noted.items() <= session.items():
        session.update(noted)
    renew_cookie_daily()


def renew_cookie_daily() -> None:
    """Send the cookie afresh, so that it outlasts the class. Once a day is enough for that."""
    today = store().sources.now() // SECONDS_A_DAY
    if session.get("renewed") != today:
        session["renewed"] = today


def note_leaving() -> None:
    if session.get("class") == g.code:
        del session["class"]


def note_use() -> None:
    """Put off the class's expiry, if the database allows: its records matter more than that."""
    renew_cookie_daily()
    try:
        rooms.note_use(room())
        store().wait_for_the_disk()
    except (StoreUnavailable, NotOnDisk) as error:
        log.warning("A class's expiry may not have been put off: %s", error)


def teacher_id() -> str:
    """Return the id that this browser teaches under: its own, until it first signs out."""
    return str(session.get("teacher") or session.get("browser", ""))


def is_teacher() -> bool:
    return teachers.teaches(room(), teacher_id())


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
