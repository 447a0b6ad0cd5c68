"""Keeping a class, and the cookie that leads to it, for as long as they are used."""

from flask import session

from webapp.classroom import log, rooms
from webapp.classroom.database.connection import StoreUnavailable
from webapp.classroom.database.log_sync import NotOnDisk
from webapp.web.classroom.current import room, store

SECONDS_A_DAY = 24 * 60 * 60


def renew_cookie_daily() -> None:
    """Send the cookie afresh, so that it outlasts the class. Once a day is enough for that."""
    today = store().sources.now() // SECONDS_A_DAY
    if session.get("renewed") != today:
        session["renewed"] = today


def renew_class() -> None:
    """Put off the class's expiry, if the database allows: its records matter more than that."""
    renew_cookie_daily()
    try:
        rooms.note_use(room())
        store().wait_for_the_disk()
    except (StoreUnavailable, NotOnDisk) as error:
        log.warning("A class's expiry may not have been put off: %s", error)
