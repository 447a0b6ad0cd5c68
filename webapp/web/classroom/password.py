"""The teachers' password: the one that is set, or else one that follows from the secret key."""

import hmac
from urllib.parse import urlsplit

from flask import current_app, request

from webapp import network
from webapp.classroom import log
from webapp.game.typed import InputError, plain
from webapp.web.saved import secret_keys

LENGTH = 10
# Letters alone, which a phone types without switching keyboards, and too few to spell words with.
LETTERS = "bcdghjmnpqrstvwxyz"


def is_set() -> bool:
    return bool(plain(current_app.config["CLASS_PASSWORD"] or ""))


def derived() -> str:
    digest = hmac.digest(secret_keys()[0], b"teachers' password", "sha256")
    return "".join(LETTERS[byte % len(LETTERS)] for byte in digest[:LENGTH])


def is_asked_for() -> bool:
    """Spare only the server's own computer, where the secret key can be read anyway."""
    return is_set() or not at_own_computer()


def at_own_computer() -> bool:
    """Tell whether the request comes straight from the machine that we run on.

    A proxy on this machine is its peer too, and any site can point its own name at this machine.
    So the host counts as well as the peer, and so does any sign of a proxy.
    """
    headers = map(str.lower, request.headers.keys())
    is_forwarded = any(name.startswith(("forwarded", "x-forwarded-")) for name in headers)
    if is_forwarded or current_app.config["BEHIND_PROXY"]:
        return False
    try:
        host = urlsplit(request.host_url).hostname or ""
    except ValueError:
        return False
    is_own_host = host == "localhost" or network.is_own_address(host)
    return is_own_host and network.is_own_address(request.remote_addr or "")


def check(typed: str) -> None:
    """Refuse what was typed, if the password is asked for and that is not it."""
    if not is_asked_for():
        return
    if not plain(typed):
        raise InputError("Type the teachers' password.")
    if not is_right(typed):
        log.warning("A wrong teachers' password was given")
        raise InputError("That is not the teachers' password of this server.")


def is_right(typed: str) -> bool:
    if is_set():
        return matches(typed, current_app.config["CLASS_PASSWORD"])
    return matches("".join(plain(typed).lower().split()), derived())


def matches(typed: str, secret: str) -> bool:
    """Compare with a secret, in a time that gives nothing away."""
    return hmac.compare_digest(plain(typed).encode(), plain(secret).encode())
