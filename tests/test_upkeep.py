"""What the operator can see and do, and what a stop leaves behind."""

import os
import shutil
import sqlite3
import subprocess
from contextlib import closing

import pytest

from lesson import Lesson, play_hands
from support import FIXTURES, SECRET, Server, posix_only, script, wait_until
from webapp import create_app


@pytest.fixture
def classes(tmp_path):
    def run(*arguments, folder=tmp_path):
        env = {**os.environ, "BLACKJACK_DATA_DIR": str(folder)}
        command = [script("blackjack"), "classes", *map(str, arguments)]
        return subprocess.run(command, env=env, capture_output=True, text=True, timeout=60)

    return run


def restored(file, folder, link):
    folder.mkdir()
    shutil.copy(file, folder / "classes.sqlite3")
    return Lesson(create_app({"DATA_DIR": folder, "SECRET_KEY": SECRET}), link)


def test_listing_linking_backing_up_and_deleting(classes, lesson, app, tmp_path):
    play_hands(lesson.join("Zebedee"), 3)
    other = Lesson(app)
    listed = classes().stdout
    assert [line.split()[0] for line in listed.splitlines()] == [lesson.code, other.code]
    assert "students: 1, hands: 3" in listed

    link = classes("--link", lesson.code.lower()).stdout.strip()
    assert classes("--backup", tmp_path / "copy").returncode == 0
    assert restored(tmp_path / "copy", tmp_path / "new", link).export() == lesson.export()
    assert "File exists" in classes("--backup", tmp_path / "copy").stderr

    assert "No class has the code “NOPE”" in classes("--delete", lesson.code, "NOPE").stderr
    assert classes("--delete", lesson.code).stderr == f"Class {lesson.code} deleted\n"
    assert [each.board().status for each in (lesson, other)] == [410, 200]


def test_a_backup_before_an_upgrade_is_still_of_the_old_version(classes, tmp_path):
    shutil.copy(FIXTURES / "classes-v1.sqlite3", tmp_path / "classes.sqlite3")
    classes("--backup", tmp_path / "copy")

    for name in ("classes.sqlite3", "copy"):
        with closing(sqlite3.connect(tmp_path / name)) as db:
            assert db.execute("PRAGMA user_version").fetchone() == (1,)


def test_a_backup_of_a_damaged_file_leaves_nothing(classes, tmp_path):
    (tmp_path / "classes.sqlite3").write_text("not a database" * 100)

    assert "Cannot copy" in classes("--backup", tmp_path / "copy").stderr
    assert not (tmp_path / "copy").exists()


def test_in_the_wrong_folder_a_backup_fails_and_makes_nothing(classes, tmp_path):
    run = classes("--backup", tmp_path / "copy")

    assert (run.returncode, list(tmp_path.iterdir())) == (1, [])
    assert "no class database" in run.stderr
    assert (classes().returncode, classes().stdout) == (0, "")


@posix_only
def test_after_a_clean_stop_the_one_file_holds_everything(tmp_path):
    with Server(tmp_path / "data") as server:
        lesson = Lesson(server.app)
        play_hands(lesson.join("Sam"), 3)
        link = lesson.controls().find("#private-link")["href"]
        server.process.terminate()
        assert f"Class {lesson.code} opened" in server.output()

    files = sorted((tmp_path / "data").iterdir())
    assert [file.name for file in files] == ["classes.sqlite3", "secret_key"]
    assert restored(files[0], tmp_path / "new", link).totals()["hands"] == 3


@posix_only
def test_a_server_warns_of_a_damaged_database_and_serves_on(tmp_path):
    (tmp_path / "classes.sqlite3").write_text("not a database" * 100)
    with Server(tmp_path) as server:
        assert "not a database. Classes may not work" in server.process.stdout.readline()
        assert server.browser().start("Bob").stand().result


@posix_only
def test_a_server_erases_an_old_class_that_nobody_asks_for(app, clock, tmp_path):
    clock.skip(days=-400)
    Lesson(app).join("Zebedee")
    app.extensions["class_store"].close()

    with Server(tmp_path):
        assert wait_until(lambda: not any(b"Zebedee" in f.read_bytes() for f in tmp_path.iterdir()))
