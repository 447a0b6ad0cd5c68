"""The classic game's exact lines, for the terminal and the pages alike."""

from webapp.game.player import Player

WELCOME = "Welcome to Blackjack"
DEALER = "Dealer"
PLAYER = "Player"
DRAW = "Draw"
HAND = "'s hand: "

NAME_PROMPT = "Enter your name: "
MOVE_PROMPT = "hit or stand? "
AGAIN_PROMPT = "Would you like to play again (yes/no): "

NAME_ERROR = "ERROR Must only be 1 word"
MOVE_ERROR = "ERROR: Only enter 'hit' or 'stand'"
AGAIN_ERROR = "ERROR: Only enter 'yes' or 'no'"


def hand_lines(player: Player) -> list[str]:
    cards = ", ".join([card.long_name for card in player.get_hand()])
    return [player.get_name() + HAND + cards, total_line(player.get_hand_value())]


def total_line(total: int) -> str:
    return f"Total: {total}"


def busts(player: Player) -> str:
    return f"{player.get_name()} busts!"


def wins(player: Player) -> str:
    return f"{player.get_name()} wins!"
