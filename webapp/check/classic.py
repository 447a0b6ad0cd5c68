"""The five hands of the classic check, and what our own game prints in them."""

from collections.abc import Iterator

from webapp.check.dialogue import Kind, Line, Place, Step
from webapp.game import Card, Deck, Player, classic, wording
from webapp.game.classic import Hand, Move
from webapp.game.decks import Decks, card_order
from webapp.game.notation import write_cards

# With these answers, the decks give a bust on each side, 21, a draw, and a dealer on 16,
# soft 17 and hard 17. Each ERROR line comes twice in a row.
DECKS = Decks(seed=138844)
BAD_NAMES, NAME = ("Bob Brown", "Bob B"), "Bob"
HANDS = (  # The moves, and then the answers to "play again".
    (("h", "s", "hit", "h", "hit", "hit"), ("y", "n", "yes")),
    (("hit", "hit", "stand"), ("yes",)),
    (("stand",), ("yes",)),
    (("stand",), ("yes",)),
    (("stand",), ("no",)),
)
# Who gets each of the first four cards, the player or the dealer. The handout leaves that open.
ORDERS = ("PPDD", "PDPD", "DPDP", "DDPP")


def stacked(hand: int, order: str) -> list[Card]:
    """Return a hand's deck, arranged so that dealing in this order gives each side our cards."""
    cards = card_order(DECKS, hand)
    pairs = {"P": iter(cards[:2]), "D": iter(cards[2:4])}
    return [next(pairs[side]) for side in order] + list(cards[4:])


def script(strict: bool) -> list[Step]:
    """Return the whole dialogue. Unless `strict`, the dealer's turn and the result are free."""
    place = Place("before the first hand", link(1))
    steps = [Step(line, place) for line in greeting()]
    for number, (moves, (first_reply, *more_replies)) in enumerate(HANDS, start=1):
        place = Place(f"in hand {number} of {len(HANDS)}", link(number))
        steps += [Step(line, place) for line in hand_lines(number, moves, strict)]
        question = Line(Kind.QUESTION, wording.AGAIN_PROMPT, first_reply)
        steps.append(Step(question, place, follows_free_text=not strict))
        for reply in more_replies:
            steps.append(Step(Line(Kind.PRINTED, wording.AGAIN_ERROR), place))
            steps.append(Step(Line(Kind.QUESTION, wording.AGAIN_PROMPT, reply), place))
    place = Place(f"after hand {len(HANDS)}, the last", place.link)
    return [*steps, Step(Line(Kind.END), place, follows_free_text=True)]


def greeting() -> Iterator[Line]:
    yield Line(Kind.PRINTED, wording.WELCOME)
    for name in BAD_NAMES:
        yield Line(Kind.QUESTION, wording.NAME_PROMPT, name)
        yield Line(Kind.PRINTED, wording.NAME_ERROR)
    yield Line(Kind.QUESTION, wording.NAME_PROMPT, NAME)


def hand_lines(number: int, moves: tuple[str, ...], strict: bool) -> Iterator[Line]:
    player, dealer, deck = Player(NAME), Player(wording.DEALER), Deck()
    deck.deck = list(card_order(DECKS, number))
    yield from printed(classic.deal(player, dealer, deck))
    for move in moves:
        yield Line(Kind.QUESTION, wording.MOVE_PROMPT, move)
        if move == Move.HIT:
            yield from printed(classic.hit(player, deck))
        elif move != Move.STAND:
            yield Line(Kind.PRINTED, wording.MOVE_ERROR)
    if strict or player.is_bust():  # The player's bust is the only result in the handout.
        yield from printed(classic.dealer_turn(player, dealer, deck))
        yield from printed(classic.settle(player, dealer).lines)


def printed(texts: list[str]) -> list[Line]:
    return [Line(Kind.PRINTED, text) for text in texts]


def link(number: int) -> str:
    """Return the practice link that names every card of a hand, in the order of our game."""
    cards = card_order(DECKS, number)
    typed, _ = HANDS[number - 1]
    hand = Hand(NAME, cards, [Move(move) for move in typed if move in list(Move)])
    dealt = len(hand.player.get_hand()) + len(hand.dealer.get_hand())
    return f"/?cards={write_cards(cards[:dealt], ',')}"
