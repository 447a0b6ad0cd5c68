"""The doctest of the rounds handout's three classes, with what our own classes print in it."""

import operator
from collections.abc import Collection, Iterator
from itertools import pairwise, product
from typing import NamedTuple

from numpy.random import RandomState

from webapp.check.dialogue import Kind, Line, Place, Step
from webapp.check.free_text import FreeText
from webapp.game import BlackJack, Card, Deck
from webapp.game.cards import FULL_DECK, RANK_BY_LETTER, RANK_NAMES, RANKS, SUITS
from webapp.game.rounds import Round

# The handout writes each name in two ways. Its doctests, and ours, use the first.
CLASSES = {
    "Card": ("card", "Card"),
    "Deck": ("deck", "Deck"),
    "BlackJack": ("BlackJack", "Blackjack"),
}
# No sample makes an ace or a face card, so a class may take each as a number, a letter or a word.
FORMS: list[dict[int, int | str]] = [
    {rank: rank for rank in RANK_NAMES},
    {rank: letter for letter, rank in RANK_BY_LETTER.items()},
    dict(RANK_NAMES),
]
SPELLINGS = {f"{ace[1]} {faces[11]}": faces | {1: ace[1]} for ace, faces in product(FORMS, FORMS)}
COMPARISONS = {
    "<": operator.lt,
    ">": operator.gt,
    "==": operator.eq,
    "!=": operator.ne,
    "<=": operator.le,
    ">=": operator.ge,
}
IMPORTING = Place("as it is imported")

# No round of these decks has both sides bust: the handout leaves that open.
SEEDS = (
    *(1343, 130584, 5241),  # Busts, 21s, and ties that catch every plausible misreading.
    *(137, 3726),  # A tie at 21 that the player wins, and one that the dealer wins.
    *(
        806,
        4422,
        4761,
        52,
        193,
        496,
        925,
    ),  # Totals that are one apart, and 20 or 21 against a bust.
)
# The arguments of `play_rounds`, for each deck in turn. Each list asks for one round too many.
BATCHES = ((2, 12, 3, 7, None), (None, 1, 1, 1, 9, None), (13, 1), (6, 8, 4, 2, 2, 1))


class Reading(NamedTuple):
    """An answer to each question that no sample of the handout settles."""

    blackjack_before_dealers_bust: bool = False
    blackjack_before_players_bust: bool = False
    score_after_refusal: bool = False


def scripts(classes: Collection[str], spelling: str) -> list[list[Step]]:
    """Return the dialogue for each reading of the handout, our own game's first."""
    readings = product((False, True), repeat=len(Reading._fields))
    return [Script(classes, spelling, Reading(*answers)).steps for answers in readings]


class Script:
    def __init__(self, classes: Collection[str], spelling: str, reading: Reading) -> None:
        self.spelling, self.reading = SPELLINGS[spelling], reading
        self.place = IMPORTING
        self.steps: list[Step] = []
        if "Card" in classes:
            self.try_card()
        if "Deck" in classes:
            self.try_deck()
        if "BlackJack" in classes:
            for number, seed in enumerate(SEEDS):
                self.try_game(seed, BATCHES[number % len(BATCHES)])
        self.steps.append(Step(Line(Kind.END), self.place))

    def call(self, statement: str, place: Place | None = None) -> None:
        """Run a statement, which takes the check to `place`.

        A line that comes in its stead is left from the call before, so it has that call's place.
        """
        on_import = None if self.steps else FreeText()
        self.steps.append(Step(Line(Kind.CALL, statement), self.place, on_import))
        self.place = place or self.place

    def show(self, expression: str, value: object, place: Place | None = None) -> None:
        """With `print`, a method that prints its result in place of returning it shows a None."""
        self.call(f"print({expression})", place)
        self.expect(str(value))

    def expect(self, *texts: str) -> None:
        self.steps += [Step(Line(Kind.PRINTED, text), self.place) for text in texts]

    def try_card(self) -> None:
        printing, comparing = Place("in Card, when printing"), Place("in Card, when comparing")
        for card in (Card(4, "Clubs"), *FULL_DECK):
            self.show(self.made(card), card, printing)
        for pair in telling_pairs():
            for (one, other), sign in product((pair, pair[::-1]), COMPARISONS):
                comparison = f"{self.made(one)} {sign} {self.made(other)}"
                self.show(comparison, COMPARISONS[sign](one, other), comparing)

    def made(self, card: Card) -> str:
        rank = self.spelling.get(card.rank, card.rank)
        return f"card({rank!r}, {card.suit!r})".replace("'", '"')

    def try_deck(self) -> None:
        # Seeds, and what is dealt before each shuffle. The first two are the handout's samples.
        for seed, deals in (5, [()]), (5, [(5,)]), (1, [(3, 4), (1,), (50, 2)]), (2, [(2, 1)]):
            rng = RandomState()
            deck = Deck(rng)
            self.call("cards = deck()", Place("in Deck, when it is new"))
            self.look_at(deck)
            for counts in deals:
                self.deal(deck, counts)
                rng.seed(seed)
                deck.shuffle()
                self.call(f"np.random.seed({seed})", Place("in Deck, after shuffle"))
                self.call("cards.shuffle()")
                self.look_at(deck)
            self.deal(deck, (6,))  # The next deck must not inherit these.

    def deal(self, deck: Deck, counts: tuple[int, ...]) -> None:
        for n in counts:
            place = Place("in Deck, after deal_cards")
            self.show(f"cards.deal_cards({n})", deck.deal_cards(n), place)
            self.look_at(deck)

    def look_at(self, deck: Deck) -> None:
        self.show("len(cards.deck)", deck.size())
        self.show("cards.deck", deck.deck)
        self.show("cards.dealt_cards", deck.dealt_cards)

    def try_game(self, seed: int, batches: tuple[int | None, ...]) -> None:
        def place(when: str, number: int) -> Place:
            if not number:
                return Place(f"before round 1, with seed {seed}")
            return Place(f"{when} round {number}, with seed {seed}", f"/rounds?seed={seed}")

        output: list[str] = []
        game = BlackJack(RandomState(seed), output.append)
        self.call(f"np.random.seed({seed})", place("after", 0))
        self.call("game = BlackJack()")
        for n in batches:  # The first is never refused.
            self.call(f"game.play_rounds({n or ''})")
            before = len(game.rounds)
            game.play_rounds(n or 1)
            for number, played in enumerate(game.rounds[before:], start=before + 1):
                self.place = place("in", number)
                self.expect(*played.card_lines(), *self.result_lines(played))
            self.place = place("after", len(game.rounds))
            self.expect(output[-1])  # The score, or the refusal.
            if len(game.rounds) > before:
                score = output[-1]
            elif self.reading.score_after_refusal:
                self.expect(score)
            output.clear()
            game.declare_winner()
            self.call("game.declare_winner()")
            self.expect(*output)

    def result_lines(self, played: Round) -> list[str]:
        *remarks, winner = played.result_lines()
        if played.dealer.bust and self.reading.blackjack_before_dealers_bust:
            remarks.reverse()
        if played.player.bust and self.reading.blackjack_before_players_bust:
            remarks.reverse()
        return [*remarks, winner]


def telling_pairs() -> Iterator[tuple[Card, Card]]:
    yield Card(4, "Clubs"), Card(3, "Hearts")  # The handout's sample.
    for rank, suit in zip((7, 1, 10, 13), SUITS, strict=True):
        yield Card(rank, suit), Card(rank, suit)
    for lower, higher in pairwise(SUITS):
        yield Card(13, lower), Card(1, higher)
        yield Card(8, lower), Card(8, higher)
        yield Card(2, lower), Card(9, higher)
    for low, high in (*pairwise(RANKS), (1, 13), (2, 10)):
        yield Card(low, "Hearts"), Card(high, "Hearts")
