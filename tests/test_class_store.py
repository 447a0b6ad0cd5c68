"""The database: races, faults, crashes and old files."""

import json
import os
import signal
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from http.client import HTTPException
from unittest import mock

import pytest

from lesson import Lesson, play_hands
from support import FIXTURES, Server, move_on, posix_only, wait_until
from webapp import create_app
from webapp.classroom import play, rooms, store, students
from webapp.game.classic import Move, OutOfTurn
from webapp.testing import Browser


@pytest.fixture
def db(lesson, tmp_path):
    with closing(sqlite3.connect(tmp_path / "classes.sqlite3", isolation_level=None)) as opened:
        yield opened


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    monkeypatch.setattr(store, "SECONDS_TO_WAIT_FOR_A_LOCK", 0.05)


def test_playing_alone_never_touches_it(browser, tmp_path):
    browser.start("Bob").submit("#coach-form").stand().again("no")
    browser.open("/rounds").submit("#rounds-form")

    assert list(tmp_path.iterdir()) == []


@posix_only
def test_it_is_private_versioned_and_in_wal_mode(db, tmp_path):
    assert db.execute("PRAGMA journal_mode").fetchone() == ("wal",)
    assert db.execute("PRAGMA user_version").fetchone() == (store.SCHEMA_VERSION,)
    assert {path.stat().st_mode & 0o777 for path in tmp_path.iterdir()} == {0o600}


def test_of_two_moves_that_read_the_same_row_one_lands(lesson, app):
    lesson.deal()
    lesson.join("Sam")
    records = app.extensions["class_store"]
    room = rooms.find(records, lesson.code)
    (sam,) = students.roster(records, room)

    for move in (
        lambda chosen: play.move(records, sam, chosen),
        lambda chosen: play.shared_move(records, room, sam, chosen),
    ):
        move(Move.STAND)
        with pytest.raises(OutOfTurn):
            move(Move.HIT)
    assert [row["moves"] for row in lesson.export()] == ["stand", "stand"]


def test_a_locked_store_says_try_again(lesson, db):
    page = lesson.join("Sam")
    db.execute("BEGIN IMMEDIATE")
    refused = page.stand()
    assert (refused.status, refused.text("h1")) == (503, "Please try again")
    db.execute("ROLLBACK")

    assert refused.follow("#try-again").html == page.html
    assert page.stand().result


def test_a_write_that_fails_at_its_last_step_applies_nothing(lesson, db):
    page = lesson.join("Sam")
    db.execute("CREATE TRIGGER full BEFORE INSERT ON trend BEGIN SELECT RAISE(FAIL, 'full'); END")

    assert page.stand().follow("#try-again").html == page.html
    assert (lesson.totals()["hands"], lesson.export()) == (0, [])


@pytest.mark.parametrize("fault", ["folder", "garbage", "newer"])
def test_an_unusable_file_stops_only_classes(browser, tmp_path, fault):
    path = tmp_path / "classes.sqlite3"
    if fault == "folder":
        path.mkdir()
    elif fault == "garbage":
        path.write_text("not a database" * 100)
    else:
        with closing(sqlite3.connect(path)) as newer:
            newer.execute(f"PRAGMA user_version = {store.SCHEMA_VERSION + 1}")

    assert browser.open("/class").submit("#open-class-form").status == 503
    assert browser.start("Bob").stand().result


def test_deleting_a_class_leaves_no_row(lesson, db):
    lesson.join("Sam").stand()
    lesson.controls().submit("#delete-form")

    for table in ("classes", "teachers", "students", "hands", "trend"):
        assert db.execute(f"SELECT * FROM {table}").fetchall() == []


def test_the_board_never_reads_the_hands(lesson, db):
    play_hands(lesson.join("Sam"), 3)
    before = lesson.board().html
    db.execute("DROP TABLE hands")

    assert lesson.board().html == before


@posix_only
def test_answered_moves_survive_sigkill(tmp_path):
    def play_until_cut_off(number):
        with suppress(OSError, HTTPException):
            for _ in range(500):
                pages[number] = move_on(pages[number])
                answered[number] += 1

    with Server(tmp_path) as server, ThreadPoolExecutor(8) as pool:
        wait_until(lambda: len(server.workers()) == 2)
        lesson = Lesson(server.app)
        pages, answered = [lesson.join(f"S{number}") for number in range(8)], [0] * 8
        playing = pool.map(play_until_cut_off, range(8))
        wait_until(lambda: min(answered) >= 8)
        os.killpg(server.process.pid, signal.SIGKILL)
        list(playing)
        server.output()
        server.start()

        finished = 0
        for page, moves in zip(pages, answered, strict=True):
            now = page.follow("#refresh")
            # One more move may have been recorded, and cut off before its answer.
            assert int(now.find("[name=step]")["value"]) - 1 in (moves, moves + 1)
            finished += int(now.text(".status p").split()[-1]) - (not now.result)
        assert lesson.totals()["hands"] == len(lesson.export()) == finished


def test_a_version_1_database_opens_whole(tmp_path):
    saved = json.loads((FIXTURES / "classes-v1.json").read_text(encoding="utf-8"))
    (tmp_path / "classes.sqlite3").write_bytes((FIXTURES / "classes-v1.sqlite3").read_bytes())
    app = create_app({"SECRET_KEY": saved["secret"], "DATA_DIR": tmp_path})
    student = Browser(app)
    student.client.set_cookie("blackjack", saved["student_cookie"])

    with mock.patch("itsdangerous.TimestampSigner.get_timestamp", return_value=saved["signed_at"]):
        controls = Browser(app).open(saved["private_link"])
        board = controls.follow("#board-link")
        assert controls.follow("#export-link").html == saved["export"]
        assert saved["board"].items() <= board.find("#board").attrs.items()
        assert [vote.text for vote in board.soup.select("[data-vote]")] == saved["split"]
        page = student.open("/")
        assert (page.transcript, page.streak) == (saved["transcript"], saved["streak"])
        assert page.stand().result
