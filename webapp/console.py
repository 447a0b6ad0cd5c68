"""The classic game in a terminal."""

from collections.abc import Callable
from itertools import count
from typing import TypeVar

from webapp.game import Deck, Player, classic, wording
from webapp.game.classic import Move
from webapp.game.decks import Decks
from webapp.game.typed import InputError, parse_again, parse_move, parse_name

__all__ = ["output_player", "play_game", "player_turn"]

Answer = TypeVar("Answer")


def ask(prompt: str, parse: Callable[[str], Answer]) -> Answer:
    while True:
        try:
            return parse(input(prompt))
        except InputError as error:
            print(error)


def show(lines: list[str]) -> None:
    for line in lines:
        print(line)


def output_player(player: Player) -> None:
    """Print the player's hand and its total."""
    show(wording.hand_lines(player))


def player_turn(player: Player, deck: Deck) -> None:
    """Ask for moves until the player stands or busts."""
    while not player.is_bust() and ask(wording.MOVE_PROMPT, parse_move) is Move.HIT:
        show(classic.hit(player, deck))


def play_game(player: Player, dealer: Player, deck: Deck) -> None:
    """Reset and shuffle the deck, play one hand, and update the player's streak."""
    deck.reset()
    deck.shuffle()
    show(classic.deal(player, dealer, deck))
    player_turn(player, deck)
    show(classic.dealer_turn(player, dealer, deck))
    show(classic.settle(player, dealer).lines)


def play(seed: int | None = None) -> None:
    """Run the whole dialogue. A seed deals the same hands as it does in the browser."""
    try:
        print(wording.WELCOME)
        player = Player(ask(wording.NAME_PROMPT, parse_name))
        for hand in count(1):
            deck = Deck() if seed is None else Deck(Decks(seed=seed).rng(hand))
            play_game(player, Player(wording.DEALER), deck)
            if not ask(wording.AGAIN_PROMPT, parse_again):
                break
    except (EOFError, KeyboardInterrupt):
        print()
