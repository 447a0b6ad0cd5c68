"""Joining, leaving and removal. A seat is kept for good, so no bad deal can be dropped."""

import sqlite3
import unicodedata
from typing import NamedTuple

from webapp.classroom import log
from webapp.classroom.records import STUDENTS, Refused, Room, Status, Student
from webapp.classroom.rooms import touch
from webapp.game.classic import OutOfTurn
from webapp.game.decks import new_game_id
from webapp.game.typed import InputError

MAX_STUDENTS = 2000
SOMEONE_NEW = "new"

AT_BROWSER = f"{STUDENTS} WHERE class_id = :id AND browser = :browser ORDER BY step DESC"
SEAT = "class_id = :class_id AND number = :number"
# For each action: the statuses that it applies to, and the status that it gives.
CHANGES = {
    "leave": ({Status.HERE}, Status.LEFT),
    "remove": (set(Status), Status.REMOVED),
    "readmit": ({Status.REMOVED, Status.LEFT, Status.INVITED}, Status.INVITED),
    "undo": ({Status.REMOVED, Status.INVITED}, Status.INVITED),
}


class Desk(NamedTuple):
    """All who have joined a class from one browser, the latest first. One at most is here."""

    room: Room
    students: list[Student]

    @property
    def present(self) -> Student | None:
        return next((student for student in self.students if student.is_here), None)

    @property
    def earlier(self) -> list[Student]:
        """Those who have gone, but are not removed."""
        return [each for each in self.students if each.status in (Status.LEFT, Status.INVITED)]

    @property
    def may_return(self) -> list[Student]:
        """The earlier students. A locked class takes only those whom the teacher let back in."""
        return [each for each in self.earlier if each.is_invited or not self.room.locked]

    @property
    def step(self) -> int:
        """Steps count on from student to student, so that one's old form is never another's."""
        return self.students[0].step if self.students else 0

    def require_admission(self) -> None:
        if any(student.keeps_browser_out for student in self.students):
            raise Refused(
                "Your teacher has removed you from this class. Try again if they let you back in."
            )
        if self.room.ended:
            raise Refused(f"Class {self.room.code} has ended, so nobody can join it now.")
        if self.room.locked and not (self.present or self.may_return):
            raise Refused("Your teacher has locked this class, so nobody can join it now.")

    def returning(self, answer: str, name: str = "") -> Student | None:
        """Find who the name form is for, from its answer to "Who are you?". None is someone new."""
        if self.present or answer == SOMEONE_NEW or not self.earlier:
            return self.present
        if answer not in ("", "on"):
            return next((each for each in self.earlier if str(each.number) == answer), None)
        # Released forms did not ask. They ticked "on" for the last student, or else gave a name.
        if answer or (len(self.students) == 1 and self.earlier[0].must_rename):
            return self.earlier[0]
        return next((each for each in self.earlier if each.folded_name == name.casefold()), None)

    def require_allowed_name(self, student: Student | None, name: str) -> None:
        folded = name.casefold()
        is_unchanged = student and student.folded_name == folded and not student.must_rename
        if not is_unchanged and any(each.was_removed_as(folded) for each in self.students):
            raise InputError("You were removed under that name. Choose another.")
        if self.room.locked:
            admitted = [self.present] if self.present else self.may_return
            if not student or student not in admitted or not (is_unchanged or student.must_rename):
                kept = admitted[0].name
                raise InputError(f"This class is locked, so keep the name {kept} for now.")


def desk(room: Room, browser: str) -> Desk:
    return Desk(
        room, [Student(*row) for row in room.store.rows(AT_BROWSER, id=room.id, browser=browser)]
    )


def desk_in_transaction(db: sqlite3.Connection, room: Room, browser: str) -> Desk:
    rows = db.execute(AT_BROWSER, {"id": room.id, "browser": browser})
    return Desk(room, [Student(*row) for row in rows])


def roster(room: Room, wanted: str = "", skip: int = 0, most: int = MAX_STUDENTS) -> list[Student]:
    """List students in the order of joining: all, or those with this number or part of a name."""
    rows = room.store.rows(
        f"{STUDENTS} WHERE class_id = :id AND (instr(folded_name, :wanted) OR number = :wanted)"
        " ORDER BY number LIMIT :most OFFSET :skip",
        id=room.id,
        wanted=unicodedata.normalize("NFC", wanted).casefold(),
        most=most,
        skip=skip,
    )
    return [Student(*row) for row in rows]


def join(room: Room, browser: str, name: str, step: int | None, answer: str = "") -> None:
    """Seat a new or returning student under this name, or rename the one who is here."""
    with room.store.transaction() as db:
        here = desk_in_transaction(db, touch(room, db), browser)
        here.require_admission()
        if step != here.step:
            if here.present and here.present.name == name:  # A double tap.
                return
            raise OutOfTurn
        student = here.returning(answer, name)
        here.require_allowed_name(student, name)
        if student and answer == str(student.number):
            require_own_name(student, name)
        keeps_name = student and student.folded_name == name.casefold()
        db.execute(
            """
            INSERT INTO students (class_id, number, browser, game, coach,
                name, folded_name, twin, status, step, used_at)
            VALUES (:class_id, :number, :browser, :game, 0,
                :name, :folded_name, :twin, 'here', :step, :now)
            ON CONFLICT (class_id, number) DO UPDATE SET name = :name, folded_name = :folded_name,
                twin = :twin, status = 'here', step = :step, used_at = :now
            """,
            {
                "class_id": room.id,
                "number": student.number if student else next_number(db, room),
                "browser": browser,
                "game": new_game_id(room.store.sources.token()),
                "name": name,
                "folded_name": name.casefold(),
                "twin": student.twin if student and keeps_name else next_twin(db, room, name),
                "step": here.step + 1,
                "now": room.store.sources.now(),
            },
        )


def require_own_name(student: Student, name: str) -> None:
    """Refuse a form that picks one student and names another: either half may be the slip."""
    if student.folded_name != name.casefold() and not student.must_rename:
        raise InputError(
            f"You typed {name}, but chose {student.label}. "
            f"Clear the box if you are {student.label}, or else change your choice below."
        )


def next_twin(db: sqlite3.Connection, room: Room, name: str) -> int:
    """Return 1 for the class's first student with this name, 2 for its second, and so on."""
    sql = "SELECT max(twin) FROM students WHERE class_id = :id AND folded_name = :name"
    return (db.execute(sql, {"id": room.id, "name": name.casefold()}).fetchone()[0] or 0) + 1


def next_number(db: sqlite3.Connection, room: Room) -> int:
    sql = "SELECT max(number) FROM students WHERE class_id = :id"
    taken: int = db.execute(sql, {"id": room.id}).fetchone()[0] or 0
    if taken >= MAX_STUDENTS:
        log.warning("Class %s has reached the limit of %d students", room.code, MAX_STUDENTS)
        raise Refused(f"This class is full: it has room for {MAX_STUDENTS:,} students.")
    return taken + 1


def change(room: Room, number: int, action: str) -> None:
    """Apply one of the CHANGES to a student.

    A removal keeps their browser out too, unless someone else now sits at it. "readmit" then bars
    their name, and "undo" does not. Each is a step, so a move that is under way does not land.
    """
    applies_to, status = CHANGES[action]
    seat = {"class_id": room.id, "number": number}
    with room.store.transaction() as db:
        row = db.execute(f"{STUDENTS} WHERE {SEAT}", seat).fetchone()
        if not row or (student := Student(*row)).status not in applies_to:
            raise OutOfTurn
        present = desk_in_transaction(db, room, student.browser).present
        bars_name = action == "readmit" and student.status == Status.REMOVED
        changed = {
            "status": status,
            "barred_name": student.folded_name if bars_name else student.barred_name,
            "keeps_browser_out": status is Status.REMOVED and present in (None, student),
        }
        db.execute(
            "UPDATE students SET status = :status, barred_name = :barred_name,"
            f" keeps_browser_out = :keeps_browser_out, step = step + 1 WHERE {SEAT}",
            seat | changed,
        )
