"""The files that a check takes, and what it leaves behind."""

import signal
import subprocess
from pathlib import Path

import psutil
import pytest
from check.programs import BEGINNER, ROUNDS

from support import posix_only, script, wait_until
from webapp.check import folder, limits


def test_the_students_folder_is_left_as_it_was(check, tmp_path):
    (tmp_path / "blackjack.py").write_text("raise SystemExit('the given module')")
    (tmp_path / "scores.txt").write_text("Ann 3\n")
    (tmp_path / "helper.py").write_text("assert open('scores.txt').read() == 'Ann 3\\n'")
    (tmp_path / "logs").mkdir()
    (tmp_path / "game.py").write_text("import helper\nopen('logs/1', 'w').close()" + BEGINNER)

    def contents():
        return {path: path.is_file() and path.read_bytes() for path in tmp_path.rglob("*")}

    before = contents()
    assert check("classic", None).status == 0
    assert contents() == before


@pytest.mark.parametrize("name", ["Zoë's work/my game (2).py", "random.py", "game.py.txt"])
def test_a_file_from_notepad_may_have_any_name(check, tmp_path, name):
    (tmp_path / name).parent.mkdir(exist_ok=True)
    result = check("rounds", "# Zoë" + ROUNDS, name=name, encoding="utf-8-sig", newline="\r\n")

    assert result.status == 0


def test_files_with_the_names_of_standard_modules_do_not_disturb_a_report(check, tmp_path):
    for name in ("ast", "json", "token", "tokenize", "traceback", "unicodedata"):
        (tmp_path / f"{name}.py").write_text("raise SystemExit")

    assert "    ZeroDivisionError: division by zero" in check("rounds", "x = 1 / 0").lines


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_a_file_that_python_itself_cannot_read_gets_an_error(check, encoding):
    result = check("rounds", ROUNDS + "# Zoë", encoding=encoding)

    assert result.status == 2
    assert result.lines[0] == "Python cannot read game.py, because it is not saved as UTF-8 text."


@pytest.mark.parametrize("name", ["missing.py", ""])
def test_a_missing_file_gets_an_error(check, tmp_path, name):
    assert check("classic", None, name=name) == (2, f"There is no file {tmp_path / name}\n")


def test_a_missing_class_gets_an_error(check):
    message = "Importing game.py gives no class named BlackJack or Blackjack.\n"

    assert check("rounds", "class Game: pass\nBlackJack = 21") == (2, message)


def test_a_crowded_folder_gives_what_the_program_names_and_nothing_large(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "COPIED_FILES", 6)
    (tmp_path / "data").mkdir()
    for name in ("a1.txt", "a2.txt", "a3.txt", "data/scores.txt", "zoo.py"):
        (tmp_path / name).touch()
    (tmp_path / "film.mp4").write_bytes(bytes(limits.BYTES_A_FILE + 1))
    (tmp_path / "game.py").write_text("open('data/scores.txt'), open('film.mp4')")

    names = ["game.py", "data", "data/scores.txt", "zoo.py", "a1.txt"]
    assert set(folder.files_for(tmp_path / "game.py")) == set(map(Path, names))


def starting_a_sleeper(note):
    return f"""
import subprocess, sys
sleeper = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(120)"])
with open({str(note)!r}, "w") as note:
    print(sleeper.pid, file=note)
"""


def has_ended(note):
    try:
        return psutil.Process(int(note.read_text())).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_no_process_or_copy_is_left_behind(check, tmp_path, tmp_path_factory, monkeypatch):
    temporary = tmp_path_factory.mktemp("temporary")
    monkeypatch.setattr("tempfile.tempdir", str(temporary))

    assert check("rounds", starting_a_sleeper(tmp_path / "pid") + ROUNDS).status == 0
    assert list(temporary.iterdir()) == []
    wait_until(lambda: has_ended(tmp_path / "pid"))


@pytest.mark.slow
@posix_only
def test_ctrl_c_ends_the_program_too(tmp_path):
    note = tmp_path / "pid"
    (tmp_path / "game.py").write_text(starting_a_sleeper(note) + "while True: pass")
    with subprocess.Popen(
        [script("blackjack"), "check", "rounds", "game.py"],
        cwd=tmp_path,
        stderr=subprocess.PIPE,
        # A test run in the background would pass on its deafness to SIGINT.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as command:
        wait_until(lambda: note.exists() and note.read_text())
        command.send_signal(signal.SIGINT)

        assert (command.wait(timeout=20), command.stderr.read()) == (130, b"")
    wait_until(lambda: has_ended(note))
