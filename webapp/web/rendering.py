"""What every template can use."""

from flask import Flask, request

from webapp.analysis import explain
from webapp.game import wording
from webapp.game.notation import write_cards
from webapp.game.typed import printable
from webapp.web import notices
from webapp.web.narration import narrate
from webapp.web.score_bars import score_bars
from webapp.web.site import sources


def percent(share: float, places: int = 1) -> str:
    return f"{share:.{places}%}"


def typed(field: str) -> str:
    return printable(request.values.get(field, ""))


def init_app(app: Flask) -> None:
    app.context_processor(lambda: {"notice": notices.current()})
    jinja = app.jinja_env
    jinja.trim_blocks = jinja.lstrip_blocks = jinja.keep_trailing_newline = True
    jinja.globals.update(wording=wording, explain=explain, typed=typed)
    jinja.filters.update(
        codes=write_cards,
        date=lambda seconds: sources().date(seconds),
        narration=narrate,
        percent=percent,
        thousands="{:,}".format,
        score_bars=score_bars,
    )
