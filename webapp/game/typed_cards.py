"""Reading cards as people type them: "10S 6H", "10 6", "Ts6h" or "10 of Spades, 6 of Hearts"."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import pairwise

from webapp.game.cards import FULL_DECK, SUITS, Card
from webapp.game.typed import InputError, plain, quoted

# A card, or only its rank if no suit was typed.
TypedCard = Card | int

RANK_WORDS = "ace two three four five six seven eight nine ten jack queen king"
SHORT_RANKS = {card.short_rank.lower(): card.rank for card in FULL_DECK} | {"t": 10}
RANK_BY_NAME = SHORT_RANKS | {word: rank for rank, word in enumerate(RANK_WORDS.split(), start=1)}
SUIT_BY_NAME = {
    name.lower(): suit
    for suit, symbols in zip(SUITS, ("♣♧", "♦♢", "♥♡❤", "♠♤"), strict=True)
    for name in (suit, suit.removesuffix("s"), suit[0], *symbols)
}
SHORT_RANK = "|".join(SHORT_RANKS)
RANK = "|".join(RANK_BY_NAME)
SUIT = "|".join(SUIT_BY_NAME)

# Phone keyboards follow a suit symbol with a selector that says whether it is an emoji.
SELECTOR = re.compile("[\ufe0e\ufe0f]")
# A full stop ends a sentence. Within a word, as in "10.6", it is left to be refused.
FULL_STOP = re.compile(r"\.(?!\w)|\u3002")
SEPARATORS = r",;\u3001+/&()\[\]{}-"
IN_WORD = f"[^ {SEPARATORS}]"
# One word, with the suit that follows it after a space or an "of".
PHRASE = re.compile(rf"{IN_WORD}+(?: +of +{IN_WORD}+| +(?:{SUIT})(?!{IN_WORD}))?", re.IGNORECASE)
SPELLED_OUT = re.compile(rf"({RANK})(?: +(?:of +)?({SUIT}))?")
SHORT_CARD = re.compile(rf"({SHORT_RANK})({SUIT})?")

SPELLED_RANK = "|".join(RANK_WORDS.split())
NUMBER_WORDS = "|".join(RANK_WORDS.split()[1:10])
BETWEEN_GROUPS = re.compile(rf"[{SEPARATORS}]|\band\b")
# "two 8s", "2 kings", "a pair". With a digit, "2 8s" is a 2 and the 8 of Spades.
COUNT = re.compile(
    rf"\b(?:(?:one|{NUMBER_WORDS}) +(?:{SHORT_RANK}) ?['\u2019]?s"
    rf"|(?:\w+ +)?(?:{SPELLED_RANK})e?s|pair)\b"
)
ONE_BY_ONE = "Write each card on its own, with only spaces between them"


def parse_cards(text: str) -> tuple[Card, ...]:
    """Read different cards from one deck. A bare rank gets a suit that is still free."""
    return fill_in_suits(typed_cards(text))


def typed_cards(text: str) -> list[TypedCard]:
    """Read cards as they were typed: a bare rank stays one, and a card may be repeated."""
    listed = FULL_STOP.sub(",", SELECTOR.sub("", plain(text)))
    refuse_speech(listed.lower())
    return [
        Card(RANK_BY_NAME[rank], SUIT_BY_NAME[suit]) if suit else RANK_BY_NAME[rank]
        for phrase in PHRASE.findall(listed)
        if phrase.lower() != "and"
        for rank, suit in ranks_and_suits(phrase)
    ]


def refuse_speech(text: str) -> None:
    """Refuse a count, or an "a" that may be an article: either would be misread as a card."""
    if count := COUNT.search(text):
        raise InputError(f"{quoted(count[0])} is a count, not a card. {ONE_BY_ONE}: 8 8.")
    groups = [words for part in BETWEEN_GROUPS.split(text) if (words := PHRASE.findall(part))]
    # In "A 10, K 7" it is plain that a space parts two cards. In "a 10, a 6" it is not.
    has_a_run = any(words[1:] and words[0] != "a" for words in groups)
    is_a_list = len(groups) == 1 or (has_a_run and "and" not in text.split())
    for words in groups:
        for word, following in pairwise(words):
            is_spelled = re.match(rf"{SPELLED_RANK}|\w+ +of ", following)
            if word in ("a", "an") and (word == "an" or is_spelled or not is_a_list):
                raise InputError(
                    f"In {quoted(f'{word} {following}')}, “{word}” may mean one card or an Ace. "
                    f"{ONE_BY_ONE}: 10 6, or A 10 6."
                )


def ranks_and_suits(phrase: str) -> list[tuple[str, str]]:
    """Split a phrase into its cards. A missing suit is blank."""
    text = phrase.lower()
    if spelled := SPELLED_OUT.fullmatch(text):
        return [(spelled[1], spelled[2] or "")]
    found = SHORT_CARD.findall(text)
    # Digits never run together: "22" may be a total as well as two cards.
    if "".join(map("".join, found)) != text or re.search(r"[02-9]\d", text):
        raise InputError(f"{quoted(phrase)} is not a card. {advice(phrase)}")
    # In "AKs" the suit may belong to both cards, and "jacks" is not J, AC and KS.
    has_suit = [bool(suit) for _, suit in found]
    if has_suit != sorted(has_suit, reverse=True):
        raise InputError(f"{quoted(phrase)} can be read in more than one way. {ONE_BY_ONE}.")
    return found


def advice(phrase: str) -> str:
    """Say why a phrase is no card, and what to type instead."""
    for char in phrase:
        script = unicodedata.name(char, "").partition(" ")[0].title()
        if char.isalpha() and script not in ("Latin", ""):
            return f"It has the {script} letter “{char}”. Type it again with English letters."
    if phrase == "1":
        return "Write A for an Ace."
    if phrase.isascii() and phrase.isdigit():
        return "Write each card, not the total, with spaces between them: 10 6, or A 7."
    return (
        "Write a rank (A, 2 to 10, J, Q or K) and then, if you like, "
        "a suit (C, D, H or S): 10 or 10S."
    )


def fill_in_suits(cards: Sequence[TypedCard]) -> tuple[Card, ...]:
    """Give each bare rank a suit that none of the cards uses. Refuse what one deck cannot hold."""
    taken: set[Card] = set()
    for named in (card for card in cards if isinstance(card, Card)):
        if named in taken:
            raise InputError(f"{named.code} is repeated: the deck has only one {named.long_name}.")
        taken.add(named)
    filled = []
    for place, card in enumerate(cards):
        if not isinstance(card, Card):
            card = free_card(card, place, taken)
            taken.add(card)
        filled.append(card)
    return tuple(filled)


def free_card(rank: int, place: int, taken: set[Card]) -> Card:
    """Find a free card of a rank. Each place prefers another suit, as in 10S 6H KD 7C."""
    for step in range(len(SUITS)):
        card = Card(rank, SUITS[-1 - (place + step) % len(SUITS)])
        if card not in taken:
            return card
    raise InputError(f"That needs a fifth {card.get_rank()}, and the deck has only four.")
