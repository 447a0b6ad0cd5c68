"""The teachers' password: the one that is set, or else one that follows from the secret key."""

import hmac

from webapp.game.typed import plain

LENGTH = 10
# Letters alone, which a phone types without switching keyboards, and too few to spell words with.
LETTERS = "bcdghjmnpqrstvwxyz"


def is_set(setting: str | None) -> bool:
    """Tell whether the setting holds a password. Spaces alone are none."""
    return bool(plain(setting or ""))


def derived(secret_key: str | bytes) -> str:
    key = secret_key.encode() if isinstance(secret_key, str) else secret_key
    digest = hmac.digest(key, b"teachers' password", "sha256")
    return "".join(LETTERS[byte % len(LETTERS)] for byte in digest[:LENGTH])
