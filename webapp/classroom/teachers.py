"""Which browsers control a class."""

from webapp.classroom.models import Room
from webapp.classroom.rooms import ADD_TEACHER, TAUGHT, touch
from webapp.classroom.store import Store
from webapp.game.classic import OutOfTurn


def taught_by(store: Store, browser: str) -> list[Room]:
    return [Room(store, *row) for row in store.rows(TAUGHT, browser=browser)]


def add(room: Room, browser: str) -> None:
    """Admit a browser that has shown `room.key`, unless that has been replaced since."""
    with room.store.transaction() as db:
        if touch(room, db).key != room.key:
            raise OutOfTurn
        db.execute(ADD_TEACHER, {"browser": browser, "id": room.id})


def replace_link(room: Room, browser: str) -> None:
    """Give the class a new private link, and leave this browser as its only teacher."""
    values = {"id": room.id, "browser": browser, "key": room.store.sources.token()}
    with room.store.transaction() as db:
        # Two browsers that did this at the same moment would sign each other out.
        if touch(room, db).key != room.key:
            raise OutOfTurn
        db.execute("UPDATE classes SET key = :key WHERE id = :id", values)
        db.execute("DELETE FROM teachers WHERE class_id = :id AND browser != :browser", values)


def sign_out(store: Store, browser: str) -> None:
    """Take all of its classes from a browser. Their private links still work."""
    with store.transaction() as db:
        db.execute("DELETE FROM teachers WHERE browser = :browser", {"browser": browser})
