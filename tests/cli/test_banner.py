"""What the server prints for phones."""

import io
import re
import subprocess
import sys

import pytest

from support import posix_only, program
from webapp import network
from webapp.cli.banner import announce_to_phones

BLACK, WHITE = 0, 255


@pytest.fixture
def printed(monkeypatch):
    monkeypatch.setattr(network, "lan_addresses", lambda: ["192.0.2.7", "198.51.100.1"])

    def lines(encoding="utf-8", terminal=True, term="xterm"):
        stream = io.TextIOWrapper(io.BytesIO(), encoding, errors="replace")
        stream.isatty = lambda: terminal
        with monkeypatch.context() as patch:
            patch.setenv("TERM", term)
            patch.setattr(sys, "stdout", stream)
            announce_to_phones(8000)
        stream.seek(0)
        return stream.read().splitlines()

    return lines


def screenshot(lines, text, background):
    """Draw the lines as a terminal with these colours does, and return a PGM picture."""
    rows, (ink, paper) = [], (text, background)
    for line in lines:
        gap, upper, lower = ([background] * 8 for _ in range(3))
        for token in re.findall(r"\x1b\[[\d;]*m|.", line):
            if token == "\x1b[0m":
                ink, paper = text, background
            elif colours := re.fullmatch(r"\x1b\[38;5;(\d+);48;5;(\d+)m", token):
                ink, paper = ({"16": BLACK, "231": WHITE}[number] for number in colours.groups())
            else:
                gap.append(paper)  # A font's blocks stop short of the line above.
                upper.append(ink if token in "▀█" else paper)
                lower.append(ink if token in "▄█" else paper)
        rows += [row + [background] * (80 - len(row)) for row in [gap] + [upper] * 3 + [lower] * 4]
    assert (ink, paper) == (text, background), "the prompt would keep our colours"
    pixels = b"".join(bytes(grey for grey in row for _ in range(4)) for row in rows)
    return f"P5 320 {len(rows)} 255\n".encode() + pixels


def test_phones_are_given_every_address(printed):
    assert printed()[0].endswith("open http://192.0.2.7:8000/ or http://198.51.100.1:8000/")


@posix_only
@pytest.mark.parametrize("theme", [(BLACK, WHITE), (WHITE, BLACK)], ids=["light", "dark"])
def test_the_code_scans_on_any_background(printed, theme, tmp_path):
    (tmp_path / "screen.pgm").write_bytes(screenshot(printed()[1:], *theme))
    command = [program("zbarimg"), "--quiet", "--raw", "--nodbus", tmp_path / "screen.pgm"]

    assert subprocess.check_output(command, text=True) == "http://192.0.2.7:8000/\n"


@pytest.mark.parametrize("output", [{"terminal": False}, {"encoding": "cp1252"}, {"term": "dumb"}])
def test_the_code_is_left_out_where_it_cannot_be_drawn(printed, output):
    assert len(printed(**output)) == 1
