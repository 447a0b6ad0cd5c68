"""What the operator can see and do, and what a stop leaves behind."""

import json
import os
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager

import pytest

from lesson import Lesson, play_hands
from support import FIXTURES, SECRET, Server, posix_only, script, wait_until
from webapp import create_app
from webapp.classroom import migrations
from webapp.cli.backup import back_up
from webapp.cli.start_and_stop import around_serving

pytestmark = pytest.mark.slow

WRITE_LOCK = "BEGIN IMMEDIATE"
LONG_READ = "BEGIN; SELECT * FROM students"


@pytest.fixture
def classes(tmp_path):
    def run(*arguments, setup=None):
        env = {**os.environ, "BLACKJACK_DATA_DIR": str(tmp_path)}
        program = [script("blackjack")]
        if setup:
            program = [sys.executable, "-c", f"import webapp.cli; {setup}; webapp.cli.main()"]
        command = [*program, "classes", *map(str, arguments)]
        return subprocess.run(command, env=env, capture_output=True, text=True, timeout=60)

    return run


@pytest.fixture
def database(app, lesson, tmp_path):
    """The file of a stopped server, with one class and one student."""
    play_hands(lesson.join("Zebedee"), 3)
    app.extensions["class_store"].close()
    return tmp_path / "classes.sqlite3"


@pytest.fixture
def older_database(tmp_path):
    """A file of format 1 whose class, 3494YH, is still in use."""
    path = shutil.copy(FIXTURES / "classes-v1.sqlite3", tmp_path / "classes.sqlite3")
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("UPDATE classes SET used_at = strftime('%s')")
    return path


@pytest.fixture
def backup(tmp_path):
    """A name for a backup, in a folder of its own."""
    (tmp_path / "backups").mkdir()
    return tmp_path / "backups" / "copy"


@contextmanager
def held(database, how):
    """Hold the database as another program might."""
    with closing(sqlite3.connect(database)) as db:
        db.executescript(how)
        yield


def format_of(database):
    with closing(sqlite3.connect(database)) as db:
        return db.execute("PRAGMA user_version").fetchone()[0]


def holds_name(folder):
    return any(b"Zebedee" in file.read_bytes() for file in folder.iterdir())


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


def test_an_older_file_can_only_be_backed_up_and_is_never_changed(
    classes, older_database, tmp_path
):
    before = older_database.read_bytes()

    for options in [(), ("--link", "3494YH"), ("--delete", "3494YH")]:
        refused = classes(*options)
        assert (refused.returncode, refused.stdout) == (1, "")
        assert "start this release's to upgrade the file" in refused.stderr
    classes("--backup", tmp_path / "copy")

    assert older_database.read_bytes() == before
    assert sorted(file.name for file in tmp_path.iterdir()) == ["classes.sqlite3", "copy"]
    assert format_of(tmp_path / "copy") == 1


@posix_only
def test_starting_a_server_migrates(classes, older_database, tmp_path):
    link = json.loads((FIXTURES / "classes-v1.json").read_bytes())["private_link"]

    with Server(tmp_path):
        assert format_of(older_database) == len(migrations.STEPS)
        assert classes().stdout.endswith(", students: 3, hands: 9\n")
        assert f"http://localhost{classes('--link', '3494yh').stdout}" == f"{link}\n"


def test_a_newer_file_can_only_be_backed_up(classes, database, backup):
    with closing(sqlite3.connect(database)) as db:
        db.execute(f"PRAGMA user_version = {len(migrations.STEPS) + 1}")

    assert classes().stderr.endswith("needs a newer Blackjack\n")
    assert classes("--backup", backup).returncode == 0


@pytest.mark.parametrize("how", [WRITE_LOCK, LONG_READ])
def test_a_held_database_is_listed_without_its_expired_class(classes, app, clock, tmp_path, how):
    current = Lesson(app)
    clock.skip(days=-400)
    expired = Lesson(app)
    expired.join("Zebedee")

    with held(tmp_path / "classes.sqlite3", how):
        listed, link = classes(), classes("--link", current.code)
    assert [line.split()[0] for line in listed.stdout.splitlines()] == [current.code]
    assert link.stdout.startswith(f"{current.url}/teacher/key/")
    assert (listed.returncode, link.returncode) == (0, 0)
    assert "not fully erased yet" in listed.stderr

    app.extensions["class_store"].close()
    assert "Warning" not in classes().stderr
    assert not holds_name(tmp_path)


def test_deleting_under_a_write_lock_says_that_nothing_was_deleted(classes, database, lesson):
    with held(database, WRITE_LOCK):
        run = classes("--delete", lesson.code)

    assert run.returncode == 1
    assert run.stderr.splitlines()[1:] == [f"Not deleted: {lesson.code}. Try again."]
    assert lesson.board().status == 200


def test_deleting_during_a_long_read_says_that_names_remain(classes, database, lesson, tmp_path):
    with held(database, LONG_READ):
        run = classes("--delete", lesson.code)

    assert run.returncode == 1
    assert f"Gone from the site, but not yet erased: {lesson.code}." in run.stderr
    assert "Not deleted" not in run.stderr
    assert classes().stderr == ""
    assert not holds_name(tmp_path)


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


@pytest.mark.parametrize(
    "damage", [without_header, with_a_blank_page, with_an_index_that_disagrees, cut_short, emptied]
)
def test_a_backup_of_a_damaged_file_leaves_nothing(database, backup, damage):
    spoil(database, damage)

    with pytest.raises(SystemExit, match="Cannot copy"):
        back_up(database, backup)
    assert list(backup.parent.iterdir()) == []


def test_a_backup_gives_up_on_a_database_that_nobody_else_may_read(classes, database, backup):
    with held(database, "PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE"):
        assert classes("--backup", backup).stderr.endswith("database is locked.\n")


@posix_only
def test_a_backup_that_is_cut_off_never_gets_its_name(classes, database, backup):
    # Enough for the -shm file, but not for the whole copy.
    limit = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (40_000, 40_000))"
    failed = classes("--backup", backup, setup=limit)
    assert failed.stderr.startswith("Cannot copy")
    assert (failed.returncode, list(backup.parent.iterdir())) == (1, [])

    die_at_the_limit = f"{limit}; import signal; signal.signal(signal.SIGXFSZ, signal.SIG_DFL)"
    killed = classes("--backup", backup, setup=die_at_the_limit)
    assert killed.returncode == -signal.SIGXFSZ
    (left,) = backup.parent.iterdir()
    assert left.name.startswith("unfinished-backup-")


@posix_only
def test_a_backup_is_one_private_file_and_needs_no_hard_link(database, backup, monkeypatch):
    monkeypatch.delattr(os, "link")  # As on exFAT.
    with held(database, WRITE_LOCK):
        back_up(database, backup)

    assert list(backup.parent.iterdir()) == [backup]
    assert backup.stat().st_mode & 0o777 == 0o600


def test_a_backup_spares_a_file_that_appears_while_it_copies(database, backup, monkeypatch):
    monkeypatch.setattr(
        "webapp.cli.backup.copy_and_check", lambda *_: backup.write_text("another's")
    )

    with pytest.raises(SystemExit, match="File exists"):
        back_up(database, backup)
    assert backup.read_text() == "another's"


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
    assert [file.name for file in files] == ["classes.lock", "classes.sqlite3", "secret_key"]
    assert restored(files[1], tmp_path / "new", link).totals()["hands"] == 3


@posix_only
def test_a_server_warns_of_a_damaged_database_and_serves_on(tmp_path):
    (tmp_path / "classes.sqlite3").write_text("not a database" * 100)
    with Server(tmp_path, BLACKJACK_SECRET_KEY=SECRET) as server:
        assert "not a database. Classes may not work" in server.process.stdout.readline()
        assert server.browser().start("Bob").stand().result


@posix_only
def test_a_server_erases_an_old_class_that_nobody_asks_for(app, clock, tmp_path):
    clock.skip(days=-400)
    Lesson(app).join("Zebedee")
    app.extensions["class_store"].close()

    with Server(tmp_path):
        assert wait_until(lambda: not holds_name(tmp_path))


def test_the_list_marks_a_rehearsal(classes, lesson, rehearsal):
    lines = classes().stdout.splitlines()

    assert [line.endswith(" (rehearsal)") for line in lines] == [False, True]


@posix_only
@pytest.mark.parametrize("is_empty", [False, True], ids=["missing", "empty"])
def test_nothing_touches_a_log_without_its_file(classes, tmp_path, backup, is_empty):
    log = tmp_path / "classes.sqlite3-wal"
    log.write_text("a class")
    if is_empty:
        (tmp_path / "classes.sqlite3").touch()

    for options in [(), ("--backup", backup), ("--delete", "K7MP4X"), ("--link", "K7MP4X")]:
        run = classes(*options)
        assert (run.returncode, "Put the file back" in run.stderr) == (1, True)
    with Server(tmp_path, BLACKJACK_SECRET_KEY=SECRET) as server:
        assert "Put the file back" in server.process.stdout.readline()
        server.process.terminate()
        server.output()
    assert log.read_text() == "a class"


def test_the_check_at_the_start_finds_an_index_that_disagrees(database, tmp_path, capsys):
    spoil(database, with_an_index_that_disagrees)

    with around_serving(tmp_path):
        assert "it is damaged" in capsys.readouterr().err
