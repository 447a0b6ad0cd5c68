"""How the two games are kept in the session: only what is needed to rebuild them."""

import hmac
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from flask import current_app, session

from webapp.analysis.coach import Accuracy, Verdict
from webapp.analysis.record import Habit, Record, Split
from webapp.game import Card
from webapp.game.classic import Move, OutOfTurn
from webapp.game.decks import Decks, new_game_id
from webapp.game.match import Last, Match
from webapp.game.notation import read_cards, read_moves, write_cards, write_moves
from webapp.game.sitting import Sitting, Tally

Game = TypeVar("Game")
Fields = dict[str, Any]


@dataclass(frozen=True)
class Slot(Generic[Game]):
    """One game's place in the session. A move is a step, and no new game resets the count."""

    name: str
    read: Callable[[Fields], Game]
    write: Callable[[Game], Fields]

    @property
    def step(self) -> int:
        try:
            return int(session[self.name]["step"])
        except (KeyError, TypeError, ValueError):
            return 0

    def load(self) -> Game | None:
        """Return the game, or None if there is none or it cannot be rebuilt."""
        try:
            return self.read(session[self.name])
        except (AttributeError, KeyError, TypeError, ValueError, OutOfTurn):
            return None

    def is_lost(self) -> bool:
        return self.name in session and self.load() is None

    def save(self, game: Game, steps: int = 1) -> None:
        session[self.name] = {"step": self.step + steps, **self.write(game)}


def secret_keys() -> list[bytes]:
    """Return the present key, and then the older ones that are still accepted."""
    keys = [current_app.config["SECRET_KEY"], *(current_app.config["SECRET_KEY_FALLBACKS"] or [])]
    return [key.encode() if isinstance(key, str) else key for key in keys]


def key_mark(key: bytes) -> str:
    """Name a key without giving it away. A game is dealt by the key that it began under."""
    return hmac.digest(key, b"key mark", "sha256")[:3].hex()


def new_decks(seed: int | None, top: tuple[Card, ...] = ()) -> Decks:
    return Decks(new_game_id(current_app.config["SOURCES"].token()), secret_keys()[0], seed, top)


def write_decks(decks: Decks) -> Fields:
    return {
        "id": decks.game_id,
        "key": key_mark(decks.secret),
        "seed": decks.seed,
        "top": write_cards(decks.top),
    }


def read_decks(fields: Fields) -> Decks:
    """Raise KeyError if the game's key is gone. A seeded game needs none."""
    keys = {key_mark(key): key for key in secret_keys()}
    secret = keys[fields["key"]] if fields["seed"] is None else b""
    return Decks(fields["id"], secret, fields["seed"], read_cards(fields["top"]))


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
    """Raise OutOfTurn if the moves do not fit the cards."""
    moves = read_moves(fields["moves"])
    earlier = Tally(*fields["earlier"])
    decks = read_decks(fields)
    sitting = Sitting(fields["name"], decks, moves, earlier, fields["paused"], fields["coached"])
    hand = sitting.hand  # Replaying the moves is what checks them.
    if sitting.paused and not hand.ending:
        raise OutOfTurn
    return sitting


def write_match(match: Match) -> Fields:
    return {**write_decks(match.decks), "batches": list(match.batches), "last": match.last.value}


def read_match(fields: Fields) -> Match:
    return Match(read_decks(fields), tuple(fields["batches"]), Last(fields["last"]))


def write_mistake(verdict: Verdict) -> str:
    return f"{write_cards(verdict.dealer + verdict.player)} {verdict.move}"


def read_mistake(text: str) -> Verdict:
    codes, _, move = text.rpartition(" ")
    cards = read_cards(codes)
    return Verdict(cards[2:], cards[:2], Move(move))


def write_habits(record: Record) -> str:
    return ",".join(f"{habit.cost:.6f} {write_mistake(habit.example)}" for habit in record.habits)


def read_habits(text: str) -> tuple[Habit, ...]:
    parts = (habit.partition(" ") for habit in text.split(",") if habit)
    return tuple(Habit(float(cost), read_mistake(example)) for cost, _, example in parts)


def write_split(split: Split) -> str:
    return f"{split.hands} {split.score} {round(split.mistakes, 9)}"


def read_split(hands: str, score: str, mistakes: str) -> Split:
    return Split(int(hands), int(score), float(mistakes))


def save_record(record: Record) -> None:
    """Keep the record of the hands before the present one: its figures, mistakes and habits."""
    figures = [write_split(record.split), *record.accuracy, *record.coached]
    session["record"] = ",".join([" ".join(map(str, figures)), *map(write_mistake, record.worst)])
    session["habits"] = write_habits(record)
    session["chosen"] = write_split(record.chosen)


def load_record() -> Record:
    figures, *worst = session["record"].split(",")
    *split, best, moves, coached_best, coached = figures.split()
    return Record(
        read_split(*split),
        Accuracy(int(best), int(moves)),
        Accuracy(int(coached_best), int(coached)),
        tuple(map(read_mistake, worst)),
        read_habits(session["habits"]),
        read_split(*session["chosen"].split()),
    )


CLASSIC = Slot("classic", read_sitting, write_sitting)
ROUNDS = Slot("rounds", read_match, write_match)
