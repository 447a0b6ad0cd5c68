"""What every template can use."""

from flask import Flask, request
from markupsafe import Markup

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


def untranslated(line: str, words: str) -> str:
    """Mark a name or the words to type in a line, so that a browser's translation leaves them."""
    if not words or words not in line:
        return line
    return Markup('{}<span translate="no">{}</span>{}').format(*line.partition(words))


def typed(field: str) -> str:
    """Return what was typed in a field, to show it again."""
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
        untranslated=untranslated,
    )
