"""What the server prints when it is ready: its address, and a QR code for phones."""

import io
import os
import sys
from importlib.metadata import version

import segno

from webapp import network

BLOCKS = "▀▄█"  # What segno draws with.
# From the 256 fixed colours, because a terminal's theme may change the first 16.
WHITE_ON_BLACK = "\x1b[38;5;231;48;5;16m"
RESET = "\x1b[0m"


def announce(host: str, port: int, *, to_phones: bool, footer: str) -> None:
    """Print the site's address and version, with `to_phones` its QR code, and then any `footer`."""
    url = network.site_url(host, port)
    print(f"Blackjack is at {url} (Ctrl-C stops it), version {version('blackjack')}")
    if to_phones:
        announce_to_phones(port)
    if footer:
        print(footer)
    sys.stdout.flush()


def announce_to_phones(port: int) -> None:
    """Print this computer's network addresses, and a QR code of the likeliest."""
    urls = [network.site_url(address, port) for address in network.lan_addresses()]
    if not urls:
        print("This computer is on no network, so phones cannot reach it.")
        return
    print("Phones on the same network can open", " or ".join(urls))
    if can_draw_qr_code():
        print(*qr_lines(urls[0]), sep="\n")


def qr_lines(url: str) -> list[str]:
    """Return a QR code as lines for a terminal.

    segno draws the light squares in the text's colour, so the colours are set here: on a light
    theme the code would be a negative, which many scanners cannot read.
    """
    drawing = io.StringIO()
    segno.make_qr(url).terminal(drawing, compact=True)
    return [WHITE_ON_BLACK + line + RESET for line in drawing.getvalue().splitlines()]


def can_draw_qr_code() -> bool:
    """Tell whether the output is a terminal that shows block characters and colours."""
    if not sys.stdout.isatty() or os.environ.get("TERM") == "dumb":
        return False
    try:
        BLOCKS.encode(sys.stdout.encoding)
    except UnicodeEncodeError:
        return False
    return enable_colours()


def enable_colours() -> bool:
    """Switch colour codes on, and tell whether they work. Only Windows starts with them off."""
    if sys.platform == "win32":
        import ctypes
        import msvcrt

        console = ctypes.c_void_p(msvcrt.get_osfhandle(sys.stdout.fileno()))
        # 7 is the usual processing and wrapping, with ENABLE_VIRTUAL_TERMINAL_PROCESSING.
        return bool(ctypes.windll.kernel32.SetConsoleMode(console, 7))
    return True
