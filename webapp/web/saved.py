"""How the two games are kept in the session: only what is needed to rebuild them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from flask import current_app, session

from webapp.analysis.coach import Accuracy, judge
from webapp.analysis.record import Record, Split
from webapp.game import Card
from webapp.game.classic import Move
from webapp.game.decks import Decks, new_game_id
from webapp.game.match import Last, Match
from webapp.game.notation import read_cards, read_moves, write_cards, write_moves
from webapp.game.sitting import Sitting, Tally
from webapp.web import notices
from webapp.web.forms import require_step
from webapp.web.site import sources

Game = TypeVar("Game")
Fields = dict[str, Any]


@dataclass(frozen=True)
class Slot(Generic[Game]):
    """One game's place in the session. A move is a step, and no new game resets the count."""

    key: str
    read: Callable[[Fields], Game]
    write: Callable[[Game], Fields]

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

    def require_step(self) -> None:
        require_step(self.step, notices.MOVED_ON if self.step else notices.LOST)

    def save(self, game: Game, steps: int = 1) -> None:
        session[self.key] = {"step": self.step + steps, **self.write(game)}


def server_secret() -> bytes:
    secret: str | bytes = current_app.config["SECRET_KEY"]
    return secret.encode() if isinstance(secret, str) else secret


def new_decks(seed: int | None, top: tuple[Card, ...] = ()) -> Decks:
    return Decks(new_game_id(sources().token()), server_secret(), seed, top)


def write_decks(decks: Decks) -> Fields:
    return {"id": decks.game_id, "seed": decks.seed, "top": write_cards(decks.top)}


def read_decks(fields: Fields) -> Decks:
    return Decks(fields["id"], server_secret(), fields["seed"], read_cards(fields["top"]))


def write_sitting(sitting: Sitting) -> Fields:
    return {
        **write_decks(sitting.decks),
        "name": sitting.name,
        "moves": write_moves(sitting.moves),
        "earlier": list(sitting.earlier),
        "paused": sitting.paused,
        "coached": sitting.coached,
    }


def read_sitting(fields: Fields) -> Sitting:
    moves, earlier = read_moves(fields["moves"]), Tally(*fields["earlier"])
    decks = read_decks(fields)
    return Sitting(fields["name"], decks, moves, earlier, fields["paused"], fields["coached"])


def write_match(match: Match) -> Fields:
    return {**write_decks(match.decks), "batches": list(match.batches), "last": match.last.value}


def read_match(fields: Fields) -> Match:
    return Match(read_decks(fields), tuple(fields["batches"]), Last(fields["last"]))


def save_record(record: Record) -> None:
    """Keep the record of the hands before the present one: its figures, then its mistakes."""
    hands, score, mistakes = record.split
    figures = [hands, score, round(mistakes, 9), *record.accuracy, *record.coached]
    worst = [f"{write_cards(v.dealer + v.player)} {v.move}" for v in record.worst]
    session["record"] = ",".join([" ".join(map(str, figures)), *worst])


def load_record() -> Record:
    figures, *worst = session["record"].split(",")
    hands, score, mistakes, best, moves, coached_best, coached = figures.split()
    made = [mistake.rpartition(" ") for mistake in worst]
    positions = [(read_cards(cards), Move(move)) for cards, _, move in made]
    return Record(
        Split(int(hands), int(score), float(mistakes)),
        Accuracy(int(best), int(moves)),
        Accuracy(int(coached_best), int(coached)),
        tuple(judge(cards[2:], cards[:2], move) for cards, move in positions),
    )


CLASSIC = Slot("classic", read_sitting, write_sitting)
ROUNDS = Slot("rounds", read_match, write_match)
