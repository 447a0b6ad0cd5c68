"""`blackjack password`, and what the banner says about the password."""

import errno
import os
import sys
from pathlib import Path

import pytest

from support import ELSEWHERE, SECRET
from webapp import cli, create_app
from webapp.cli.password import for_powershell
from webapp.testing import Browser

PASSWORD = "xtrttqrbcv"  # That of SECRET.


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("BLACKJACK_DATA_DIR", str(tmp_path))
    (tmp_path / "secret_key").write_text(f"{SECRET}\n")
    return tmp_path


@pytest.fixture
def refusal(capsys):
    def message(*options):
        with pytest.raises(SystemExit) as stop:
            cli.main(["password", *map(str, options)])
        assert capsys.readouterr().out == ""
        return stop.value.code

    return message


@pytest.fixture
def banner(folder, monkeypatch):
    """Give what a server with these options would end its banner with."""
    footers = []
    monkeypatch.setattr(cli.server, "require_free_address", lambda host, _: host)
    monkeypatch.setattr(cli.server, "run", lambda *arguments: footers.append(arguments[-1]))

    def footer(*options, terminal):
        monkeypatch.setattr(sys.stdout, "isatty", lambda: terminal)
        cli.main(options)
        return footers.pop()

    return footer


def test_it_prints_the_password_alone_and_leaves_the_folder_as_it_was(folder, capsys):
    cli.main(["password"])

    assert capsys.readouterr() == (f"{PASSWORD}\n", "")
    assert [file.name for file in folder.iterdir()] == ["secret_key"]


def test_it_takes_a_key_that_is_set_before_the_stored_one_as_the_server_does(
    folder, monkeypatch, capsys
):
    monkeypatch.setenv("BLACKJACK_SECRET_KEY", "another")
    cli.main(["password"])
    lobby = Browser(create_app(), address=ELSEWHERE).open("/class")

    assert lobby.submit("#open-class-form", password=capsys.readouterr().out).status == 200


def test_a_mistyped_folder_gives_no_password_and_is_not_made(folder, refusal):
    message = refusal("--data-dir", folder / "typo")

    assert f"{folder / 'typo'}. Start the server first" in message
    assert not (folder / "typo").exists()


def test_a_key_that_cannot_be_read_is_not_called_missing(folder, refusal, monkeypatch):
    def refuse(_):
        raise OSError(errno.EACCES, os.strerror(errno.EACCES))

    (folder / "secret_key").write_text("")
    assert "is empty" in refusal()
    monkeypatch.setattr(Path, "lstat", refuse)  # No file mode keeps root out.
    assert refusal() == f"Cannot look in {folder}: Permission denied."


def test_one_that_is_set_is_named_and_never_printed(banner, refusal, monkeypatch):
    monkeypatch.setenv("BLACKJACK_CLASS_PASSWORD", "Sésame")

    for said in (refusal(), banner(terminal=True), banner(terminal=False)):
        assert said == "The teachers' password is the one that is set in BLACKJACK_CLASS_PASSWORD."


@pytest.mark.parametrize(
    ("options", "terminal", "is_shown"),
    [
        ([], True, True),
        ([], False, False),
        (["--share"], True, False),
        (["--host", "::"], True, False),
    ],
)
def test_the_banner_shows_it_only_to_a_terminal_that_is_not_for_the_room(
    banner, options, terminal, is_shown
):
    said = banner(*options, terminal=terminal)

    assert (PASSWORD in said, " password --data-dir " in said) == (is_shown, not is_shown)


def test_the_banner_asks_for_a_key_that_is_set_without_showing_it(banner, monkeypatch):
    assert "BLACKJACK_SECRET_KEY" not in banner(terminal=False)
    monkeypatch.setenv("BLACKJACK_SECRET_KEY", "hush-hush")
    said = banner(terminal=False)

    assert "with the same BLACKJACK_SECRET_KEY" in said
    assert "hush-hush" not in said


@pytest.mark.parametrize(
    ("words", "written"),
    [
        ([r"C:\Zoë\blackjack", "--data-dir", r"E:\x"], r"C:\Zoë\blackjack --data-dir E:\x"),
        ([r"C:\Ann Lee\blackjack", r"E:\$x"], r"& 'C:\Ann Lee\blackjack' 'E:\$x'"),
        (["blackjack", "O'Neil", "O\u2019Neil"], "blackjack 'O''Neil' 'O\u2019\u2019Neil'"),
    ],
)
def test_powershell_gets_quotes_only_where_it_needs_them(words, written):
    assert for_powershell(words) == written
