"""Ways to break a tie in the rounds game: the right one first, then every plausible misreading."""

from itertools import permutations, product

CARDS = {
    "second": lambda pair: pair[1],
    "first": lambda pair: pair[0],
    "higher": max,
    "lower": min,
}
RANKS = {
    "aces low": lambda card: card.rank,
    "aces high": lambda card: 14 if card.rank == 1 else card.rank,
    "backwards": lambda card: -card.rank,
    "faces as ten": lambda card: card.get_value(),
    "as text": lambda card: card.short_rank,
}
ORDERS = {
    "suit, then rank": lambda suit, rank: (suit, rank),
    "rank, then suit": lambda suit, rank: (rank, suit),
    "suit alone": lambda suit, rank: suit,
    "rank alone": lambda suit, rank: rank,
}
SUITS = ["".join(order) for order in permutations("CDHS")]
RIGHT = ("second", "aces low", "suit, then rank", "CDHS")

# The last part says who wins if that still leaves a tie. With the right order, nothing does.
MISREADINGS = [
    reading
    for reading in product(CARDS, RANKS, ORDERS, SUITS, ["dealer", "player"])
    if reading[:4] != RIGHT
]


def player_wins(reading, player, dealer):
    which, rank, order, suits, if_level = reading
    ours, theirs = (
        ORDERS[order](suits.index(card.suit[0]), RANKS[rank](card))
        for card in (CARDS[which](player), CARDS[which](dealer))
    )
    return if_level == "player" if ours == theirs else ours > theirs
