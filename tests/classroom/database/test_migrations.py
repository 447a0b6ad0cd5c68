"""A database of any release opens whole."""

import csv
import json
import sqlite3
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from types import SimpleNamespace

import pytest

from lesson import Lesson
from support import FIXTURES, Clock
from webapp import create_app
from webapp.analysis import odds
from webapp.classroom import aliases, rooms, students
from webapp.classroom.database import migrations
from webapp.classroom.database.store import Store
from webapp.testing import Browser


def copy(name, folder):
    (folder / "classes.sqlite3").write_bytes((FIXTURES / f"{name}.sqlite3").read_bytes())


def dump(folder):
    with closing(sqlite3.connect(folder / "classes.sqlite3")) as db:
        return [*db.iterdump(), db.execute("PRAGMA user_version").fetchone()]


@pytest.fixture
def released(tmp_path, monkeypatch):
    """Open a fixture's class, at the time when it was saved."""

    def open_class(name):
        saved = SimpleNamespace(**json.loads((FIXTURES / f"{name}.json").read_bytes()))
        monkeypatch.setattr("time.time", lambda: saved.signed_at)
        copy(name, tmp_path)
        app = create_app({"SECRET_KEY": saved.secret, "DATA_DIR": tmp_path, "TESTING": True})
        lesson = Lesson(app, saved.private_link)
        for old, new in zip(
            csv.DictReader(saved.export[1:].splitlines()), lesson.export(), strict=True
        ):
            assert list(new.items())[: len(old)] == list(old.items())
        return saved, lesson

    return open_class


def visitor(lesson, cookie):
    browser = Browser(lesson.app)
    browser.client.set_cookie("blackjack", cookie)
    return browser


@pytest.mark.parametrize("name", ["classes-v1", "classes-v2", "classes-v3", "classes-v4"])
def test_a_released_class_opens_whole(released, name):
    saved, lesson = released(name)
    board = lesson.board()
    page = visitor(lesson, saved.student_cookie).open("/")

    assert saved.board.items() <= board.find("#board").attrs.items()
    assert [vote.text for vote in board.soup.select("[data-vote]")] == saved.split
    assert (page.transcript, page.streak) == (saved.transcript, saved.streak)
    assert page.stand().result


def test_version_1_hands_get_their_new_figures(released):
    _, lesson = released("classes-v1-mid-deal")
    rows, total = lesson.export(), 0
    for row in rows:
        player, dealer = row["player_cards"].split(), " ".join(row["dealer_cards"].split()[:2])
        found = [odds(" ".join(player[: 2 + n]), dealer) for n in range(int(row["move_count"]))]
        made = zip(found, row["moves"].split(), strict=True)
        cost = sum(each.margin for each, move in made if each.best != move)
        assert (float(row["mistakes"]), row["coached"]) == (pytest.approx(cost, abs=1e-6), "")
        total += cost * (row["kind"] == "free")
    lesson.controls().submit("#end-form")
    recap = lesson.board()

    assert (rows[1]["player_start"], rows[1]["dealer_start"]) == ("13", "19")
    assert float(recap.find("#score")["data-mistakes"]) == pytest.approx(total, abs=1e-6)
    assert sum(row["mistakes"] for row in lesson.sheets()["Students"]) == pytest.approx(total)
    # Before the first shared hand 11 of 18 moves were best, and after it 7 of 7.
    assert [recap.text(f"{part} strong") for part in ("#before", "#since")] == ["61%", "100%"]
    assert [side["data-votes"] for side in recap.soup.select("[data-vote]")] == ["0", "2", "1", "1"]


def test_version_1_hands_count_as_since_from_the_first_shared_one_on(released):
    _, lesson = released("classes-v1-mid-deal")

    assert [row["since_shared"] for row in lesson.sheets()["Hands"]] == [0] * 12 + [1] * 7


def test_version_2_removals_still_hold(tmp_path):
    copy("classes-v2", tmp_path)
    with closing(sqlite3.connect(tmp_path / "classes.sqlite3")) as db:
        db.executescript(
            "UPDATE students SET status = CASE number WHEN 3 THEN 'removed' ELSE 'left' END"
        )

    with closing(Store(tmp_path, Clock())) as store:
        barred = store.rows("SELECT number FROM students WHERE status = 'removed'")
    assert [row["number"] for row in barred] == [3]


def test_a_version_3_rehearsal_goes_on(released):
    saved, lesson = released("classes-v3")

    for title, rows in lesson.sheets().items():
        for new, old in zip(rows, saved.sheets[title], strict=True):
            new |= {"finished_utc": str(new["finished_utc"])} if title == "Hands" else {}
            assert list(new.items())[: len(old)] == list(old.items())
    lesson.simulate()
    assert lesson.totals()["hands"] > int(saved.board["data-hands"])


def test_a_version_4_class_keeps_its_label_and_its_students_numbers(released):
    saved, lesson = released("classes-v4")

    assert lesson.controls().find("[name=label]")["value"] == saved.label
    room = rooms.require(lesson.app.extensions["class_store"], lesson.code)
    by_alias = sorted(students.roster(room), key=lambda student: student.alias)
    named = lesson.sheets()["Students"]
    for student, old in zip(by_alias, saved.nameless, strict=True):
        hidden = {"name": student.anonymous_label, "student": student.alias}
        assert (named[student.number - 1] | hidden).items() >= old.items()


def test_a_version_1_deal_goes_on_where_it_was(released):
    saved, lesson = released("classes-v1-mid-deal")
    pages = {
        name: visitor(lesson, cookie).open(f"{lesson.url}/shared")
        for name, cookie in saved.cookies.items()
    }

    assert {name: page.transcript for name, page in pages.items()} == saved.shared
    assert pages["Ann"].stand().transcript == saved.ann_stands
    assert pages["Cy"].follow("#own-hand").soup.select("#odds")
    pages["Bob"].stand()
    lesson.controls().submit("#reveal-form")
    assert lesson.split() == {"hit": [1, 0, 0, 1], "stand": [2, 0, 0, 2]}


def test_a_fresh_and_a_migrated_database_have_one_schema(tmp_path):
    (old := tmp_path / "old").mkdir()
    copy("classes-v1", old)
    schemas = []
    for folder in (old, tmp_path / "new"):
        with closing(Store(folder, Clock())) as store:
            rows = store.rows("SELECT name, sql FROM sqlite_master ORDER BY name")
            schemas.append([tuple(row) for row in rows + store.rows("PRAGMA user_version")])
            assert store.rows("PRAGMA foreign_key_check") == []

    assert schemas[0] == schemas[1]


@pytest.mark.parametrize("start", ["classes-v1", None])
def test_workers_that_start_together_migrate_once(tmp_path, monkeypatch, start):
    if start:
        copy(start, tmp_path)
    everyone = threading.Barrier(6)

    def all_see_the_old_version(db):
        steps = migrations.missing_steps(db)
        everyone.wait(timeout=20)
        return steps

    def count_classes(_):
        with closing(Store(tmp_path, Clock())) as store:
            return len(store.rows("SELECT ended FROM classes"))

    monkeypatch.setattr("webapp.classroom.database.connection.SECONDS_TO_WAIT_FOR_A_LOCK", 20)
    monkeypatch.setattr("webapp.classroom.database.store.missing_steps", all_see_the_old_version)
    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(count_classes, range(6))) == [bool(start)] * 6


KILLED_BEFORE_THE_LAST_STATEMENT = """
import os, pathlib, sys
from webapp.classroom.database import migrations, store
whole = migrations.statements
def cut_off(step):
    yield from list(whole(step))[:-1]
    os._exit(9)
migrations.statements = cut_off
store.Store(pathlib.Path(sys.argv[1]), None).rows("SELECT 1")
"""


def test_a_migration_that_is_killed_changes_nothing(tmp_path):
    copy("classes-v1", tmp_path)
    before = dump(tmp_path)
    run = subprocess.run([sys.executable, "-c", KILLED_BEFORE_THE_LAST_STATEMENT, tmp_path])

    assert (run.returncode, dump(tmp_path)) == (9, before)
    with closing(Store(tmp_path, Clock())) as store:
        assert len(store.rows("SELECT mistakes FROM hands")) == 11


def test_every_column_that_remains_keeps_its_value(tmp_path):
    copy("classes-v1", tmp_path)
    tables = ("classes", "students", "hands", "teachers", "trend")
    with closing(sqlite3.connect(tmp_path / "classes.sqlite3")) as db:
        db.row_factory = sqlite3.Row
        db.executescript("UPDATE classes SET locked = 1, names_hidden = 1")
        db.executescript("UPDATE students SET paused = 1, status = 'removed' WHERE number = 3")
        before = {table: db.execute(f"SELECT * FROM {table}").fetchall() for table in tables}
    moved = {"deal_game", "deal_cards", "deal_moves", "vote"}

    with closing(Store(tmp_path, Clock())) as store:
        for table, old_rows in before.items():
            gone = moved | {"deal_number"} if table == "students" else moved
            for old, new in zip(old_rows, store.rows(f"SELECT * FROM {table}"), strict=True):
                kept = set(old.keys()) - gone
                assert {name: new[name] for name in kept} == {name: old[name] for name in kept}


def test_step_4_drops_two_columns_keeps_the_rest_and_gives_out_numbers(tmp_path, monkeypatch):
    copy("classes-v3", tmp_path)
    with closing(sqlite3.connect(tmp_path / "classes.sqlite3")) as db:
        db.row_factory = sqlite3.Row
        db.executescript("UPDATE students SET barred_name = 'x', paused = 1, best_coached = 3")
        students, votes = (
            [dict(row) for row in db.execute(f"SELECT * FROM {table}")]
            for table in ("students", "votes")
        )
    monkeypatch.setattr(aliases, "ALIASES", range(1000, 1000 + len(students)))

    with closing(Store(tmp_path, Clock())) as store:
        after = [dict(row) for row in store.rows("SELECT * FROM students ORDER BY number")]
        votes_after = [dict(row) for row in store.rows("SELECT * FROM votes")]
    numbers = [row.pop("alias") for row in after]
    for row in students:
        del row["keeps_browser_out"]
    for row in votes:
        del row["wins_missed"]

    assert (after, votes_after) == (students, votes)
    assert numbers != sorted(numbers) == list(aliases.ALIASES)
