"""The pages: one module for each blueprint, and the helpers that they share."""

from flask import Flask, Response
from werkzeug.middleware.proxy_fix import ProxyFix

from webapp.web import (
    assets,
    classic,
    classroom,
    cookie,
    drill,
    errors,
    guards,
    lab,
    odds,
    rendering,
    rounds,
)


def healthz() -> Response:
    """Give a sign of life to load balancers and monitors."""
    return Response("ok\n", mimetype="text/plain")


def init_app(app: Flask) -> None:
    app.url_map.strict_slashes = False
    app.register_blueprint(guards.bp)  # First, so that nothing else reads a bad request.
    cookie.init_app(app)
    assets.init_app(app)
    rendering.init_app(app)
    for module in (errors, classic, rounds, odds, drill):
        app.register_blueprint(module.bp)
    lab.init_app(app)
    app.add_url_rule("/healthz", view_func=healthz)
    classroom.init_app(app)
    if app.config["BEHIND_PROXY"]:
        proxied = ProxyFix(app.wsgi_app, x_for=0, x_proto=1, x_host=1, x_prefix=1)
        app.wsgi_app = proxied  # type: ignore[method-assign]
