"""Which browsers control a class."""

from typing import NamedTuple

from webapp.classroom import erasing
from webapp.classroom.database.store import Store
from webapp.classroom.models import Room
from webapp.classroom.rooms import ADD_TEACHER, touch
from webapp.outdated import Outdated

TAUGHT = """
    SELECT id, code, label, opened_at, ended, rehearsal,
        (SELECT count(*) FROM students WHERE students.class_id = id)
    FROM teachers JOIN classes ON id = teachers.class_id LEFT JOIN labels ON id = labels.class_id
    WHERE browser = :browser AND used_at >= :oldest_kept ORDER BY id DESC
"""


class Taught(NamedTuple):
    """One line of a teacher's list of classes."""

    id: int
    code: str
    label: str | None
    opened_at: int
    ended: bool
    rehearsal: bool
    students: int


def taught_by(store: Store, browser: str) -> list[Taught]:
    """List a browser's classes, the newest first."""
    rows = store.rows(TAUGHT, browser=browser, oldest_kept=erasing.oldest_kept(store))
    return [Taught(*row) for row in rows]


def teaches(room: Room, browser: str) -> bool:
    sql = "SELECT 1 FROM teachers WHERE browser = :browser AND class_id = :id"
    return bool(room.store.rows(sql, browser=browser, id=room.id))


def add(room: Room, browser: str) -> None:
    """Admit a browser that has shown `room.key`, unless that has been replaced since."""
    with room.store.transaction() as db:
        if touch(room, db).key != room.key:
            raise Outdated
        db.execute(ADD_TEACHER, {"browser": browser, "id": room.id})


def replace_link(room: Room, browser: str) -> None:
    """Give the class a new private link, and leave this browser as its only teacher."""
    values = {"id": room.id, "browser": browser, "key": room.store.sources.token()}
    with room.store.transaction() as db:
        # Two browsers that did this at the same moment would sign each other out.
        if touch(room, db).key != room.key:
            raise Outdated
        db.execute("UPDATE classes SET key = :key WHERE id = :id", values)
        db.execute("DELETE FROM teachers WHERE class_id = :id AND browser != :browser", values)


def sign_out(store: Store, browser: str) -> None:
    """Take all of its classes from a browser. Their private links still work."""
    with store.transaction() as db:
        db.execute("DELETE FROM teachers WHERE browser = :browser", {"browser": browser})
