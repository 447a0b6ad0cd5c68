"""The copy of its folder that a program runs in."""

from collections.abc import Iterator
from contextlib import suppress
from heapq import heappop, heappush
from importlib.util import decode_source
from itertools import islice
from pathlib import Path

from webapp.check import limits
from webapp.check.dialogue import CannotTry

# Contents by their paths within the folder. None stands for a subfolder, which precedes its files.
Files = dict[Path, bytes | None]


def files_for(program: Path) -> Files:
    """Read the program and the small files beside it."""
    code = read_program(program)
    files: Files = {Path(program.name): code}
    beside = likeliest_first(program.parent, decode_source(code))
    room = limits.COPIED_BYTES
    for path in islice(beside, limits.COPIED_FILES):
        name = path.relative_to(program.parent)
        with suppress(OSError):  # What we cannot read, the program cannot read either.
            if path.is_dir():
                files[name] = None
            elif path.is_file() and path.stat().st_size <= min(limits.BYTES_A_FILE, room):
                files[name] = content = path.read_bytes()
                room -= len(content)
    return files


def read_program(program: Path) -> bytes:
    """Return the file's bytes, if they are text that Python itself would read."""
    try:
        if not program.is_file():
            raise CannotTry(f"There is no file {program.absolute()}")
        code = program.read_bytes()
        decode_source(code)
    except OSError as error:
        raise CannotTry(f"{program} cannot be read: {error.strerror}.") from None
    except (SyntaxError, UnicodeError, LookupError):
        raise CannotTry(
            f"Python cannot read {program.name}, because it is not saved as UTF-8 text.\n"
            "In Notepad, choose Save As, and set Encoding to UTF-8."
        ) from None
    return code


def likeliest_first(top: Path, source: str) -> Iterator[Path]:
    """List what is in a folder and in its subfolders, without entering hidden ones.

    The names that occur in the program's source come first, then Python files, then the nearest.
    """
    waiting: list[tuple[bool, bool, int, str]] = []

    def look_into(place: Path) -> None:
        with suppress(OSError):  # It is a file, or we may not look into it.
            for path in place.iterdir():
                rank = (path.stem not in source, path.suffix != ".py", len(path.parts))
                heappush(waiting, (*rank, str(path)))

    look_into(top)
    while waiting:
        path = Path(heappop(waiting)[-1])
        yield path
        if not path.name.startswith("."):
            look_into(path)


def write(files: Files, copy: Path) -> None:
    copy.mkdir()
    for path, content in files.items():
        if content is None:
            (copy / path).mkdir()
        else:
            (copy / path).write_bytes(content)
