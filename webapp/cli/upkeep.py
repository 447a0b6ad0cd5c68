"""Looking after the class database: `blackjack classes`, and a server's start and stop."""

import logging
import sqlite3
import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from webapp import settings
from webapp.classroom import erasing, rooms
from webapp.classroom.codes import clean_code
from webapp.classroom.records import NoSuchClass, Room
from webapp.classroom.store import Store, StoreUnavailable
from webapp.game.typed import quoted
from webapp.sources import Sources


def run_command(link: str | None, delete: list[str] | None, backup: str | None) -> None:
    logging.basicConfig(format="%(message)s", level=logging.INFO)
    with closing(Store(settings.data_dir(), Sources())) as store:
        if not store.path.exists():
            hint = "Is BLACKJACK_DATA_DIR set as it is for the server?"
            print(f"There is no class database in {store.path.parent}. {hint}", file=sys.stderr)
            sys.exit(any(option is not None for option in (link, delete, backup)))
        if backup is not None:
            back_up(store.path, Path(backup))
            return
        try:
            erasing.tidy(store)
            if link is not None:
                room = require_room(store, link)
                print(f"/class/{room.code}/teacher/key/{room.key}")
            elif delete:
                for room in {require_room(store, code) for code in delete}:
                    erasing.delete(store, room)
                erasing.erase(store)
            else:
                for room in rooms.every(store):
                    print(describe(store, room))
        except StoreUnavailable as error:
            sys.exit(f"The class database cannot be used: {error}")


def require_room(store: Store, code: str) -> Room:
    try:
        return rooms.require(store, clean_code(code))
    except NoSuchClass:
        sys.exit(f"No class has the code {quoted(code)}, so nothing was changed.")


def describe(store: Store, room: Room) -> str:
    date = store.sources.date
    return (
        f"{room.code}  {'ended' if room.ended else 'open':5}  opened {date(room.opened_at)}, "
        f"used {date(room.used_at)}, students: {rooms.head_count(store, room)}, "
        f"hands: {room.counts.hands}"
    )


def back_up(source: Path, target: Path) -> None:
    """Copy one moment of the file as it is: opening it as a Store would migrate it first."""
    try:
        target.touch(mode=0o600, exist_ok=False)
    except OSError as error:
        sys.exit(f"Cannot make the new file {target}: {error.strerror}.")
    try:
        with closing(sqlite3.connect(source)) as db, closing(sqlite3.connect(target)) as copy:
            db.backup(copy)
    except sqlite3.DatabaseError as error:
        target.unlink()  # Half a backup would pass for a whole one.
        sys.exit(f"Cannot copy {source}: {error}.")
    print(f"Copied {source} to {target}. Keep a copy of the secret key with it.")


@contextmanager
def around_serving(folder: Path) -> Iterator[None]:
    """Upgrade and check the database before the workers start, and leave it in one file after."""
    attempt(Store.check, folder, "Classes may not work, though playing alone will")
    yield
    attempt(Store.empty_the_log, folder, "Keep any -wal file with the class database")


def attempt(task: Callable[[Store], None], folder: Path, consequence: str) -> None:
    with closing(Store(folder, Sources())) as store:
        try:
            if store.path.exists():
                task(store)
        except StoreUnavailable as error:
            print(f"Warning: {error}. {consequence}.", file=sys.stderr, flush=True)
