"""Reading what people type. Each parser returns a clean value or raises `InputError`."""

import re
import unicodedata
from decimal import Decimal

from webapp.game import wording
from webapp.game.classic import Move
from webapp.game.decks import SEEDS

MAX_NAME_LENGTH = 32
MAX_QUOTED_LENGTH = 24
UNREADABLE = "\N{REPLACEMENT CHARACTER}"

WHOLE_NUMBER = re.compile(r"\+?(\d+|\d{1,3}([,_'\s]\d{3})+)")

# White space, and the characters that only look like it.
BLANK = re.compile(r"[\s\u115f\u1160\u180e\u200b\u2800\u3164\ufeff\uffa0]")
# The unseen hints about direction that come along with pasted Arabic or Hebrew. U+202E is not
# among them: it shows the letters after it backwards, so without it they would read otherwise.
DIRECTION_MARK = re.compile(r"[\u061c\u200e\u200f\u202a-\u202d\u2066-\u2069]")
# The wide forms of ASCII that Chinese, Japanese and Korean keyboards type.
NARROWED = {ord(char) + 0xFEE0: char for char in map(chr, range(ord("!"), ord("~") + 1))}
# The invisible characters that Persian, Indic scripts, emoji and flags are spelled with.
JOINER = re.compile(r"[\u200c\u200d\U000e0020-\U000e007f]")


class InputError(ValueError):
    """Input that cannot be used. The message is for the person who typed it."""


def clean(text: str) -> str:
    """The first step of every parser: drop direction marks and outer spaces, and unify the rest."""
    return unicodedata.normalize("NFC", BLANK.sub(" ", DIRECTION_MARK.sub("", text))).strip()


def plain(text: str) -> str:
    """Clean a word, number, card or code. Unlike a name, it means the same in wide letters."""
    return clean(text).translate(NARROWED)


def is_control(char: str) -> bool:
    """Tell whether a character is an instruction, or no character at all, rather than text."""
    noncharacter = "\ufdd0" <= char <= "\ufdef" or ord(char) & 0xFFFE == 0xFFFE
    control = unicodedata.category(char) in ("Cc", "Cf", "Cs") and not JOINER.match(char)
    return control or noncharacter or char == UNREADABLE


def printable(text: str) -> str:
    """Return typed text as it can be shown again. Sent back so, it is refused as it was before."""
    shown = DIRECTION_MARK.sub("", text)
    return "".join(UNREADABLE if is_control(char) else char for char in shown)


def quoted(text: str) -> str:
    """Quote typed text for a message, cut short if it is long."""
    text = text.strip()
    ellipsis = "…" if len(text) > MAX_QUOTED_LENGTH else ""
    return f"“{printable(text[:MAX_QUOTED_LENGTH])}{ellipsis}”"


def parse_name(text: str) -> str:
    name = clean(text)
    if not text.strip() or " " in name:
        raise InputError(wording.NAME_ERROR)
    if len(name) > MAX_NAME_LENGTH:
        raise InputError(f"ERROR Must be at most {MAX_NAME_LENGTH} characters")
    if all(unicodedata.category(char) in ("Cf", "Mn", "Me") for char in name):
        raise InputError("ERROR Must have a visible character")
    if any(map(is_control, name)):
        raise InputError("ERROR Must not contain control characters")
    return name


def parse_move(text: str) -> Move:
    try:
        return Move(plain(text).lower())
    except ValueError:
        raise InputError(wording.MOVE_ERROR) from None


def parse_again(text: str) -> bool:
    answer = plain(text).lower()
    if answer not in ("yes", "no"):
        raise InputError(wording.AGAIN_ERROR)
    return answer == "yes"


def parse_number(text: str, what: str, least: int, most: int | None = None) -> int | None:
    """Read a whole number, with or without thousands separators. Blank is None."""
    if not (digits := plain(text)):
        return None
    if WHOLE_NUMBER.fullmatch(digits):
        # int() alone raises on very long digit strings.
        number = int(Decimal(re.sub(r"\D", "", digits)))
        if number >= least and (most is None or number <= most):
            return number
    bounds = f"of {least} or more" if most is None else f"from {least} to {most:,}"
    raise InputError(f"{what} must be a whole number {bounds}, not {quoted(text)}.")


def parse_seed(text: str) -> int | None:
    return parse_number(text, "The seed", 0, SEEDS - 1)


def parse_rounds(text: str) -> int:
    return parse_number(text, "The number of rounds", 1) or 1
