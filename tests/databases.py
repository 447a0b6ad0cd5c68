"""Holding, damaging and restoring a class database, as other programs and people might."""

import shutil
import sqlite3
from contextlib import closing, contextmanager

from lesson import Lesson
from support import SECRET
from webapp import create_app

WRITE_LOCK = "BEGIN IMMEDIATE"
LONG_READ = "BEGIN; SELECT * FROM students"


@contextmanager
def held(database, how):
    """Hold the database as another program might."""
    with closing(sqlite3.connect(database)) as db:
        db.executescript(how)
        yield


def format_of(database):
    with closing(sqlite3.connect(database)) as db:
        return db.execute("PRAGMA user_version").fetchone()[0]


def restored(file, folder, link):
    folder.mkdir()
    shutil.copy(file, folder / "classes.sqlite3")
    return Lesson(create_app({"DATA_DIR": folder, "SECRET_KEY": SECRET}), link)


def spoil(database, damage):
    with closing(sqlite3.connect(database)) as db:
        (size,) = db.execute("PRAGMA page_size").fetchone()
        index = "SELECT rootpage FROM sqlite_master WHERE name = 'students_by_browser'"
        (number,) = db.execute(index).fetchone()
    database.write_bytes(damage(database.read_bytes(), slice((number - 1) * size, number * size)))


def without_header(data, page):
    return bytes(100) + data[100:]


def with_a_blank_page(data, page):
    return data[: page.start] + bytes(page.stop - page.start) + data[page.stop :]


def with_an_index_that_disagrees(data, page):
    """Change one byte of the page's only entry, which `PRAGMA quick_check` would not notice."""
    place = page.stop - 4
    return data[:place] + bytes([data[place] ^ 1]) + data[place + 1 :]


def cut_short(data, page):
    return data[: page.start]


def emptied(data, page):
    return b""
