"""What a screen reader hears first after a move: the cards that came, and the totals."""

from webapp.game import Player
from webapp.game.classic import Hand


def narrate(hand: Hand) -> str:
    verb = "drew" if hand.moves else "got"

    def news(who: str, player: Player) -> str:
        new = " and ".join(card.long_name for card in player.get_hand() if card in hand.new_cards)
        total = player.get_hand_value()
        return f"{who} {verb} {new}, making {total}." if new else f"{who} stayed on {total}."

    if hand.moves and (not hand.ending or hand.player.is_bust()):
        return news("You", hand.player)
    return f"{news('You', hand.player)} {news('The dealer', hand.dealer)}"
