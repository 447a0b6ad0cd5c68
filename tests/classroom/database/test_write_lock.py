"""No write begins during another process's checkpoint. Only the order of events is tested."""

import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from lesson import Lesson
from support import FOR_EVER, Clock, held_up
from webapp.classroom.database import connection, store
from webapp.classroom.database.store import Store

TRY_TO_WRITE = """
import pathlib, sys
from webapp.classroom.database import connection, store
connection.SECONDS_TO_WAIT_FOR_A_LOCK = 0.05
try:
    with store.Store(pathlib.Path(sys.argv[1]), None).transaction():
        print("began", flush=True)
        sys.stdin.read()
except connection.StoreBusy:
    print("kept out")
"""


def another_process(folder):
    command = [sys.executable, "-c", TRY_TO_WRITE, folder]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def try_to_write(folder):
    return another_process(folder).communicate("", FOR_EVER)[0].strip()


@pytest.fixture
def watched(tmp_path, monkeypatch):
    """Give a store, and what became of another process's write at each of its checkpoints."""
    attempts, connect = [], sqlite3.connect

    class Watched(sqlite3.Connection):
        def __exit__(self, *error):
            super().__exit__(*error)
            # An automatic checkpoint runs here: after the commit, without SQLite's write lock.
            attempts.append(try_to_write(tmp_path))

        def execute(self, sql, *values):
            if "wal_checkpoint" in sql:
                attempts.append(try_to_write(tmp_path))
            return super().execute(sql, *values)

    monkeypatch.setattr(sqlite3, "connect", lambda *a, **k: connect(*a, **k, factory=Watched))
    with closing(Store(tmp_path, Clock())) as records:
        yield records, attempts


def test_a_migration_a_commit_and_emptying_the_log_each_keep_others_out(watched, tmp_path):
    records, attempts = watched
    records.check()
    with records.transaction() as db:
        db.execute("INSERT INTO deleted (class_id, deleted_at) VALUES (1, 0)")
    records.empty_the_log()

    assert attempts == ["kept out"] * 3
    assert try_to_write(tmp_path) == "began"


def test_the_lock_dies_with_its_process(app, tmp_path, monkeypatch):
    monkeypatch.setattr(connection, "SECONDS_TO_WAIT_FOR_A_LOCK", 0.05)
    page = Lesson(app).join("Sam")
    with another_process(tmp_path) as writer:
        assert writer.stdout.readline() == "began\n"
        assert page.stand().status == 503
        writer.kill()

    assert page.stand().result


def test_nothing_is_written_under_a_lock_file_that_is_read_only(tmp_path, monkeypatch):
    connect = sqlite3.connect

    def lock_file_read_only(path, **options):
        mode = "ro" if path.suffix == ".lock" else "rw"  # Permissions would not stop root.
        return connect(f"{path.as_uri()}?mode={mode}", uri=True, **options)

    with closing(Store(tmp_path, Clock())) as records:
        records.check()
        monkeypatch.setattr(sqlite3, "connect", lock_file_read_only)
        with pytest.raises(connection.StoreUnavailable, match=r"classes\.lock: .* readonly"):
            records.empty_the_log()


def test_a_class_plays_on_while_emptying_the_log_waits_for_a_reader(app, tmp_path, monkeypatch):
    monkeypatch.setattr(connection, "SECONDS_TO_WAIT_FOR_A_LOCK", FOR_EVER)
    page, records = Lesson(app).join("Sam"), app.extensions["class_store"]

    def empty_the_log(pause):
        monkeypatch.setattr(store.time, "sleep", lambda _: pause())
        records.empty_the_log()

    with closing(sqlite3.connect(tmp_path / "classes.sqlite3")) as export:
        export.executescript("BEGIN; SELECT * FROM students")
        with held_up(empty_the_log):
            assert page.stand().result
            export.rollback()

    assert (tmp_path / "classes.sqlite3-wal").stat().st_size == 0
