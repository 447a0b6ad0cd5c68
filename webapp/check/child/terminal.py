"""The screen and the keyboard that a student's program gets, and the ways in which its run ends."""

import io
import os
import sys
import threading
from contextlib import suppress
from pathlib import Path
from typing import Any, NoReturn

from webapp.check import limits
from webapp.check.child.tracebacks import error_text, stack_text
from webapp.check.dialogue import Ending
from webapp.check.record import Event, encode


class Terminal:
    """Takes over `sys.stdout` and `sys.stdin`, types the answers, and keeps the record."""

    def __init__(self, record: Path, folder: Path, answers: list[str]) -> None:
        self.record = record.open("ab", buffering=0)
        self.folder = folder
        self.answers = answers
        self.typed: list[str] = []
        self.room = limits.PRINTED_BYTES
        # They are kept here too: a stream that the program drops would close the one under it.
        self.streams = (
            io.TextIOWrapper(Device(self), "utf-8", "backslashreplace", write_through=True),
            io.TextIOWrapper(Device(self), "utf-8"),
        )
        sys.stdout, sys.stdin = self.streams
        sys.__stdout__, sys.__stdin__ = self.streams  # type: ignore[misc]

    def show(self, data: bytes) -> None:
        self.record.write(encode(Event.PRINT, data[: self.room].decode(errors="replace")))
        self.room -= len(data)
        if self.room < 0:
            self.stop(Ending.TOO_MUCH_TEXT)

    def next_answer(self) -> str:
        flush()
        if len(self.typed) == len(self.answers):
            self.record.write(encode(Event.ANSWER, ""))
            self.stop(Ending.OUT_OF_ANSWERS)
        answer = self.answers[len(self.typed)]
        self.typed.append(answer)
        self.record.write(encode(Event.ANSWER, answer))
        return answer

    def announce(self, call: str) -> None:
        flush()
        self.record.write(encode(Event.CALL, call))

    def finish(self) -> NoReturn:
        flush()
        self.end(Ending.FINISHED)

    def crash(self, error: BaseException) -> NoReturn:
        flush()
        ending = Ending.BAD_SYNTAX if isinstance(error, SyntaxError) else Ending.CRASHED
        self.end(ending, error_text(error, self.folder))

    def stop(self, ending: Ending) -> NoReturn:
        """End the run, from any thread, and note the line that the program has reached."""
        frame = sys._current_frames()[threading.main_thread().ident or 0]
        self.end(ending, stack_text(frame, self.folder))

    def end(self, ending: Ending, trace: str = "") -> NoReturn:
        self.record.write(encode(ending, trace))
        os._exit(0)  # An exception would not get past a bare `except:`.


def flush() -> None:
    with suppress(AttributeError, ValueError):  # The program has dropped or closed it.
        sys.stdout.flush()


class Device(io.BufferedIOBase):
    """The terminal as a stream of bytes, so that every way to print and to ask reaches it."""

    name = "<terminal>"

    def __init__(self, terminal: Terminal) -> None:
        self.terminal = terminal

    def readable(self) -> bool:
        return True

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        if data:
            self.terminal.show(bytes(data))
        return len(data)

    def read(self, size: int | None = -1) -> bytes:
        return f"{self.terminal.next_answer()}\n".encode()

    read1 = read
