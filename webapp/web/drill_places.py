"""The player's places in the drill, kept in the session: today's set, and the last other one."""

import zlib
from typing import Any, NamedTuple

from flask import session

from webapp.analysis.hard_hands import HANDS_A_SET


class Place(NamedTuple):
    """A set of hands, and a letter for each answer so far."""

    seed: int
    answers: str = ""

    @property
    def is_finished(self) -> bool:
        return len(self.answers) == HANDS_A_SET

    @property
    def query(self) -> dict[str, Any]:
        return {"seed": self.seed, "answers": self.answers or None}


def load() -> list[Place]:
    """Return the places, the latest first."""
    return [Place(*saved) for saved in session.get("drill", [])]


def find(seed: int) -> Place | None:
    return next((place for place in load() if place.seed == seed), None)


def save(place: Place, todays_seed: int) -> None:
    places = [place, *(each for each in load() if each.seed != place.seed)]
    others = [each for each in places if each.seed != todays_seed]
    session["drill"] = [list(each) for each in places if each not in others[1:]]


def to_resume(shown: Place) -> Place | None:
    """Return their place in this set if they are not at it, or else their other unfinished one."""
    if (own := find(shown.seed)) not in (None, shown):
        return own
    return next((each for each in load() if each.seed != shown.seed and not each.is_finished), None)


def note_player(name: str) -> None:
    """Note who has started a game. The last player's places are not another's."""
    if session.get("player") not in (None, player_mark(name)):
        session.pop("drill", None)
    session["player"] = player_mark(name)


def player_mark(name: str) -> int:
    """Tell names apart without keeping one: a class's names belong in its database alone."""
    return zlib.crc32(name.casefold().encode()) % 2**16
