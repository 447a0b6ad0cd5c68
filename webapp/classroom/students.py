"""Joining, leaving and removal. A seat is kept for good, so no bad deal can be dropped."""

import sqlite3
from collections.abc import Iterable

from webapp.classroom import log
from webapp.classroom.records import CLASS_MOVED_ON, STUDENTS, Refused, Room, Status, Student
from webapp.classroom.rooms import reread
from webapp.classroom.store import Store
from webapp.game.classic import OutOfTurn
from webapp.game.decks import new_game_id
from webapp.game.typed import InputError

MAX_STUDENTS = 2000

SEATS = f"{STUDENTS} WHERE class_id = ? AND browser = ?"
# For each action: the statuses that it applies to, and the status that it gives.
CHANGES = {
    "leave": ({Status.HERE}, Status.LEFT),
    "remove": (set(Status), Status.REMOVED),
    "readmit": ({Status.REMOVED, Status.LEFT, Status.INVITED}, Status.INVITED),
    "undo": ({Status.REMOVED, Status.INVITED}, Status.INVITED),
}


def in_order(rows: Iterable[sqlite3.Row]) -> list[Student]:
    """Put first the seat that decides what its browser may do, and then the latest used."""
    order = list(Status)
    seats = (Student(*row) for row in rows)
    return sorted(seats, key=lambda seat: (order.index(Status(seat.status)), -seat.step))


def find(store: Store, room: Room, browser: str) -> Student | None:
    return next(iter(in_order(store.rows(SEATS, room.id, browser))), None)


def roster(
    store: Store, room: Room, wanted: str = "", skip: int = 0, most: int = MAX_STUDENTS
) -> list[Student]:
    """List students in the order of joining: all, or those with this number or part of a name."""
    rows = store.rows(
        f"{STUDENTS} WHERE class_id = ? AND (instr(folded_name, ?) OR number = ?)"
        " ORDER BY number LIMIT ? OFFSET ?",
        *(room.id, wanted.casefold(), wanted, most, skip),
    )
    return [Student(*row) for row in rows]


def check_admission(room: Room, student: Student | None) -> None:
    status = student and student.status
    if status == Status.REMOVED:
        raise Refused(
            "Your teacher has removed you from this class. Try again if they let you back in."
        )
    if room.ended:
        raise Refused(f"Class {room.code} has ended, so nobody can join it now.")
    if room.locked and status not in (Status.HERE, Status.INVITED):
        raise Refused("Your teacher has locked this class, so nobody can join it now.")


def join(
    store: Store, room: Room, browser: str, name: str, step: int | None, is_same: bool = False
) -> None:
    """Take a seat under this name. `is_same` claims to be whoever last sat at this browser."""
    folded = name.casefold()
    with store.transaction() as db:
        room, seats = reread(store, db, room), in_order(db.execute(SEATS, (room.id, browser)))
        latest = next(iter(seats), None)
        check_admission(room, latest)
        if step != (latest.step if latest else 0):
            if latest and latest.is_here and latest.name == name:  # A double tap.
                return
            raise OutOfTurn("That page was older than this browser's place in the class")
        seat = own_seat(seats, folded, is_same)
        check_name(room, seats, seat, folded)
        twin = seat.twin if seat and seat.folded_name == folded else next_twin(db, room, folded)
        # Steps count on from seat to seat, so that one student's old form is never another's.
        next_step = max((each.step for each in seats), default=0) + 1
        state = (name, folded, twin, Status.HERE, next_step, store.sources.now(), room.id)
        if seat:
            db.execute(
                "UPDATE students SET name = ?, folded_name = ?, twin = ?, status = ?, step = ?,"
                " used_at = ? WHERE class_id = ? AND number = ?",
                (*state, seat.number),
            )
        else:
            db.execute(
                "INSERT INTO students (name, folded_name, twin, status, step, used_at, class_id,"
                " number, browser, game, coach) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 0)",
                (*state, next_number(db, room), browser, new_game_id(store.sources.token())),
            )


def own_seat(seats: list[Student], folded_name: str, is_same: bool) -> Student | None:
    """After a Leave, another name is another student, unless they say otherwise."""
    if seats and (seats[0].is_here or is_same):
        return seats[0]
    namesakes = [seat for seat in seats if seat.folded_name == folded_name]
    return next(iter(namesakes or [seat for seat in seats[:1] if seat.must_rename]), None)


def check_name(room: Room, seats: list[Student], seat: Student | None, folded_name: str) -> None:
    if any(each.barred_name == folded_name for each in seats):
        raise InputError("You were removed under that name. Choose another.")
    if room.locked:
        admitted = seats[0]
        if seat is not admitted or not (
            admitted.must_rename or admitted.folded_name == folded_name
        ):
            raise InputError(f"This class is locked, so keep the name {admitted.name} for now.")


def next_twin(db: sqlite3.Connection, room: Room, folded_name: str) -> int:
    sql = "SELECT max(twin) FROM students WHERE class_id = ? AND folded_name = ?"
    return (db.execute(sql, (room.id, folded_name)).fetchone()[0] or 0) + 1


def next_number(db: sqlite3.Connection, room: Room) -> int:
    sql = "SELECT max(number) FROM students WHERE class_id = ?"
    taken: int = db.execute(sql, (room.id,)).fetchone()[0] or 0
    if taken >= MAX_STUDENTS:
        log.warning("Class %s has reached the limit of %d students", room.code, MAX_STUDENTS)
        raise Refused(f"This class is full: it has room for {MAX_STUDENTS:,} students.")
    return taken + 1


def change(store: Store, room: Room, number: int, action: str) -> None:
    """Whoever is let back in after a removal needs a new name, unless the removal is undone.

    This is a step too, so a move that is under way at the same moment does not land.
    """
    applies_to, status = CHANGES[action]
    seat = "WHERE class_id = ? AND number = ?"
    with store.transaction() as db:
        found = in_order(db.execute(f"{STUDENTS} {seat}", (room.id, number)))
        if not found or found[0].status not in applies_to:
            raise OutOfTurn(CLASS_MOVED_ON)
        student, barred = found[0], found[0].barred_name
        if action == "readmit" and student.status == Status.REMOVED:
            barred = student.folded_name
        db.execute(
            f"UPDATE students SET status = ?, barred_name = ?, step = step + 1 {seat}",
            (status, barred, room.id, number),
        )
        if status is Status.REMOVED:  # They may have left, and come back under another name.
            db.execute(
                "UPDATE students SET status = ?, step = step + 1 WHERE class_id = ? AND status = ?"
                f" AND browser = (SELECT browser FROM students {seat})",
                (Status.LEFT, room.id, Status.HERE, room.id, number),
            )
