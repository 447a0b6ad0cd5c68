import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from support import posix_only
from webapp import create_app
from webapp.settings import SettingsError, stored_key


def test_workers_that_start_together_get_one_key(tmp_path):
    with ThreadPoolExecutor(16) as pool:
        keys = set(pool.map(stored_key, [tmp_path / "new" / "secret_key"] * 16))

    assert [len(key) for key in keys] == [64]
    assert [path.name for path in (tmp_path / "new").iterdir()] == ["secret_key"]
    assert stored_key(tmp_path / "other" / "secret_key") not in keys


@posix_only
def test_the_key_is_private(tmp_path):
    create_app({"DATA_DIR": tmp_path / "new"})

    assert (tmp_path / "new").stat().st_mode & 0o777 == 0o700
    assert (tmp_path / "new" / "secret_key").stat().st_mode & 0o777 == 0o600


def test_a_stored_key_is_used_as_it_is(tmp_path):
    (tmp_path / "secret_key").write_text("0123abcd\n")

    assert create_app({"DATA_DIR": tmp_path}).secret_key == "0123abcd"


def test_a_given_key_needs_no_file(monkeypatch, tmp_path):
    monkeypatch.setenv("BLACKJACK_SECRET_KEY", "12345")
    monkeypatch.setenv("BLACKJACK_DATA_DIR", str(tmp_path))

    assert create_app().secret_key == "12345"
    assert list(tmp_path.iterdir()) == []


def test_bad_settings_say_what_to_change(monkeypatch, tmp_path):
    (tmp_path / "secret_key").touch()
    with pytest.raises(SettingsError, match="is empty"):
        create_app({"DATA_DIR": tmp_path})
    with pytest.raises(SettingsError, match="Set BLACKJACK_DATA_DIR"):
        create_app({"DATA_DIR": tmp_path / "secret_key" / "folder"})
    monkeypatch.setenv("BLACKJACK_BEHIND_PROXY", "nginx")
    with pytest.raises(SettingsError, match="must be 1 or 0"):
        create_app({"DATA_DIR": tmp_path})


def test_the_driver_leaves_nothing_behind(tmp_path):
    code = "from webapp.testing import Browser; Browser().start('Bob').stand()"
    folders = dict.fromkeys(
        ["HOME", "XDG_DATA_HOME", "BLACKJACK_DATA_DIR", "TMPDIR"], str(tmp_path)
    )
    subprocess.run([sys.executable, "-c", code], env={**os.environ, **folders}, check=True)

    assert list(tmp_path.iterdir()) == []
