"""The list of students on the teacher's page: who is in view, and what can be done to each."""

from typing import Any, NamedTuple

from flask import request, url_for

from webapp.classroom import rooms, students, votes
from webapp.classroom.models import Room, Status, Student
from webapp.game.typed import plain
from webapp.web.forms import kept

# The page is polled, so it lists only so many students at a time.
STUDENTS_A_PAGE = 40


class Button(NamedTuple):
    action: str
    label: str
    id: str  # The one that takes the place of Remove has its id, so that it keeps the focus.


REMOVE = Button("remove", "Remove", "student")
UNDO = Button("undo", "Undo", "undo")
LIFT_REMOVAL = Button("readmit", "Let back in", "student")
LET_PAST_THE_LOCK = Button("readmit", "Let back in", "readmit")


class Line(NamedTuple):
    student: Student
    has_not_answered: bool
    buttons: list[Button]


class Roster(NamedTuple):
    lines: list[Line]
    is_searchable: bool
    offers_undo: bool
    previous_page: str | None
    next_page: str | None


def roster(room: Room) -> Roster:
    """Return the page of the list that the address asks for."""
    wanted = plain(request.args.get("find", "")).partition(" ")[0]
    skip = min(max(request.args.get("skip", 0, type=int), 0), students.MAX_STUDENTS)
    found = students.find(room, wanted, skip, STUDENTS_A_PAGE + 1)
    unanswered = votes.unanswered(room) if room.is_dealing else set()
    lines = [
        Line(student, student.number in unanswered, buttons(room, student))
        for student in found[:STUDENTS_A_PAGE]
    ]
    return Roster(
        lines,
        is_searchable=bool(place()) or rooms.head_count(room) > STUDENTS_A_PAGE,
        offers_undo=any(UNDO in line.buttons for line in lines),
        previous_page=page_from(max(skip - STUDENTS_A_PAGE, 0)) if skip else None,
        next_page=page_from(skip + STUDENTS_A_PAGE) if len(found) > STUDENTS_A_PAGE else None,
    )


def buttons(room: Room, student: Student) -> list[Button]:
    if room.ended:
        return []
    if student.status == Status.REMOVED:
        return [UNDO, LIFT_REMOVAL]
    if student.status == Status.LEFT and room.locked:
        return [LET_PAST_THE_LOCK, REMOVE]
    return [REMOVE]


def place() -> dict[str, Any]:
    """Return the part of the list that is in view, for the address of the next page."""
    return kept("find", "skip")


def page_from(skip: int) -> str:
    return url_for("class.teacher.page", **kept("find"), skip=skip, _anchor="head-count")
