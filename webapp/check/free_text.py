"""Text that a handout leaves open. It may say anything that does not contradict the game."""

import re
from dataclasses import dataclass
from enum import Enum, auto

from webapp.game import Player, wording
from webapp.game.cards import FULL_DECK

ERRORS = (wording.NAME_ERROR, wording.MOVE_ERROR, wording.AGAIN_ERROR)
CARD = "|".join(card.long_name for card in FULL_DECK)
CARDS_OF_A_HAND = rf"{wording.HAND}((?:(?:{CARD})(?:, )?)+)"


class Contradiction(Enum):
    ERROR = auto()
    BUST = auto()
    OTHER_CARDS = auto()
    ANOTHER_HAND = auto()


@dataclass(frozen=True)
class FreeText:
    """`player` is the player as the text finds them. Without one, anything may be printed."""

    player: Player | None = None
    may_show_hands: bool = True

    def contradiction(self, text: str) -> Contradiction | None:
        if (player := self.player) is None:
            return None
        if any(error in text for error in ERRORS):
            return Contradiction.ERROR
        if wording.busts(player) in text and not player.is_bust():
            return Contradiction.BUST
        if wording.HAND in text and not self.may_show_hands:
            return Contradiction.ANOTHER_HAND
        held = sorted(card.long_name for card in player.get_hand())
        for shown in re.findall(re.escape(player.get_name()) + CARDS_OF_A_HAND, text):
            if sorted(re.findall(CARD, shown)) != held:
                return Contradiction.OTHER_CARDS
        return None
