"""The three decks of the rounds check, and what our own game prints for them."""

from itertools import product

from numpy.random import RandomState

from webapp.check.dialogue import Kind, Line, Place, Step
from webapp.game import BlackJack
from webapp.game.rounds import Round

CLASS_NAMES = ("BlackJack", "Blackjack")  # The handout has both.
# These give a bust and a 21 for each side, all three verdicts, and ties that catch a comparison
# of the wrong card or in the wrong order. No round has both sides bust: the handout leaves it open.
SEEDS = (1343, 130584, 5241)
# The argument of each `play_rounds`. 12 is one too many, and the last call takes the last cards.
BATCHES = (2, 12, 3, 7, None)


def scripts() -> list[list[Step]]:
    """Return the dialogue for each reading of the handout, our own game's first."""
    return [Script(*reading).steps for reading in product((False, True), repeat=2)]


class Script:
    """A doctest of the three decks, for one answer to each of two open questions.

    No sample shows whether "Bust!" comes before "Blackjack!", or whether a refusal to play
    is followed by the score.
    """

    def __init__(self, blackjack_before_bust: bool, score_after_refusal: bool) -> None:
        self.blackjack_before_bust = blackjack_before_bust
        self.score_after_refusal = score_after_refusal
        self.place = Place("before the first game", link(SEEDS[0]))
        self.steps: list[Step] = []
        for seed in SEEDS:
            self.play_deck(seed)
        self.steps.append(Step(Line(Kind.END), self.place))

    def play_deck(self, seed: int) -> None:
        # What the file prints as it is imported, before the first call, is free.
        seeding = Line(Kind.CALL, f"np.random.seed({seed})")
        self.steps.append(Step(seeding, self.place, follows_free_text=not self.steps))
        self.move_to(seed, "before round 1")
        self.add(Kind.CALL, "game = BlackJack()")
        output: list[str] = []
        game = BlackJack(RandomState(seed), output.append)
        score = ""
        for n in BATCHES:
            self.add(Kind.CALL, f"game.play_rounds({n or ''})")
            before = len(game.rounds)
            game.play_rounds(n or 1)
            for number, played in enumerate(game.rounds[before:], start=before + 1):
                self.move_to(seed, f"in round {number}")
                self.add(Kind.PRINTED, *played.card_lines(), *self.result_lines(played))
            self.move_to(seed, f"after round {len(game.rounds)}")
            self.add(Kind.PRINTED, output[-1])  # The score, or the refusal.
            if len(game.rounds) > before:
                score = output[-1]
            elif self.score_after_refusal:
                self.add(Kind.PRINTED, score)
            output.clear()
            game.declare_winner()
            self.add(Kind.CALL, "game.declare_winner()")
            self.add(Kind.PRINTED, *output)

    def result_lines(self, played: Round) -> list[str]:
        *remarks, winner = played.result_lines()
        return [*(reversed(remarks) if self.blackjack_before_bust else remarks), winner]

    def move_to(self, seed: int, when: str) -> None:
        self.place = Place(f"{when}, with seed {seed}", link(seed))

    def add(self, kind: Kind, *texts: str) -> None:
        self.steps += [Step(Line(kind, text), self.place) for text in texts]


def link(seed: int) -> str:
    return f"/rounds?seed={seed}"
