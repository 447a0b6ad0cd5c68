"""This browser's places in the drill, kept in the session: one for each of its latest sets."""

from typing import NamedTuple

from flask import session

from webapp.analysis.hard_hands import HANDS_A_SET
from webapp.game.classic import Move
from webapp.outdated import Outdated

SETS_KEPT = 20


class Place(NamedTuple):
    """A set of hands, with a letter for each answer so far."""

    seed: int
    answers: str = ""
    attempt: int = 1
    shows_verdict: bool = False

    @property
    def is_finished(self) -> bool:
        return len(self.answers) == HANDS_A_SET and not self.shows_verdict

    @property
    def number(self) -> int:
        """The number of the hand on the table."""
        return len(self.answers) + (not self.shows_verdict)

    @property
    def step(self) -> str:
        return f"{self.attempt}.{self.number}.{len(self.answers)}"

    def after_answer(self, move: Move) -> "Place":
        if self.shows_verdict or self.is_finished:
            raise Outdated
        return self._replace(answers=self.answers + move[0], shows_verdict=True)

    def after_verdict(self) -> "Place":
        return self._replace(shows_verdict=False)

    def restarted(self) -> "Place":
        return Place(self.seed, attempt=self.attempt + 1)


def write_place(place: Place) -> str:
    return f"{place.seed}:{place.answers}:{place.attempt}:{place.shows_verdict:d}"


def read_place(text: str) -> Place:
    seed, answers, attempt, shows_verdict = text.split(":")
    return Place(int(seed), answers, int(attempt), shows_verdict == "1")


def load() -> list[Place]:
    """Return the places, the latest first."""
    return [read_place(text) for text in session.get("drill", "").split()]


def find(seed: int) -> Place:
    return next((place for place in load() if place.seed == seed), Place(seed))


def save(place: Place) -> None:
    places = [place, *(each for each in load() if each.seed != place.seed)]
    session["drill"] = " ".join(map(write_place, places[:SETS_KEPT]))


def to_resume(shown: Place) -> Place | None:
    """Return the latest other set that is unfinished."""
    return next((each for each in load() if each.seed != shown.seed and not each.is_finished), None)
