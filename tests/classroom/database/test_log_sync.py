"""No write is answered before its sync. Only the order of events is tested."""

import errno
import os
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from lesson import Lesson
from support import FOR_EVER, held_up, wait_until
from webapp import disk
from webapp.classroom.database import connection, log_sync
from webapp.testing import Browser
from webapp.web.classroom import request_lock


@pytest.fixture
def synced(tmp_path, monkeypatch):
    """List what the log held as each sync of it began."""
    log, contents = tmp_path / "classes.sqlite3-wal", []

    def fsync(file):
        if log.exists() and os.path.samestat(os.fstat(file), log.stat()):
            contents.append(log.read_bytes())

    monkeypatch.setattr(os, "fsync", fsync)
    return contents


def test_each_kind_of_write_is_synced_whole_and_once_and_a_look_never(app, tmp_path, synced):
    def answered(page):
        assert synced == [(tmp_path / "classes.sqlite3-wal").read_bytes()]
        synced.clear()
        return page

    lesson = answered(Lesson(app, rehearsal=True))
    page = answered(lesson.join("Sam"))
    page = answered(page.stand())
    page = answered(page.again())
    page = answered(page.submit("#coach-form"))
    answered(lesson.deal())
    page = answered(page.follow("#refresh").stand())
    answered(page.submit("#leave-form"))
    answered(Browser(app).open(lesson.controls().find("#private-link")["href"]))
    for form in ("reveal", "close", "simulate", "names", "lock", "new-link", "end", "sign-out"):
        answered(lesson.controls().submit(f"#{form}-form"))

    assert (lesson.board().status, synced) == (200, [])


@pytest.fixture
def slow_disk(monkeypatch):
    """Give an action for `held_up`, a move whose sync hangs, and the list of all syncs."""
    syncs = []

    def hanging(page):
        def move(pause):
            monkeypatch.setattr(disk, "sync_file", lambda path: (syncs.append(path), pause()))
            assert page.stand().result

        return move

    monkeypatch.setattr(request_lock, "SECONDS_UNTIL_STUCK", FOR_EVER)
    return hanging, syncs


def test_the_next_writers_do_not_wait_but_their_answers_share_a_later_sync(lesson, slow_disk):
    hanging, syncs = slow_disk
    first, *others = [lesson.join("Sam") for _ in range(6)]
    with ThreadPoolExecutor(5) as worker:
        with held_up(hanging(first)):
            moves = [worker.submit(page.stand) for page in others]
            wait_until(lambda: lesson.totals()["hands"] == 6)
            assert first.follow("#refresh").result  # So the last move has left the request lock.
            assert not any(move.done() for move in moves)

        assert all(move.result().result for move in moves)
    assert len(syncs) == 2


def test_while_too_many_wait_for_the_disk_a_move_changes_nothing(slow_disk, monkeypatch):
    monkeypatch.setattr(log_sync, "MOST_WAITING", 1)
    monkeypatch.setattr(connection, "SECONDS_TO_WAIT_FOR_A_LOCK", 0.05)
    crowded = Lesson(Browser().app)
    first, second = crowded.join("Ann"), crowded.join("Bob")
    with held_up(slow_disk[0](first)):
        assert "nothing was changed" in second.stand().text("#problem")
        assert crowded.totals()["hands"] == 1

    assert second.stand().result


def test_every_writer_who_shares_a_failed_sync_hears_of_it(tmp_path, monkeypatch):
    syncs, all_have_committed = [], threading.Barrier(3)
    shared = log_sync.LogSync(tmp_path / "classes.sqlite3")

    def fail(path):
        syncs.append(path)
        raise OSError(errno.EIO, "Input/output error")

    def write():
        shared.note_commit()
        all_have_committed.wait(FOR_EVER)
        shared.wait()

    monkeypatch.setattr(disk, "sync_file", fail)
    with ThreadPoolExecutor(3) as worker:
        writers = [worker.submit(write) for _ in range(3)]

    assert [type(each.exception()) for each in writers] == [log_sync.NotOnDisk] * 3
    assert len(syncs) == 1


def test_a_sync_that_fails_is_not_answered_as_saved_nor_as_undone(lesson, monkeypatch, caplog):
    def fail(_):
        raise OSError(errno.EIO, "Input/output error")

    page = lesson.join("Sam")
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", fail)
        answer = page.stand()

    assert (answer.status, "Content-Security-Policy" in answer.headers) == (503, True)
    assert "could not make sure" in answer.text("#problem")
    assert "Input/output error" in caplog.text
    assert answer.follow("#try-again").again().status == 200
