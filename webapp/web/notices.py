"""Telling someone that their form was not acted on.

The news travels in the redirect's address. `flash` would write the cookie, and a cookie written
by a stale form could undo a newer move.
"""

from typing import Any
from urllib.parse import parse_qsl

from flask import request
from werkzeug import Response

from webapp.game.classic import OutOfTurn
from webapp.web.forms import kept, redirect_to

WHY = {
    "moved-on": "This game had moved on, through another tab, a double tap or a lost reply",
    "old-form": "That page was older than the game in this browser",
    "lost": "This browser has lost the cookie that held your game",
    "deal-over": "Your teacher has closed that shared hand",
    "coach-off": "Your teacher has switched the coach off",
    "opened": "You had already opened this class, in another tab or by a double tap",
    "no-address": "This computer no longer has that address",
    "class-ended": "This class has ended",
    "not-seated": "You are no longer in this class",
    "class-moved-on": "The class had already moved on, on another device or by a double tap",
}
# By the answer that was sent, or else by the name of the form's view.
UNDONE = {
    "hit": "your last Hit was not played",
    "stand": "your Stand was not played",
    "yes": "your Yes dealt no new hand",
    "no": "your No did not end the game",
    "turn": "your answer was not played",
    "again": "your answer was not played",
    "coach": "your Coach button did nothing",
    "start": "your name was not taken. Check it and press Play again",
    "play": "those rounds were not played",
    "declare": "no winner was declared",
    "new_game": "no new game was started",
    "table": "you need to join again",
    "playing": "you could not finish it",
    "leave": "your Leave was not acted on",
    "open_class": "no second one was opened",
    "address": "the QR code was not changed",
    "deal": "your cards were not dealt",
    "deal_hard": "no hard hand was dealt",
    "advance": "that hand was not revealed or closed",
    "change_student": "that student was left as they are",
}


def redirect(error: OutOfTurn, endpoint: str, **values: Any) -> Response:
    choice = request.form.get("choice", "").strip().lower()
    undone = choice if choice in UNDONE else str(request.endpoint).rpartition(".")[2]
    return redirect_to(endpoint, **values, why=error.why, undone=undone)


def carried() -> dict[str, Any]:
    """Return what a further redirect must pass on."""
    return kept("why", "undone")


def current() -> str | None:
    # Not request.args, which fails on an address that is not UTF-8: its error page comes here too.
    if not request.query_string:
        return None
    query = dict(parse_qsl(request.query_string.decode(errors="replace")))
    why, undone = WHY.get(query.get("why", "")), UNDONE.get(query.get("undone", ""))
    return why and undone and f"{why}, so {undone}."
