"""Which browser is asking. Its cookie holds a random id, and nothing of a class's game."""

from flask import session

from webapp.outdated import Outdated
from webapp.web import notices
from webapp.web.classroom.current import store


def offer_an_id() -> None:
    """Give the browser its id along with a form, so that two taps on that are one person's.

    A look never writes over a cookie that we cannot read: the key that signed it may come back.
    """
    if not notices.cookie_is_unreadable():
        browser_id()


def sender_id() -> str:
    """Return the id of the browser that sent a form."""
    if "browser" not in session and not notices.cookie_is_unreadable():
        raise Outdated
    return browser_id()


def browser_id() -> str:
    """Return this browser's id, which is made first if it has none."""
    if "browser" not in session:
        session["browser"] = store().sources.token()
    return str(session["browser"])


def teacher_id() -> str:
    """Return the id that this browser teaches under: its own, until it first signs out."""
    return str(session.get("teacher") or session.get("browser", ""))


def sender_teacher_id() -> str:
    """Return the id that the browser which sent a form teaches under."""
    sender_id()
    return teacher_id()
