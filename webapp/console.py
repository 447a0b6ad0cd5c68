"""The classic game in a terminal."""

import secrets
from collections.abc import Callable
from itertools import count
from typing import TypeVar

from webapp.game import Card, Deck, Player, classic, wording
from webapp.game.classic import Move
from webapp.game.decks import SEEDS, Decks, card_order
from webapp.game.typed import UNREADABLE, InputError, parse_again, parse_move, parse_name

__all__ = ["output_player", "play_game", "player_turn"]

Answer = TypeVar("Answer")


def ask(prompt: str, parse: Callable[[str], Answer], echo: bool) -> Answer:
    """Ask until the answer is good. `echo` prints it, as a terminal does and a pipe does not."""
    while True:
        answer = input(prompt).replace(UNREADABLE, "?")  # Bytes that could not be decoded.
        if echo:
            print(answer.removesuffix("\r"))
        try:
            return parse(answer)
        except InputError as error:
            print(error)


def show(lines: list[str]) -> None:
    for line in lines:
        print(line)


def output_player(player: Player) -> None:
    """Print the player's hand and its total."""
    show(wording.hand_lines(player))


def player_turn(player: Player, deck: Deck, *, echo: bool = False) -> None:
    """Ask for moves until the player stands or busts."""
    while not player.is_bust() and ask(wording.MOVE_PROMPT, parse_move, echo) is Move.HIT:
        show(classic.hit(player, deck))


def play_game(player: Player, dealer: Player, deck: Deck) -> None:
    """Reset and shuffle the deck, play one hand, and update the player's streak."""
    deck.reset()
    deck.shuffle()
    play_hand(player, dealer, deck, echo=False)


def play_hand(player: Player, dealer: Player, deck: Deck, echo: bool) -> None:
    show(classic.deal(player, dealer, deck))
    player_turn(player, deck, echo=echo)
    show(classic.dealer_turn(player, dealer, deck))
    show(classic.settle(player, dealer).lines)


def play(seed: int | None = None, cards: tuple[Card, ...] = (), echo: bool = False) -> None:
    """Run the whole dialogue. A seed and first cards deal what they do in a practice link."""
    decks = Decks(seed=secrets.randbelow(SEEDS) if seed is None else seed, top=cards)
    try:
        print(wording.WELCOME)
        player = Player(ask(wording.NAME_PROMPT, parse_name, echo))
        for hand in count(1):
            deck = Deck()
            deck.deck = list(card_order(decks, hand))
            play_hand(player, Player(wording.DEALER), deck, echo)
            if not ask(wording.AGAIN_PROMPT, parse_again, echo):
                break
    except (EOFError, KeyboardInterrupt):
        print()
