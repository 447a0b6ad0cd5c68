"""Joining and leaving. A browser has one seat in a class for good, so no deal can be dropped."""

import sqlite3

from webapp.classroom.records import Refused, Room, Status, Student
from webapp.classroom.rooms import reread
from webapp.classroom.store import Store
from webapp.game.classic import OutOfTurn
from webapp.game.decks import new_game_id

MAX_STUDENTS = 2000

SEAT = "SELECT * FROM students WHERE class_id = ? AND browser = ?"


def find(store: Store, room: Room, browser: str) -> Student | None:
    return next((Student(**row) for row in store.rows(SEAT, room.id, browser)), None)


def roster(store: Store, room: Room) -> list[Student]:
    rows = store.rows("SELECT * FROM students WHERE class_id = ? ORDER BY number", room.id)
    return [Student(**row) for row in rows]


def check_admission(room: Room, student: Student | None) -> None:
    if student and student.status == Status.REMOVED:
        raise Refused(
            "Your teacher has removed you from this class. Try again if they let you back in."
        )
    if room.locked and not (student and student.status == Status.HERE):
        raise Refused("Your teacher has locked this class, so nobody can join it now.")


def join(store: Store, room: Room, browser: str, name: str, step: int | None) -> None:
    """Take a new seat (at step 0), or go back to the old one, under this name."""
    with store.transaction() as db:
        seat = db.execute(SEAT, (room.id, browser)).fetchone()
        student = Student(**seat) if seat else None
        check_admission(reread(db, room), student)
        if step != (student.step if student else 0):
            raise OutOfTurn
        folded = name.casefold()
        kept = student.twin if student and student.folded_name == folded else 0
        naming = (name, folded, kept or next_twin(db, room, folded))
        if student:
            db.execute(
                "UPDATE students SET name = ?, folded_name = ?, twin = ?, status = ?,"
                " step = step + 1 WHERE class_id = ? AND number = ?",
                (*naming, Status.HERE, room.id, student.number),
            )
        else:
            db.execute(
                "INSERT INTO students (name, folded_name, twin, class_id, number, browser, game)"
                " VALUES (?, ?, ?, ?, ?, ?, ?)",
                (*naming, room.id, next_number(db, room), browser, new_game_id()),
            )


def next_twin(db: sqlite3.Connection, room: Room, folded_name: str) -> int:
    sql = "SELECT max(twin) FROM students WHERE class_id = ? AND folded_name = ?"
    return (db.execute(sql, (room.id, folded_name)).fetchone()[0] or 0) + 1


def next_number(db: sqlite3.Connection, room: Room) -> int:
    sql = "SELECT max(number) FROM students WHERE class_id = ?"
    taken: int = db.execute(sql, (room.id,)).fetchone()[0] or 0
    if taken >= MAX_STUDENTS:
        raise Refused(f"This class is full: it has room for {MAX_STUDENTS:,} students.")
    return taken + 1


def change_status(store: Store, room: Room, number: int, old: Status, new: Status) -> None:
    """This is a step too, so a move that is under way at the same moment does not land."""
    with store.transaction() as db:
        db.execute(
            "UPDATE students SET status = ?, step = step + 1"
            " WHERE class_id = ? AND number = ? AND status = ?",
            (new, room.id, number, old),
        )
