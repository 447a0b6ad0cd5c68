"""Settings from the environment, and the secret key that is made when none is given."""

import os
import secrets
import tempfile
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from platformdirs import user_data_path

SWITCH = {"1": True, "true": True, "yes": True, "0": False, "false": False, "no": False}


class SettingsError(Exception):
    """The app cannot start. The message says what to change."""


def load(overrides: Mapping[str, Any]) -> dict[str, Any]:
    config = {
        "SECRET_KEY": os.environ.get("BLACKJACK_SECRET_KEY"),
        "DATA_DIR": os.environ.get("BLACKJACK_DATA_DIR") or user_data_path("blackjack", False),
        "BEHIND_PROXY": switch("BLACKJACK_BEHIND_PROXY"),
        "CLASS_PASSWORD": os.environ.get("BLACKJACK_CLASS_PASSWORD"),
        **overrides,
    }
    config["DATA_DIR"] = Path(config["DATA_DIR"]).expanduser().absolute()
    config["SECRET_KEY"] = config["SECRET_KEY"] or stored_key(config["DATA_DIR"] / "secret_key")
    return config


def switch(name: str) -> bool:
    value = os.environ.get(name, "").strip().lower() or "0"
    if value not in SWITCH:
        raise SettingsError(f"{name} must be 1 or 0, not {value!r}.")
    return SWITCH[value]


def stored_key(path: Path) -> str:
    try:
        if not path.exists():
            create_key(path)
        key = path.read_text(encoding="utf-8").strip()
    except OSError as error:
        raise SettingsError(
            f"Cannot keep a secret key in {path.parent} ({error.strerror}). "
            "Set BLACKJACK_DATA_DIR to a folder that you can write to."
        ) from error
    if not key:
        raise SettingsError(f"The secret key in {path} is empty. Delete the file to get a new one.")
    return key


def create_key(path: Path) -> None:
    """Write a private draft, then link it into place: of racing workers, only one succeeds."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile("w", encoding="utf-8", dir=path.parent) as draft:
        draft.write(secrets.token_hex(32))
        draft.flush()
        os.fsync(draft.fileno())
        with suppress(FileExistsError):
            path.hardlink_to(draft.name)
