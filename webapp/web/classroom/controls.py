"""The buttons that lead through a lesson: which can be used, which is bright, which asks twice."""

from enum import StrEnum
from typing import NamedTuple

from flask import url_for

from webapp.analysis.thumb import Rule
from webapp.classroom import rehearsal
from webapp.classroom.models import Room
from webapp.classroom.votes import Question

DEALS = len(Rule)  # Hard hands take the rules in turn.


class Press(StrEnum):
    SIMULATE = "simulate"
    DEAL = "hard"
    REVEAL = "reveal"
    CLOSE = "close"
    END = "end"
    EXPORT = "export"


class Control(NamedTuple):
    id: str
    label: str
    action: str
    is_usable: bool
    is_bright: bool
    doubt: str  # Why it asks for a second look. It is blank if it does not.


def controls(room: Room, question: Question | None) -> dict[str, Control]:
    """Return the controls of the board and the teacher's page, by the name of their press."""
    bright = next_press(room)
    is_out = room.awaits_reveal
    advance = "class.teacher.advance"
    forms = {
        Press.DEAL: ("Deal a hard hand", url_for("class.teacher.deal_hard"), not is_out),
        Press.REVEAL: ("Reveal", url_for(advance, stage="revealed"), is_out),
        Press.CLOSE: ("Back to free play", url_for(advance, stage="closed"), room.is_dealing),
        Press.END: ("End the class", url_for("class.teacher.end"), not room.ended),
    }
    asked = doubts(room, question) if question else {}
    return {
        press: Control(f"{press}-form", *form, press is bright, asked.get(press, ""))
        for press, form in forms.items()
    }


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


def doubts(room: Room, question: Question) -> dict[Press, str]:
    found = {} if question.answers else {Press.REVEAL: "Nobody has answered yet."}
    if room.awaits_reveal:
        found[Press.CLOSE] = "This hand is not revealed, and cannot be afterwards."
        found[Press.END] = "The shared hand is not revealed. Ending the class closes it."
    elif question.finished < question.answers:
        found[Press.END] = "Not everyone has finished the shared hand. Ending the class closes it."
    return found
