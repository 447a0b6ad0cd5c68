"""A stuck write or a stalled client holds up nobody else. Only the order of events is tested."""

import io
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from itertools import count

import pytest
from flask import g, request, request_started

from lesson import Lesson
from support import FOR_EVER, held_up, wait_until
from webapp import create_app
from webapp.classroom import play
from webapp.classroom.database import connection
from webapp.cli.server import THREADS_A_WORKER
from webapp.testing import Browser
from webapp.web.classroom import request_lock


@pytest.fixture(autouse=True)
def patient(monkeypatch):
    monkeypatch.setattr(connection, "SECONDS_TO_WAIT_FOR_A_LOCK", FOR_EVER)


@pytest.mark.parametrize("students", [20, 100])
def test_pages_are_answered_while_moves_wait_for_another_program(lesson, app, tmp_path, students):
    reader, other = lesson.join("Reader"), Lesson(app).join("Elsewhere")
    tables = [lesson.join("Sam") for _ in range(students)]
    reads = [
        lambda: reader.follow("#refresh"),
        lambda: other.follow("#refresh"),
        lambda: Browser(app).open(f"{lesson.url}/pulse"),
        lambda: Browser(app).start("Bob").stand(),
        lambda: Browser(app).open("/healthz"),
        lesson.board,
    ]
    may_wait, begun = min(students, 1 + request_lock.MOST_STUCK_FORMS), []
    with (
        ThreadPoolExecutor(THREADS_A_WORKER) as worker,
        closing(sqlite3.connect(tmp_path / "classes.sqlite3", isolation_level=None)) as db,
        request_started.connected_to(lambda *_: begun.append(request.path), app),
    ):
        db.execute("BEGIN IMMEDIATE")
        moves = [worker.submit(table.stand) for table in tables]
        wait_until(lambda: len(begun) == students)

        assert [worker.submit(read).result(FOR_EVER).status for read in reads] == [200] * len(reads)
        wait_until(lambda: sum(move.done() for move in moves) >= students - may_wait)
        assert [move.result().status for move in moves if move.done()] == [503] * (
            students - may_wait
        )

    assert sum(move.result().status == 200 for move in moves) == may_wait
    assert lesson.totals()["hands"] == may_wait


class NeverSent(io.BytesIO):
    def read(self, *_):
        pytest.fail("this would wait for the client")

    readinto = read


@pytest.mark.parametrize("method", ["HEAD", "GET"])
def test_a_form_that_a_read_declares_is_never_waited_for(lesson, browser, method):
    page = browser.client.open(
        lesson.url,
        method=method,
        content_type="application/x-www-form-urlencoded",
        environ_overrides={"wsgi.input": NeverSent(), "CONTENT_LENGTH": "10"},
    )

    assert page.status_code == 200


@pytest.fixture
def never_stuck(monkeypatch):
    monkeypatch.setattr(request_lock, "SECONDS_UNTIL_STUCK", FOR_EVER)


@pytest.mark.usefixtures("never_stuck")
def test_a_class_plays_on_while_a_phone_is_slow_to_send_its_form(lesson, browser):
    def send(pause):
        class Slow(io.BytesIO):
            def readinto(self, buffer):
                pause()
                return super().readinto(buffer)

        browser.client.post(f"{lesson.url}/join", input_stream=Slow(b"name=Ann"))

    with held_up(send):
        assert lesson.join("Sam").stand().result


@pytest.mark.usefixtures("never_stuck")
def test_each_app_has_a_lock_of_its_own(lesson, tmp_path, monkeypatch):
    elsewhere = Lesson(create_app({"DATA_DIR": tmp_path / "other"}))

    def move(pause):
        real = play.move
        monkeypatch.setattr(play, "move", lambda *given: pause() or real(*given))
        lesson.join("Ann").stand()

    with held_up(move):
        assert elsewhere.join("Sam").status == 200


@pytest.mark.usefixtures("never_stuck")
def test_students_requests_never_overlap(lesson, monkeypatch):
    ticks, spans, move = count(), [], play.move

    def timed(*arguments):
        begins = next(ticks)
        played = move(*arguments)
        spans.append(next(ticks) - begins)
        return played

    tables = [lesson.join("Sam") for _ in range(20)]
    monkeypatch.setattr(play, "move", timed)
    with ThreadPoolExecutor(20) as worker:
        list(worker.map(lambda table: table.stand(), tables))

    assert spans == [1] * 20


@pytest.fixture
def lock(monkeypatch):
    """A lock whose every holder is stuck at once."""
    monkeypatch.setattr(request_lock, "SECONDS_UNTIL_STUCK", 0)
    return request_lock.RequestLock()


@contextmanager
def student_form(app, lock):
    """Hold what a student's form gets, and tell whether that is the lock itself."""
    with app.app_context(), app.test_request_context("/class/K7MP4X/turn", method="POST"):
        lock.acquire()
        yield g.get("has_lock", False)
        lock.release()


def test_requests_take_turns_again_once_a_stuck_one_has_ended(app, lock):
    with student_form(app, lock) as stuck, student_form(app, lock) as meanwhile:
        assert (stuck, meanwhile) == (True, False)

    with student_form(app, lock) as afterwards:
        assert afterwards


def test_a_form_that_has_waited_gives_its_place_to_the_next(app, lock):
    with student_form(app, lock):
        for _ in range(request_lock.MOST_STUCK_FORMS + 1):
            with student_form(app, lock) as has_lock:
                assert not has_lock
