"""The rules of both games. The names exported here are public; the submodules are not."""

from webapp.game.cards import Card, Deck
from webapp.game.player import Player
from webapp.game.rounds import BlackJack

card = Card
deck = Deck

__all__ = ["BlackJack", "Card", "Deck", "Player", "card", "deck"]
