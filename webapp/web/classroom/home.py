"""For a member, the site's bare address is the class's table for as long as the lesson lasts."""

from flask import g, request, session
from flask.typing import ResponseReturnValue

from webapp.classroom.codes import LENGTH, clean_code
from webapp.classroom.records import NoSuchClass
from webapp.classroom.store import StoreUnavailable
from webapp.web.classroom import visitor
from webapp.web.forms import redirect_to
from webapp.web.saved import CLASSIC
from webapp.web.site import sources

SECONDS_A_LESSON_LASTS = 12 * 60 * 60


def resume_in_class() -> ResponseReturnValue | None:
    """Otherwise the solo page is drawn, and includes the template named in `g.aside`."""
    if request.endpoint != "classic.table":
        return None
    if request.query_string:
        g.left = clean_code(request.args.get("left", ""))[:LENGTH]
        return None
    if not session.get("class"):
        return None
    if (alone := CLASSIC.load()) and alone.decks.is_practice:
        return None
    g.code, g.aside = session["class"], "class/_way_back.html"
    try:
        if not is_in_lesson():
            return None
    except StoreUnavailable:
        return None
    except NoSuchClass:
        pass  # The class's own address says what became of it.
    return redirect_to("class.student.table", code=g.code)


def is_in_lesson() -> bool:
    room, student = visitor.room(), visitor.find_student()
    used_at = min(room.used_at, student.used_at) if student else room.used_at
    return not room.ended and sources().now() - used_at < SECONDS_A_LESSON_LASTS
