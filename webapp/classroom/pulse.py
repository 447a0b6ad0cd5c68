"""A few words that change whenever a student's page must."""

from webapp.classroom.records import Room, Student
from webapp.classroom.store import Store

WATCHED = ("deal_number", "deal_stage", "ended", "coach_allowed")
PULSE = f"""
    SELECT status, {", ".join(WATCHED)}
    FROM classes LEFT JOIN students ON class_id = id AND number = ? WHERE code = ?
"""


def of(room: Room, student: Student) -> str:
    return " ".join([student.status, *(str(getattr(room, column)) for column in WATCHED)])


def read(store: Store, code: str, student_number: str) -> str:
    rows = store.rows(PULSE, student_number, code)
    return " ".join(map(str, rows[0])) if rows else "deleted"
