"""The rules of thumb, exact odds for any position, and the strategy chart."""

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
from webapp.web.forms import FieldError, kept, read

bp = Blueprint("odds", __name__)


@bp.get("/odds")
def page() -> ResponseReturnValue:
    if "player" not in request.args and "dealer" not in request.args:
        return render()
    if errors := errors_in_each_hand():
        return refuse(*errors)
    player, dealer = read("dealer", lambda text: both_hands(request.args["player"], text))
    return render(
        player=holding(PLAYER, player),
        dealer=holding(DEALER, dealer),
        position=Position(player, dealer),
        reasons=reasons(values(player), values(dealer)),
        place=place_of(values(player), values(dealer)),
        drill=kept("seed"),  # A drill's "Why?" says where it came from.
    )


@bp.errorhandler(FieldError)
def refuse(*errors: FieldError) -> ResponseReturnValue:
    return render(error=errors[0], errors={error.field: error for error in errors}), 422


def errors_in_each_hand() -> list[FieldError]:
    """Check each field on its own, so that one visit reports what is wrong with both."""
    errors = []
    for field, check in (("player", player_cards), ("dealer", dealer_cards)):
        try:
            read(field, check)
        except FieldError as error:
            errors.append(error)
    return errors


def holding(name: str, cards: tuple[Card, ...]) -> Player:
    player = Player(name)
    for card in cards:
        player.hit_me(card)
    return player


def render(**context: object) -> str:
    worth = {strategy: exact(strategy) for strategy in (str(DEALER_STANDS_ON), "rules", "best")}
    return render_template("odds.html", rules=Rule, worth=worth, charts=charts(), **context)
