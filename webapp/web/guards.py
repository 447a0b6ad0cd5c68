"""What every request must pass, and the headers that every response gets.

Cross-site forms are told by their headers, as a CSRF token would make every page differ.
"""

from flask import Blueprint, Response, abort, current_app, request
from werkzeug.datastructures import ImmutableMultiDict

bp = Blueprint("guards", __name__)

MAX_BODY_BYTES = 16 * 1024
MAX_QUERY_BYTES = 8 * 1024

BAD_HOST = (
    "This site cannot work under the name in this address. A host's name may have only English "
    "letters, digits, dots and hyphens, so no underscore. Open the site by another name, or by its "
    "IP address."
)
EMPTIED_COOKIES = (
    "This browser's cookies reached us empty, so nothing was changed. That happens when another "
    "site in the same domain has set a cookie with a letter such as ö in it. Delete that site's "
    "cookie, or tell whoever runs this server: the manual's nginx settings prevent it."
)

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self' data:; "
        "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    # "no-referrer" would make browsers send "Origin: null" with our own forms.
    "Referrer-Policy": "same-origin",
}


@bp.before_app_request
def refuse_bad_request() -> None:
    if request.endpoint not in ("static", "healthz"):
        refuse_unreadable_headers()
    if request.query_string:
        refuse_bad_query()
    if request.method == "POST":
        refuse_bad_post()
    else:  # Only a POST has a form. Reading one later could wait for the client, under a lock.
        request.form = ImmutableMultiDict()


def refuse_unreadable_headers() -> None:
    if not request.host:  # Werkzeug gives this for a name that no host may have.
        abort(400, BAD_HOST)
    # Granian empties a header that has any letter outside ASCII. The visitor would look new to us,
    # and get a new cookie in place of the one that they have.
    if request.headers.get("Cookie") == "":
        abort(400, EMPTIED_COOKIES)


def refuse_bad_query() -> None:
    if len(request.query_string) > MAX_QUERY_BYTES:
        abort(414, f"The address is too long: the limit is {MAX_QUERY_BYTES // 1024} KB.")
    try:
        request.query_string.decode()
    except UnicodeDecodeError:
        abort(400, "The address is not valid UTF-8 text.")


def refuse_bad_post() -> None:
    if is_cross_site():
        # A path could hold a teacher's key, and a browser's Origin has none.
        origin = "/".join(request.headers.get("Origin", "").split("/")[:3])
        current_app.logger.warning("Refused a form: Origin %.99r, Host %.99r", origin, request.host)
        abort(403, "That form was sent from another site, so nothing was changed.")
    # A body of undeclared length is cut off at the maximum, so read one byte more to notice.
    request.max_content_length = MAX_BODY_BYTES + 1
    declared = request.content_length or 0
    if (declared or len(request.get_data())) > MAX_BODY_BYTES:
        abort(413, f"That form is too large: the limit is {MAX_BODY_BYTES // 1024} KB.")
    if len(request.get_data()) < declared:
        abort(400, "That form was cut off on its way here, so nothing was changed. Send it again.")


def is_cross_site() -> bool:
    """Tell whether a browser sent this form from another site.

    Browsers omit Sec-Fetch-Site over plain http. A client with neither header is no browser.
    """
    if site := request.headers.get("Sec-Fetch-Site"):
        return site not in ("same-origin", "none")
    origin = request.headers.get("Origin")
    return origin is not None and origin.partition("://")[2].lower() != request.host.lower()


@bp.after_app_request
def add_headers(response: Response) -> Response:
    response.headers.extend(HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")
    return response
