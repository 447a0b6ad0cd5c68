"""The order of dealing, which the classic handout leaves open.

An order says who gets each of the first four cards, the player or the dealer. A run's first hand
shows the program's order. Every later deck is arranged for it, so that each side gets our cards.
"""

from collections.abc import Sequence

from webapp.game import Card, Player, wording

ORDERS = ("PPDD", "PDPD", "DPDP", "DDPP", "PDDP", "DPPD")  # Our own game's is the first.


def as_dealt(deck: Sequence[Card], order: str) -> list[Card]:
    """Return the deck from which our game deals what this order deals from `deck`."""
    dealt = list(zip(order, deck, strict=False))
    return [card for side in "PD" for taker, card in dealt if taker == side] + list(deck[4:])


def arranged(deck: Sequence[Card], order: str) -> list[Card]:
    """Return the deck from which this order deals what our game deals from `deck`."""
    pairs = {"P": iter(deck[:2]), "D": iter(deck[2:4])}
    return [next(pairs[side]) for side in order] + list(deck[4:])


def order_shown(first_deck: Sequence[Card], screen: str) -> str:
    """Return the order that gives the dealer's first hand on the screen. If none does, ours."""
    for order in ORDERS:
        dealer = Player(wording.DEALER)
        for card in as_dealt(first_deck, order)[2:4]:
            dealer.hit_me(card)
        if wording.hand_lines(dealer)[0] in screen:
            return order
    return ORDERS[0]
