"""A backup is whole or absent."""

import os
import signal

import pytest

from databases import (
    WRITE_LOCK,
    cut_short,
    emptied,
    held,
    spoil,
    with_a_blank_page,
    with_an_index_that_disagrees,
    without_header,
)
from support import posix_only
from webapp.cli.backup import back_up

pytestmark = pytest.mark.slow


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
