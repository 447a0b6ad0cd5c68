"""How far a class has come in the lesson's plan."""

from enum import StrEnum

from webapp.analysis.thumb import Rule
from webapp.classroom import rehearsal
from webapp.classroom.records import Room

DEALS = len(Rule)  # Hard hands take the rules in turn.


class Step(StrEnum):
    BOARD = "board"
    SIMULATE = "simulate"
    DEAL = "deal"
    REVEAL = "reveal"
    CLOSE = "close"
    END = "end"
    EXPORT = "export"


def next_step(room: Room, students: int) -> Step:
    """Name the one control that is bright."""
    if room.ended:
        return Step.EXPORT
    if room.awaits_reveal:
        return Step.REVEAL
    has_dealt_all = room.deal_number >= DEALS
    if room.is_dealing:
        return Step.CLOSE if has_dealt_all else Step.DEAL
    has_played = room.moves_since if has_dealt_all else room.counts.hands or room.deal_number
    if room.rehearsal and not has_played and rehearsal.hands_left(room):
        return Step.SIMULATE
    if has_dealt_all:
        return Step.END
    return Step.DEAL if students else Step.BOARD
