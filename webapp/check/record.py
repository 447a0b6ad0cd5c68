"""The file in which the child process tells what happened, with one event of JSON on each line.

Each event is written at once, so the record is whole however the process ends.
"""

import json
from enum import StrEnum, auto
from pathlib import Path

from webapp.check.dialogue import Ending, Kind, Line, Run


class Event(StrEnum):
    PRINT = auto()
    ANSWER = auto()
    CALL = auto()


def encode(event: Event | Ending, text: str) -> bytes:
    return json.dumps([event, text]).encode() + b"\n"


def read_run(record: Path, otherwise: Ending) -> Run:
    """Put the events together as lines. If the record has no ending, it is `otherwise`."""
    lines: list[Line] = []
    ending, trace, unfinished = otherwise, "", ""
    for entry in record.read_bytes().split(b"\n")[:-1]:
        event, text = json.loads(entry)
        if event == Event.PRINT:
            *finished, unfinished = (unfinished + text).split("\n")
            lines += [Line(Kind.PRINTED, line.removesuffix("\r")) for line in finished]
        elif event == Event.ANSWER:
            lines.append(Line(Kind.QUESTION, unfinished, text))
            unfinished = ""
        elif event == Event.CALL:
            lines += [*as_printed(unfinished), Line(Kind.CALL, text)]
            unfinished = ""
        else:
            ending, trace = Ending(event), text
            break
    if ending is Ending.FINISHED:
        lines += [*as_printed(unfinished), Line(Kind.END)]
    else:
        lines.append(Line(Kind.STOP, unfinished))
    return Run(lines, ending, trace.splitlines())


def as_printed(unfinished: str) -> list[Line]:
    return [Line(Kind.PRINTED, unfinished)] if unfinished else []
