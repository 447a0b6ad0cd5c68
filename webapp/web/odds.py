"""Exact odds for any position, and the strategy chart."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from webapp.analysis import exact, odds
from webapp.analysis.chart import chart
from webapp.analysis.position import dealer_cards, player_cards
from webapp.game import Card, Player
from webapp.game.wording import DEALER, PLAYER
from webapp.web.forms import FieldError, read

bp = Blueprint("odds", __name__)


@bp.get("/odds")
def page() -> str:
    if "player" not in request.args and "dealer" not in request.args:
        return render()
    player = read("player", player_cards)
    dealer = read("dealer", lambda text: dealer_cards(text, player))
    return render(
        odds=odds(player, dealer), player=holding(PLAYER, player), dealer=holding(DEALER, dealer)
    )


@bp.errorhandler(FieldError)
def bad_field(error: FieldError) -> ResponseReturnValue:
    return render(error=error), 422


def holding(name: str, cards: tuple[Card, ...]) -> Player:
    player = Player(name)
    for card in cards:
        player.hit_me(card)
    return player


def render(**context: object) -> str:
    charts = [chart(dealer_soft=False), chart(dealer_soft=True)]
    return render_template("odds.html", charts=charts, best=exact("best"), **context)
