"""The rules of thumb, exact odds for any position, and the strategy chart."""

import re

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from webapp.analysis import exact
from webapp.analysis.chart import charts, place_of
from webapp.analysis.position import Position, both_hands, dealer_cards, player_cards
from webapp.analysis.reasons import reasons
from webapp.analysis.thumb import Rule
from webapp.game import Card, Player
from webapp.game.classic import DEALER_STANDS_ON
from webapp.game.player import values
from webapp.game.wording import DEALER, PLAYER
from webapp.web.forms import FieldError, error_context, errors_in, kept, read

bp = Blueprint("odds", __name__)

ON_THIS_SITE = re.compile(r"/(?!/)[\w./?=%~-]*")


@bp.get("/odds")
def page() -> ResponseReturnValue:
    if "player" not in request.args and "dealer" not in request.args:
        return render()
    errors = errors_in(lambda: read("player", player_cards), lambda: read("dealer", dealer_cards))
    if errors:
        return refuse(*errors)
    player, dealer = read("dealer", lambda text: both_hands(request.args["player"], text))
    return render(
        player=holding(PLAYER, player),
        dealer=holding(DEALER, dealer),
        position=Position(player, dealer),
        reasons=reasons(values(player), values(dealer)),
        place=place_of(values(player), values(dealer)),
    )


@bp.errorhandler(FieldError)
def refuse(*errors: FieldError) -> ResponseReturnValue:
    return render(**error_context(errors)), 422


def origin() -> dict[str, str]:
    """Return where a "Why?" came from: a drill's `seed`, or a game's address in `back`."""
    back = request.args.get("back", "")
    return {"back": back} if ON_THIS_SITE.fullmatch(back) else kept("seed")


def holding(name: str, cards: tuple[Card, ...]) -> Player:
    player = Player(name)
    for card in cards:
        player.hit_me(card)
    return player


def render(**context: object) -> str:
    worth = {strategy: exact(strategy) for strategy in (str(DEALER_STANDS_ON), "rules", "best")}
    return render_template(
        "odds.html", rules=Rule, worth=worth, charts=charts(), origin=origin(), **context
    )
