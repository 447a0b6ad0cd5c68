"""Which of the teacher's controls is the one sensible press, if any is."""

from enum import StrEnum

from webapp.analysis.thumb import Rule
from webapp.classroom import rehearsal
from webapp.classroom.records import Room

DEALS = len(Rule)  # Hard hands take the rules in turn.


class Press(StrEnum):
    SIMULATE = "simulate"
    DEAL = "hard"
    REVEAL = "reveal"
    CLOSE = "close"
    END = "end"
    EXPORT = "export"


def next_press(room: Room) -> Press | None:
    """Follow the plan in a rehearsal. A real class goes by the minute, which we cannot know."""
    if room.ended:
        return Press.EXPORT
    if room.awaits_reveal:
        return Press.REVEAL
    if not room.rehearsal:
        return None
    has_dealt_all = room.deal_number >= DEALS
    if room.is_dealing:
        return Press.CLOSE if has_dealt_all else Press.DEAL
    has_played = room.moves_since if has_dealt_all else room.counts.hands or room.deal_number
    if not has_played and rehearsal.hands_left(room):
        return Press.SIMULATE
    return Press.END if has_dealt_all else Press.DEAL
