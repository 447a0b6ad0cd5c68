"""The signed session cookie: opening any format of it, and noticing that it is blocked."""

from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit

from flask import Flask, Request, Response, redirect, request, session
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface, SessionMixin
from flask.typing import ResponseReturnValue
from itsdangerous import BadSignature, URLSafeTimedSerializer

from webapp.web import notices
from webapp.web.cookie_formats import FORMAT_VERSION, UPGRADES
from webapp.web.forms import kept

CHECK = "cookie-check"
PRACTICE_FIELDS = ("seed", "cards", "coached")


class Sessions(SecureCookieSessionInterface):
    """Flask's signed cookie, with a format version."""

    def open_session(self, app: Flask, request: Request) -> SecureCookieSession | None:
        """Read the cookie and upgrade its contents, without writing it. A bad one is as none."""
        if not (serializer := self.get_signing_serializer(app)):
            return None
        cookie = request.cookies.get(self.get_cookie_name(app), "")
        contents = read_unless_expired(app, serializer, cookie)
        if contents.get("v") not in range(1, FORMAT_VERSION + 1):
            return self.session_class()
        for upgrade in UPGRADES[contents["v"] - 1 :]:
            upgrade(contents, signing_key(serializer, cookie))
        return self.session_class(contents)

    def save_session(self, app: Flask, session: SessionMixin, response: Response) -> None:
        if session and self.should_set_cookie(app, session):
            session.permanent = True
            session["v"] = FORMAT_VERSION
        super().save_session(app, session, response)

    def get_cookie_path(self, app: Flask) -> str:
        """Unless a path is set, keep to the prefix that a proxy serves the site under."""
        path: str = app.config["SESSION_COOKIE_PATH"] or request.script_root
        return path or super().get_cookie_path(app)

    def get_cookie_secure(self, app: Flask) -> bool:
        return request.is_secure or super().get_cookie_secure(app)


def read_unless_expired(
    app: Flask, serializer: URLSafeTimedSerializer, cookie: str
) -> dict[str, Any]:
    """Check the age here: `max_age` would also refuse a cookie after the clock has stepped back."""
    try:
        contents, signed_at = serializer.loads(cookie, return_timestamp=True)
    except BadSignature:
        return {}
    age = next(serializer.iter_unsigners()).get_timestamp() - signed_at.timestamp()
    return dict(contents) if age <= app.permanent_session_lifetime.total_seconds() else {}


def signing_key(serializer: URLSafeTimedSerializer, cookie: str) -> bytes:
    """Tell which of the present key and its fallbacks signed a good cookie."""
    return next(
        key
        for key in serializer.secret_keys
        if serializer.signer(key, serializer.salt, **serializer.signer_kwargs).validate(cookie)
    )


def init_app(app: Flask) -> None:
    app.session_interface = Sessions()
    app.json.ensure_ascii = False  # type: ignore[attr-defined]  # Keeps any name short.
    app.before_request(finish_cookie_check)
    app.after_request(start_cookie_check)


def start_cookie_check(response: Response) -> Response:
    """Mark the redirect that sets a browser's first cookie, to see if the cookie comes back.

    The mark holds the address's own query. A practice link's deck goes along, since without the
    cookie nothing else would keep it.
    """
    if response.status_code == 303 and not notices.has_cookie() and session.modified:
        address = urlsplit(response.location)
        query = urlencode({CHECK: address.query, **kept(*PRACTICE_FIELDS)})
        response.location = address._replace(query=query).geturl()
    return response


def finish_cookie_check() -> ResponseReturnValue | None:
    if not request.query_string.startswith(CHECK.encode()) or not request.endpoint:
        return None
    if not notices.has_cookie():
        values = kept(*PRACTICE_FIELDS) | (request.view_args or {})
        return notices.tell(notices.NO_COOKIE, request.endpoint, **values)
    path = request.script_root + "/" + request.path.lstrip("/")
    query = urlencode(parse_qsl(request.args.get(CHECK, "")))
    return redirect(f"{path}?{query}" if query else path, 303)
