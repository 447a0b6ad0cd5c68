"""Signing out: the classes that a browser is about to give up, and giving them up."""

import zlib
from typing import NamedTuple

from flask import request, session

from webapp.classroom import teachers
from webapp.outdated import Outdated
from webapp.web.classroom import identity
from webapp.web.classroom.current import store


class SigningOut(NamedTuple):
    taught: list[teachers.Taught]

    @property
    def step(self) -> int:
        """A number that changes with the list, so that no class is dropped unlisted."""
        return zlib.crc32(" ".join(each.code for each in self.taught).encode())


def signing_out() -> SigningOut:
    """Return what the form shows. A first visit leaves the database alone."""
    taught = teachers.taught_by(store(), identity.teacher_id()) if identity.teacher_id() else []
    return SigningOut(taught)


def sign_out() -> None:
    """Take all of its classes from this browser, and give it a new id to teach under.

    No restored backup knows that id, and a browser whose cookie has changed does not keep the
    teacher's page for Back. Its students sit under the browser's own id, which stays.
    """
    teacher = identity.sender_teacher_id()
    listed = signing_out()
    if listed.taught and request.form.get("step") != str(listed.step):
        raise Outdated("You are still signed in: that page did not list your present classes")
    teachers.sign_out(store(), teacher)
    session["teacher"] = store().sources.token()
