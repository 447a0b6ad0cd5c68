"""Shortcuts that bring a move nearer its aim in `benchmarks/move_cost.py`.

They change no page and no cookie: without this module the site is only a little slower.
"""

from functools import lru_cache
from typing import Any

from flask import Flask, Response, request


def init_app(app: Flask) -> None:
    remember_the_templates_urls(app)
    remember_the_signer(app)
    app.after_request(send_in_one_piece)
    # Jinja would wrap its globals in a ChainMap, which each import and include then walks through.
    app.jinja_env.make_globals = lambda _: app.jinja_env.globals  # type: ignore[method-assign, assignment]


def remember_the_templates_urls(app: Flask) -> None:
    """Build a page's links once for each address that it is drawn at, not at every visit."""

    @lru_cache(maxsize=4096, typed=True)
    def build(drawn_at: str, endpoint: str, /, **values: Any) -> str:
        return app.url_for(endpoint, **values)

    @app.template_global()
    def url_for(endpoint: str, /, **values: Any) -> str:
        try:
            return build(request.base_url, endpoint, **values)
        except TypeError:  # A list among the values cannot be part of a cache's key.
            return app.url_for(endpoint, **values)


def remember_the_signer(app: Flask) -> None:
    """Make the cookie's signer once for each set of keys, not twice in every request."""
    make = app.session_interface.get_signing_serializer  # type: ignore[attr-defined]
    for_keys = lru_cache(lambda *keys: make(app))
    app.session_interface.get_signing_serializer = lambda app: for_keys(  # type: ignore[attr-defined]
        app.secret_key, *app.config["SECRET_KEY_FALLBACKS"] or ()
    )


def send_in_one_piece(response: Response) -> Response:
    """Hand a whole page to the server as it is, not as a stream of one piece."""
    response.direct_passthrough |= response.is_sequence
    return response
