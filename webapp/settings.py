"""Settings from the environment, and the secret key that is made when none is given."""

import os
import re
import secrets
import sys
from collections.abc import Mapping
from contextlib import suppress
from datetime import timedelta
from pathlib import Path
from typing import Any

from platformdirs import user_data_path

from webapp.sources import Sources

SWITCH = {"1": True, "true": True, "yes": True, "0": False, "false": False, "no": False}


class SettingsError(Exception):
    """The app cannot start. The message says what to change."""


def load(overrides: Mapping[str, Any]) -> dict[str, Any]:
    """Return the site's configuration: our defaults and the environment's, then `overrides`."""
    config = {
        "SECRET_KEY": os.environ.get("BLACKJACK_SECRET_KEY"),
        "DATA_DIR": data_dir(),
        "BEHIND_PROXY": switch("BLACKJACK_BEHIND_PROXY"),
        "CLASS_PASSWORD": os.environ.get("BLACKJACK_CLASS_PASSWORD"),
        "SESSION_COOKIE_NAME": cookie_name(),
        "SESSION_COOKIE_SAMESITE": "Lax",
        "PERMANENT_SESSION_LIFETIME": timedelta(days=30),
        # Otherwise every response resends the cookie, and a slow page overwrites a newer move.
        "SESSION_REFRESH_EACH_REQUEST": False,
        "SOURCES": Sources(),
        "STATIC_CHECKSUMS": True,
        **overrides,
    }
    if isinstance(config.get("SECRET_KEY_FALLBACKS"), str | bytes):  # Each letter would be a key.
        raise SettingsError('SECRET_KEY_FALLBACKS must be a list of keys, such as ["the old key"].')
    config["DATA_DIR"] = Path(config["DATA_DIR"]).expanduser().absolute()
    config["SECRET_KEY"] = config["SECRET_KEY"] or stored_key(config["DATA_DIR"] / "secret_key")
    return config


def data_dir() -> Path:
    named = os.environ.get("BLACKJACK_DATA_DIR")
    return Path(named).expanduser().absolute() if named else user_data_path("blackjack", False)


def cookie_name() -> str:
    name = os.environ.get("BLACKJACK_COOKIE_NAME", "").strip() or "blackjack"
    if not re.fullmatch(r"[\w.-]+", name, re.ASCII):
        raise SettingsError(
            f"BLACKJACK_COOKIE_NAME takes English letters, digits, _, . and -, not {name!r}."
        )
    return name


def switch(name: str) -> bool:
    """Read an environment variable that is on or off."""
    value = os.environ.get(name, "").strip().lower() or "0"
    if value not in SWITCH:
        raise SettingsError(f"{name} must be 1 or 0, not {value!r}.")
    return SWITCH[value]


def stored_key(path: Path) -> str:
    """Read the key from its file, which is made first if there is none."""
    try:
        if not os.path.lexists(path):
            create_key(path)
    except OSError as error:
        raise SettingsError(
            f"Cannot keep a secret key in {path.parent} ({error.strerror}). "
            "Set BLACKJACK_DATA_DIR to a folder that you can write to."
        ) from error
    return read_key(path)


def read_key(path: Path) -> str:
    try:
        if key := path.read_text(encoding="utf-8").strip():
            return key
        problem = "is empty. Delete the file to get a new one"
    except UnicodeDecodeError:
        problem = "is not UTF-8 text. Restore it from a backup, or delete it to get a new one"
    except OSError as error:
        if path.is_dir():  # Windows reports this as a lack of permission.
            problem = "is a folder, not a file. Move it away to get a new key"
        else:
            problem = f"cannot be read ({error.strerror}). Make it a file that this user can read"
    raise SettingsError(f"The secret key in {path} {problem}.")


def create_key(path: Path) -> None:
    """Write a private draft, then move it into place, so that nobody reads half a key."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    draft = path.with_suffix(f".{secrets.token_hex(8)}")
    draft.touch(mode=0o600, exist_ok=False)
    try:
        with draft.open("w", encoding="utf-8") as file:
            file.write(secrets.token_hex(32))
            file.flush()
            os.fsync(file.fileno())
        move_unless_taken(draft, path)
    finally:
        draft.unlink(missing_ok=True)


def move_unless_taken(draft: Path, path: Path) -> None:
    """Rename the draft, unless a file is already there, such as a racing worker's key.

    A hard link would do that in one call, but exFAT has none.
    """
    if sys.platform == "win32":
        with suppress(FileExistsError):  # Only on Windows does renaming never replace a file.
            draft.rename(path)
    else:
        import fcntl

        folder = os.open(path.parent, os.O_RDONLY)
        try:
            fcntl.flock(folder, fcntl.LOCK_EX)
            if not path.exists():
                draft.rename(path)
        finally:
            os.close(folder)
