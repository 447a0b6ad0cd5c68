"""Upgrades from each released format of the cookie to the next."""

from collections.abc import Callable

from webapp.analysis.record import Record
from webapp.web.drill_places import Place, write_place
from webapp.web.saved import Fields, key_mark, read_mistake, write_habits


def from_format_1(contents: Fields, key: bytes) -> None:
    """Format 1 judged moves only while the coach was on, and kept no record of their cost."""
    best, moves = contents.pop("accuracy", (0, 0))
    contents["record"] = f"0 0 0 0 0 {best} {moves}"
    if isinstance(game := contents.get("classic"), dict):
        game["coached"] = bool(contents.get("coach"))


def from_format_2(contents: Fields, key: bytes) -> None:
    """Format 2 kept no habits, named no key, and led to its class unless the game was practice."""
    _, *worst = contents.get("record", "").split(",")
    contents["habits"] = write_habits(Record().noting(map(read_mistake, worst)))
    for name in ("classic", "rounds"):
        if isinstance(game := contents.get(name), dict):
            game["key"] = key_mark(key)
    game = contents.get("classic")
    is_practice = isinstance(game, dict) and (game.get("seed") is not None or game.get("top"))
    contents["home"] = "class" if "class" in contents and not is_practice else "classic"


def from_format_3(contents: Fields, key: bytes) -> None:
    """Format 3 kept no chosen hand apart, so one that it had counted still counts towards luck."""
    contents["chosen"] = "0 0 0"


def from_format_4(contents: Fields, key: bytes) -> None:
    """Format 4 kept each place in the drill as a seed and its answers, and marked their player."""
    contents.pop("player", None)
    if places := contents.get("drill"):
        contents["drill"] = " ".join(write_place(Place(*place)) for place in places)


# Each is given the cookie's contents, and the key that signed them.
UPGRADES: list[Callable[[Fields, bytes], None]] = [
    from_format_1,
    from_format_2,
    from_format_3,
    from_format_4,
]
FORMAT_VERSION = len(UPGRADES) + 1
