"""How the two games are kept in the session: only what is needed to rebuild them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from flask import current_app, session

from webapp.game import Card
from webapp.game.decks import Decks, new_game_id
from webapp.game.match import Last, Match
from webapp.game.notation import read_cards, read_moves, write_cards, write_moves
from webapp.game.sitting import Sitting, Tally
from webapp.web.cookie import remember

Game = TypeVar("Game")
Record = dict[str, Any]


@dataclass(frozen=True)
class Slot(Generic[Game]):
    """One game's place in the session. Every save is a step, and no new game resets the count."""

    key: str
    read: Callable[[Record], Game]
    write: Callable[[Game], Record]

    @property
    def step(self) -> int:
        try:
            return int(session[self.key]["step"])
        except (KeyError, TypeError, ValueError):
            return 0

    def load(self) -> Game | None:
        """Return the game, or None if there is none or it is unreadable."""
        try:
            return self.read(session[self.key])
        except (AttributeError, KeyError, TypeError, ValueError):
            return None

    def save(self, game: Game) -> None:
        remember(self.key, {"step": self.step + 1, **self.write(game)})


def server_secret() -> bytes:
    secret: str | bytes = current_app.config["SECRET_KEY"]
    return secret.encode() if isinstance(secret, str) else secret


def new_decks(seed: int | None, top: tuple[Card, ...] = ()) -> Decks:
    return Decks(new_game_id(), server_secret(), seed, top)


def write_decks(decks: Decks) -> Record:
    return {"id": decks.game_id, "seed": decks.seed, "top": write_cards(decks.top)}


def read_decks(record: Record) -> Decks:
    return Decks(record["id"], server_secret(), record["seed"], read_cards(record["top"]))


def write_sitting(sitting: Sitting) -> Record:
    return {
        **write_decks(sitting.decks),
        "name": sitting.name,
        "moves": write_moves(sitting.moves),
        "earlier": list(sitting.earlier),
        "paused": sitting.paused,
    }


def read_sitting(record: Record) -> Sitting:
    moves, earlier = read_moves(record["moves"]), Tally(*record["earlier"])
    return Sitting(record["name"], read_decks(record), moves, earlier, record["paused"])


def write_match(match: Match) -> Record:
    return {**write_decks(match.decks), "batches": list(match.batches), "last": match.last.value}


def read_match(record: Record) -> Match:
    return Match(read_decks(record), tuple(record["batches"]), Last(record["last"]))


CLASSIC = Slot("classic", read_sitting, write_sitting)
ROUNDS = Slot("rounds", read_match, write_match)
