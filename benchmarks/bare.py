"""The least that a Flask app can do for a move: update a session, redirect, render."""

from flask import Flask, redirect, render_template, session, url_for
from jinja2 import DictLoader

PAGE = """<form id="again-form" action="/move"><input name="step" value="{{ step }}"></form>"""


def create_app(config: dict[str, str]) -> Flask:
    app = Flask(__name__)
    app.config.update(config)
    app.jinja_loader = DictLoader({"page.html": PAGE})

    @app.get("/")
    def page():
        return render_template("page.html", step=session.get("step", 0))

    @app.post("/move")
    def move():
        session["step"] = session.get("step", 0) + 1
        return redirect(url_for("page"), 303)

    return app
