"""Reading cards as people type them: "10S 6H", "10 6", "Ts6h" or "10 of Spades, 6 of Hearts"."""

import re
import unicodedata
from collections.abc import Sequence

from webapp.game.cards import FULL_DECK, SUITS, Card
from webapp.game.typed import BLANK, InputError, quoted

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
IN_WORD = r"[^ ,;\u3001+/&\[\]-]"
# One word, with the suit that follows it after a space or an "of".
PHRASE = re.compile(rf"{IN_WORD}+(?: +of +{IN_WORD}+| +(?:{SUIT})(?!{IN_WORD}))?", re.IGNORECASE)
SPELLED_OUT = re.compile(rf"({RANK})(?: +(?:of +)?({SUIT}))?")
SHORT_CARD = re.compile(rf"({SHORT_RANK})({SUIT})?")


def parse_cards(text: str) -> tuple[Card, ...]:
    """Read different cards from one deck. A bare rank gets a suit that is still free."""
    return with_suits(typed_cards(text))


def typed_cards(text: str) -> list[TypedCard]:
    plain = SELECTOR.sub("", BLANK.sub(" ", unicodedata.normalize("NFKC", text)))
    return [
        Card(RANK_BY_NAME[rank], SUIT_BY_NAME[suit]) if suit else RANK_BY_NAME[rank]
        for phrase in PHRASE.findall(plain)
        if phrase.lower() != "and"
        for rank, suit in ranks_and_suits(phrase)
    ]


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
        raise InputError(
            f"{quoted(phrase)} can be read in more than one way. "
            "Write each card on its own, with spaces between them."
        )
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


def with_suits(cards: Sequence[TypedCard]) -> tuple[Card, ...]:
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
    """Each place tries another suit first, so that a hand looks dealt: 10S 6H KD 7C."""
    for step in range(len(SUITS)):
        card = Card(rank, SUITS[-1 - (place + step) % len(SUITS)])
        if card not in taken:
            return card
    raise InputError(f"That needs a fifth {card.get_rank()}, and the deck has only four.")
