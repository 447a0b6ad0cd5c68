"""Checking the teachers' password. Everyone is asked: a request's origin proves nothing."""

import hmac

from flask import current_app

from webapp import teachers_password
from webapp.classroom import log
from webapp.game.typed import InputError, plain


def is_set() -> bool:
    return teachers_password.is_set(current_app.config["CLASS_PASSWORD"])


def check(typed: str) -> None:
    """Refuse what was typed, unless it is the password."""
    if not plain(typed):
        raise InputError("Type the teachers' password.")
    if not is_right(typed):
        log.warning("A wrong teachers' password was given")
        raise InputError("That is not the teachers' password of this server.")


def is_right(typed: str) -> bool:
    if is_set():
        return matches(typed, current_app.config["CLASS_PASSWORD"])
    letters = "".join(plain(typed).lower().split())
    return matches(letters, teachers_password.derived(current_app.config["SECRET_KEY"]))


def matches(typed: str, secret: str) -> bool:
    """Compare with a secret, in a time that gives nothing away."""
    return hmac.compare_digest(plain(typed).encode(), plain(secret).encode())
