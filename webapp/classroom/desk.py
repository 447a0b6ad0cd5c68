"""Who may sit at one browser.

A hand belongs to whoever played it. Remove acts on that student: their browser takes no new student
until they are let back in, and its other students come and go as before.
"""

from typing import NamedTuple

from webapp.classroom.models import Refused, Room, Status, Student
from webapp.game.typed import InputError


class Desk(NamedTuple):
    """All who have joined a class from one browser, the latest first. One at most is here."""

    room: Room
    students: list[Student]

    @property
    def present(self) -> Student | None:
        return next((student for student in self.students if student.is_here), None)

    @property
    def gone(self) -> list[Student]:
        """Those who are not here, but are not removed either."""
        return [each for each in self.students if each.status in (Status.LEFT, Status.INVITED)]

    @property
    def may_return(self) -> list[Student]:
        """A locked class takes back only those whom the teacher let back in."""
        return [each for each in self.gone if each.is_invited or not self.room.locked]

    @property
    def step(self) -> int:
        """Steps count on from student to student, so that one's old form is never another's."""
        return self.students[0].step if self.students else 0

    @property
    def obstacle(self) -> str:
        """What keeps a new student out. It is blank if nothing does."""
        if self.room.ended:
            return f"Class {self.room.code} has ended, so nobody can join it now."
        reasons = [
            f"Your teacher has removed {each.label}. "
            f"Until {each.label} is let back in, nobody new can join from this browser."
            for each in self.students
            if each.status == Status.REMOVED
        ]
        if self.room.locked:
            reasons.append("This class is locked: only those whom your teacher lets in can join.")
        return " ".join(reasons)

    @property
    def pulse(self) -> str:
        """Sum up the state that a phone polls for. When the text changes, it fetches its page."""
        room = self.room
        of_class = (room.deal_number, room.deal_stage, room.ended, room.coach_allowed, room.locked)
        of_students = sorted(f"{each.number}:{each.status}" for each in self.students)
        return " ".join([*map(str, of_class), *of_students])

    def require_admission(self) -> None:
        """Refuse a browser from which nobody at all can send the name form."""
        if self.room.ended or (self.obstacle and not (self.present or self.may_return)):
            raise Refused(self.obstacle)

    def require_allowed(self, student: Student | None, name: str) -> None:
        """Refuse a student who may not sit here under this name. None is someone new."""
        may_sit = (student.is_here or student in self.may_return) if student else not self.obstacle
        if not may_sit:
            raise InputError(self.obstacle)
        folded = name.casefold()
        if student and student.folded_name == folded and not student.must_rename:
            return
        if any(each.was_removed_as(folded) for each in self.students):
            raise InputError("Your teacher has removed that name. Choose another.")
        if student and self.room.locked and not student.must_rename:
            raise InputError(f"This class is locked, so keep the name {student.name} for now.")
