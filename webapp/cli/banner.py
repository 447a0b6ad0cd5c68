"""What the server prints when it is ready: its address, and a QR code for phones."""

import os
import sys
from importlib.metadata import version
from itertools import zip_longest

import segno

from webapp import network

HALF_BLOCK = "▄"
# White and black from the 256 fixed colours, because a terminal's theme may change the first 16.
COLOURS = (231, 16)
RESET = "\x1b[0m"


def announce(host: str, port: int, *, to_phones: bool) -> None:
    url = network.site_url(host, port)
    print(f"Blackjack is at {url} (Ctrl-C stops it), version {version('blackjack')}")
    if to_phones:
        announce_to_phones(port)
    sys.stdout.flush()


def announce_to_phones(port: int) -> None:
    urls = [network.site_url(address, port) for address in network.lan_addresses()]
    if not urls:
        print("This computer is on no network, so phones cannot reach it.")
        return
    print("Phones on the same network can open", " or ".join(urls))
    if can_draw():
        print(*qr_lines(urls[0]), sep="\n")


def qr_lines(url: str) -> list[str]:
    """Draw in colours of our own: many scanners cannot read a code with light and dark swapped."""
    rows = list(segno.make_qr(url).matrix_iter())
    pairs = zip_longest(rows[::2], rows[1::2], fillvalue=rows[0])
    return ["".join(map(two_squares, upper, lower)) + RESET for upper, lower in pairs]


def two_squares(upper: int, lower: int) -> str:
    """Paint with the background where possible: a font's blocks leave gaps between lines."""
    character = " " if upper == lower else HALF_BLOCK
    return f"\x1b[38;5;{COLOURS[lower]};48;5;{COLOURS[upper]}m{character}"


def can_draw() -> bool:
    if not sys.stdout.isatty() or os.environ.get("TERM") == "dumb":
        return False
    try:
        HALF_BLOCK.encode(sys.stdout.encoding)
    except UnicodeEncodeError:
        return False
    return allow_colours()


def allow_colours() -> bool:
    """Return whether colour codes work. The Windows console prints them as text until asked."""
    if sys.platform == "win32":
        import ctypes
        import msvcrt

        console = ctypes.c_void_p(msvcrt.get_osfhandle(sys.stdout.fileno()))
        # 7 is the usual processing and wrapping, with ENABLE_VIRTUAL_TERMINAL_PROCESSING.
        return bool(ctypes.windll.kernel32.SetConsoleMode(console, 7))
    return True
