"""Reading a form: its step, its fields, and the page that answers it."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from flask import make_response, redirect, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response

from webapp.game.typed import InputError
from webapp.outdated import Outdated

Value = TypeVar("Value")

MAX_KEPT_LENGTH = 250


class FieldError(Exception):
    """A message to show beside one field, on the page that the form came from."""

    def __init__(self, field: str, message: str) -> None:
        super().__init__(message)
        self.field = field


def read(field: str, parse: Callable[[str], Value]) -> Value:
    """Parse one field of the posted form or of the address. Missing is blank."""
    values = {*request.args.getlist(field), *request.form.getlist(field)}
    if len(values) > 1:
        raise FieldError(field, f"“{field}” was given more than once, with different values.")
    try:
        return parse(values.pop() if values else "")
    except InputError as error:
        raise FieldError(field, str(error)) from error


def errors_in(*readings: Callable[[], object]) -> list[FieldError]:
    """Try each field's reading on its own, so that one page can say all that is wrong."""
    errors = []
    for reading in readings:
        try:
            reading()
        except FieldError as error:
            errors.append(error)
    return errors


def error_context(errors: Sequence[FieldError]) -> dict[str, object]:
    """Give a template its `errors` by field, and the first as the `error` that has the focus."""
    return {"error": errors[0], "errors": {error.field: error for error in errors}}


def posted_step() -> int | None:
    return request.form.get("step", type=int)


def require_step(step: object) -> None:
    """Refuse a form drawn for another step: a double tap, the Back button, a second tab."""
    if request.form.get("step") != str(step):
        raise Outdated


def kept(*fields: str) -> dict[str, Any]:
    """Return what was typed in these fields, to carry it through a redirect."""
    typed = {field: request.values.get(field, "")[:MAX_KEPT_LENGTH] for field in fields}
    return {field: text for field, text in typed.items() if text}


def is_switched_on(field: str) -> bool:
    """Read the state that a switch's form asks for. Sending that twice does no harm."""
    return request.form.get(field) == "on"


def redirect_to(endpoint: str, **values: Any) -> Response:
    return redirect(url_for(endpoint, **values), 303)


def next_page(url: str, draw: Callable[[], ResponseReturnValue]) -> ResponseReturnValue:
    """Answer a move: redirect to `url`, or send its page at once if our script asks for that.

    The second saves a round trip. A plain form needs the first, or a reload would send it again.
    """
    if "return=representation" not in request.headers.get("Prefer", ""):
        return redirect(url, 303)
    response = make_response(draw())
    response.headers["Content-Location"] = url
    return response
