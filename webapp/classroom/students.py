"""Joining, leaving and removal.

A student's row is never deleted, so nobody can escape a bad hand by leaving and joining again.
"""

import sqlite3
import unicodedata

from webapp.classroom import log
from webapp.classroom.aliases import new_alias
from webapp.classroom.desk import Desk
from webapp.classroom.models import STUDENTS, Refused, Room, Status, Student
from webapp.classroom.rooms import touch
from webapp.game.decks import new_game_id
from webapp.outdated import Outdated

MAX_STUDENTS = 2000
# Letters whose marks Unicode does not take apart, and what people type for an apostrophe.
PLAIN = str.maketrans("øłđ\u0131", "oldi", "'`\u00b4\u02bb\u02bc\u2018\u2019")

AT_BROWSER = f"{STUDENTS} WHERE class_id = :id AND browser = :browser ORDER BY step DESC"
SEAT = "class_id = :class_id AND number = :number"


def desk(room: Room, browser: str) -> Desk:
    rows = room.store.rows(AT_BROWSER, id=room.id, browser=browser)
    return Desk(room, [Student(*row) for row in rows])


def desk_in_transaction(db: sqlite3.Connection, room: Room, browser: str) -> Desk:
    rows = db.execute(AT_BROWSER, {"id": room.id, "browser": browser})
    return Desk(room, [Student(*row) for row in rows])


def roster(room: Room, skip: int = 0, most: int = MAX_STUDENTS) -> list[Student]:
    sql = f"{STUDENTS} WHERE class_id = :id ORDER BY number LIMIT :most OFFSET :skip"
    return [Student(*row) for row in room.store.rows(sql, id=room.id, most=most, skip=skip)]


def find(room: Room, wanted: str, skip: int, most: int) -> list[Student]:
    """List students in the order of joining: all, or those with this number or part of a name."""
    if not (part := searchable(wanted)):
        return roster(room, skip, most)
    found = [
        student
        for student in roster(room)
        if part in searchable(student.name) or part.lstrip("0") == str(student.number)
    ]
    return found[skip : skip + most]


def searchable(text: str) -> str:
    """Drop letter case, accents and apostrophes."""
    letters = unicodedata.normalize("NFKD", text.casefold().translate(PLAIN))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def join(room: Room, browser: str, name: str, step: int | None, student: Student | None) -> None:
    """Seat one of this browser's students under this name, or someone new if `student` is None."""
    with room.store.transaction() as db:
        here = desk_in_transaction(db, touch(room, db), browser)
        here.require_admission()
        if step != here.step or here.present not in (None, student):
            if here.present and here.present.name == name:  # A double tap.
                return
            raise Outdated
        here.require_allowed(student, name)
        keeps_name = student and student.folded_name == name.casefold()
        game = new_game_id(room.store.sources.token())
        db.execute(
            """
            INSERT INTO students (class_id, number, alias, browser, game, coach,
                name, folded_name, twin, status, step, used_at)
            VALUES (:class_id, :number, :alias, :browser, :game, 0,
                :name, :folded_name, :twin, 'here', :step, :now)
            ON CONFLICT (class_id, number) DO UPDATE SET name = :name, folded_name = :folded_name,
                twin = :twin, status = 'here', step = :step, used_at = :now
            """,
            {
                "class_id": room.id,
                "number": student.number if student else next_number(db, room),
                "browser": browser,
                "alias": student.alias if student else new_alias(game, aliases(db, room)),
                "game": game,
                "name": name,
                "folded_name": name.casefold(),
                "twin": student.twin if student and keeps_name else next_twin(db, room, name),
                "step": here.step + 1,
                "now": room.store.sources.now(),
            },
        )


def next_twin(db: sqlite3.Connection, room: Room, name: str) -> int:
    """Return 1 for the class's first student with this name, 2 for its second, and so on."""
    sql = "SELECT max(twin) FROM students WHERE class_id = :id AND folded_name = :name"
    return (db.execute(sql, {"id": room.id, "name": name.casefold()}).fetchone()[0] or 0) + 1


def aliases(db: sqlite3.Connection, room: Room) -> set[int]:
    rows = db.execute("SELECT alias FROM students WHERE class_id = :id", {"id": room.id})
    return {alias for (alias,) in rows}


def next_number(db: sqlite3.Connection, room: Room) -> int:
    sql = "SELECT max(number) FROM students WHERE class_id = :id"
    taken: int = db.execute(sql, {"id": room.id}).fetchone()[0] or 0
    if taken >= MAX_STUDENTS:
        log.warning("Class %s has reached the limit of %d students", room.code, MAX_STUDENTS)
        raise Refused(f"This class is full: it has room for {MAX_STUDENTS:,} students.")
    return taken + 1


def leave(room: Room, number: int) -> None:
    change_status(room, number, {Status.HERE}, Status.LEFT)


def remove(room: Room, number: int) -> None:
    change_status(room, number, set(Status), Status.REMOVED)


def undo(room: Room, number: int) -> None:
    """Take back a removal. The student may keep their name."""
    change_status(room, number, {Status.REMOVED, Status.INVITED}, Status.INVITED)


def readmit(room: Room, number: int) -> None:
    """Let a student back in, even to a locked class. One who was removed needs a new name."""
    change_status(room, number, set(Status) - {Status.HERE}, Status.INVITED, bar_name=True)


def change_status(
    room: Room, number: int, before: set[Status], after: Status, bar_name: bool = False
) -> None:
    """Change a status as the desk's next step, so that no form drawn before it counts."""
    seat = {"class_id": room.id, "number": number}
    with room.store.transaction() as db:
        touch(room, db)
        row = db.execute(f"{STUDENTS} WHERE {SEAT}", seat).fetchone()
        if not row or (student := Student(*row)).status not in before:
            raise Outdated
        is_barred = bar_name and student.status == Status.REMOVED
        changed = {
            "status": after,
            "barred": student.folded_name if is_barred else student.barred_name,
            "step": desk_in_transaction(db, room, student.browser).step + 1,
        }
        sql = "UPDATE students SET status = :status, barred_name = :barred, step = :step"
        db.execute(f"{sql} WHERE {SEAT}", seat | changed)
