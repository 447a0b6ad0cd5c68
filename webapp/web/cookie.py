"""The signed session cookie: its format version, its attributes, and noticing it is blocked."""

from datetime import timedelta
from typing import Any
from urllib.parse import urlsplit

from flask import Flask, Request, Response, request, session
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface, SessionMixin
from flask.typing import ResponseReturnValue
from itsdangerous import URLSafeTimedSerializer
from werkzeug.exceptions import BadRequest
from werkzeug.utils import redirect

NAME = "blackjack"
CHECK = "cookie-check"


def from_format_1(contents: dict[str, Any]) -> None:
    """Format 1 judged moves only while the coach was on, and kept no record of their cost."""
    best, moves = contents.pop("accuracy", (0, 0))
    contents["record"] = f"0 0 0 0 0 {best} {moves}"
    if isinstance(game := contents.get("classic"), dict):
        game["coached"] = bool(contents.get("coach"))


UPGRADES = [from_format_1]
FORMAT_VERSION = len(UPGRADES) + 1


class CookiesBlocked(BadRequest):
    name = "Cookies are blocked"
    description = (
        "Your game is kept in one cookie, and your browser did not send it back. "
        "Allow cookies for this site, then try again."
    )


class Sessions(SecureCookieSessionInterface):
    def __init__(self) -> None:
        self._signers: dict[str, URLSafeTimedSerializer | None] = {}

    def get_signing_serializer(self, app: Flask) -> URLSafeTimedSerializer | None:
        """Flask makes a new one for every request. One for each set of keys is enough."""
        keys = repr([app.secret_key, app.config["SECRET_KEY_FALLBACKS"]])
        if keys not in self._signers:
            self._signers[keys] = super().get_signing_serializer(app)
        return self._signers[keys]

    def open_session(self, app: Flask, request: Request) -> SecureCookieSession:
        """Upgrade an older format, without writing the cookie. An unknown one is left unread."""
        contents = dict(super().open_session(app, request) or {})
        if contents.get("v") not in range(1, FORMAT_VERSION + 1):
            return self.session_class()
        for upgrade in UPGRADES[contents["v"] - 1 :]:
            upgrade(contents)
        return self.session_class(contents)

    def save_session(self, app: Flask, session: SessionMixin, response: Response) -> None:
        if not session.modified:  # Flask would only add a Vary header, and no page is cached.
            return
        if session:
            session.permanent = True
            session["v"] = FORMAT_VERSION
        super().save_session(app, session, response)

    def get_cookie_path(self, app: Flask) -> str:
        return request.script_root or "/"

    def get_cookie_secure(self, app: Flask) -> bool:
        return request.is_secure or super().get_cookie_secure(app)


def init_app(app: Flask) -> None:
    app.session_interface = Sessions()
    app.json.ensure_ascii = False  # type: ignore[attr-defined]  # Keeps any name short.
    app.config.update(
        SESSION_COOKIE_NAME=NAME,
        SESSION_COOKIE_SAMESITE="Lax",
        PERMANENT_SESSION_LIFETIME=timedelta(days=30),
        # Otherwise every response resends the cookie, and a slow page overwrites a newer move.
        SESSION_REFRESH_EACH_REQUEST=False,
    )
    app.before_request(finish_cookie_check)
    app.after_request(start_cookie_check)


def start_cookie_check(response: Response) -> Response:
    """Mark the redirect that sets a browser's first cookie, to see if the cookie comes back."""
    if response.status_code == 303 and NAME not in request.cookies and session.modified:
        address = urlsplit(response.location)
        if not address.query:
            response.location = address._replace(query=CHECK).geturl()
    return response


def finish_cookie_check() -> ResponseReturnValue | None:
    if request.query_string != CHECK.encode() or not request.endpoint:
        return None
    if NAME not in request.cookies:
        raise CookiesBlocked
    return redirect(request.script_root + "/" + request.path.lstrip("/"), 303)
