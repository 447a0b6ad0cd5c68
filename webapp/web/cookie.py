"""The signed session cookie: its format version, its attributes, and noticing it is blocked."""

import json
from datetime import timedelta
from typing import Any

from flask import Flask, Request, Response, request, session
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import BadRequest
from werkzeug.utils import redirect

NAME = "blackjack"
FORMAT_VERSION = 1
CHECK = "cookie-check"


class CookiesBlocked(BadRequest):
    name = "Cookies are blocked"
    description = (
        "Your game is kept in one cookie, and your browser did not send it back. "
        "Allow cookies for this site, then try again."
    )


class PlainJSON:
    """Our sessions hold only JSON's own types, and Flask's tagging of others is slow."""

    dumps = staticmethod(json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode)
    loads = staticmethod(json.loads)


class Sessions(SecureCookieSessionInterface):
    serializer = PlainJSON()  # type: ignore[assignment]

    def open_session(self, app: Flask, request: Request) -> SecureCookieSession:
        opened = super().open_session(app, request)
        return opened if opened and opened.get("v") == FORMAT_VERSION else self.session_class()

    def get_cookie_path(self, app: Flask) -> str:
        return request.script_root or "/"

    def get_cookie_secure(self, app: Flask) -> bool:
        return request.is_secure or super().get_cookie_secure(app)


def init_app(app: Flask) -> None:
    app.session_interface = Sessions()
    app.config.update(
        SESSION_COOKIE_NAME=NAME,
        SESSION_COOKIE_SAMESITE="Lax",
        PERMANENT_SESSION_LIFETIME=timedelta(days=30),
        # Otherwise every response resends the cookie, and a slow page overwrites a newer move.
        SESSION_REFRESH_EACH_REQUEST=False,
    )
    app.before_request(finish_cookie_check)
    app.after_request(start_cookie_check)


def remember(key: str, value: Any) -> None:
    session.permanent = True
    session["v"] = FORMAT_VERSION
    session[key] = value


def start_cookie_check(response: Response) -> Response:
    """Mark the redirect that sets a browser's first cookie, to see if the cookie comes back."""
    if response.status_code == 303 and NAME not in request.cookies and session.modified:
        response.location = f"{response.location}?{CHECK}"
    return response


def finish_cookie_check() -> ResponseReturnValue | None:
    if request.query_string != CHECK.encode() or not request.endpoint:
        return None
    if NAME not in request.cookies:
        raise CookiesBlocked
    return redirect(request.script_root + "/" + request.path.lstrip("/"), 303)
