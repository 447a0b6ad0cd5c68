"""The function calls and CPU time of one move, in one process and without a server.

Arguments are other checkouts of this project. They take turns with this one, and give ratios.
"""

import cProfile
import json
import logging
import os
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from urllib.parse import urlencode

from werkzeug.test import Client

from pages import next_form

TURNS = 7
MOVES = 600
AS_THE_SCRIPT_SENDS_IT = {"Prefer": "return=representation", "Sec-Fetch-Site": "same-origin"}


class Meter:
    """Measures the app alone, and not the client that calls it."""

    def __init__(self, app) -> None:
        self.app = app
        self.profile = None
        self.seconds = 0.0

    def __call__(self, environ, start_response) -> list[bytes]:
        def answer() -> list[bytes]:
            return list(self.app(environ, start_response))

        before = time.process_time()
        body = self.profile.runcall(answer) if self.profile else answer()
        self.seconds += time.process_time() - before
        return body


def play(client: Client, html: str, moves: int) -> str:
    for _ in range(moves):
        action, form = next_form(html)
        html = client.post(
            action,
            data=urlencode(form),
            content_type="application/x-www-form-urlencoded",
            headers=AS_THE_SCRIPT_SENDS_IT,
            follow_redirects=True,
        ).text
    return html


def measure(folder: str) -> dict[str, tuple[float, float]]:
    """Return the calls and the seconds of each kind of move, for the `webapp` on the path."""
    from webapp import create_app
    from webapp.sources import Sources
    from webapp.testing import Browser

    Sources.rng = random.Random(1)  # The same hands on every turn.
    app = create_app({"SECRET_KEY": "for benchmarks only", "DATA_DIR": folder})
    app.logger.setLevel(logging.ERROR)
    join_link = Browser(app).open("/class").submit("#open-class-form").find("#join-link")["href"]
    found = {}
    for kind, url in [("solo", "/"), ("class", re.sub("^http://[^/]*", "", join_link))]:
        meter = Meter(app)
        client = Client(meter)
        html = play(client, client.get(url).text, MOVES)  # Until the solver has met every start.
        meter.seconds = 0
        html = play(client, html, MOVES)
        seconds = meter.seconds
        meter.profile = cProfile.Profile()
        play(client, html, MOVES)
        calls = sum(entry.callcount for entry in meter.profile.getstats())
        found[kind] = (calls / MOVES, seconds / MOVES)
    return found


def measure_checkout(checkout: Path) -> dict[str, list[float]]:
    command = [sys.executable, __file__, "--measure"]
    env = {**os.environ, "PYTHONPATH": str(checkout)}
    return json.loads(subprocess.run(command, env=env, stdout=subprocess.PIPE, check=True).stdout)


def compare(checkouts: list[Path]) -> None:
    turns = [[measure_checkout(checkout) for checkout in checkouts] for _ in range(TURNS)]
    for kind in ("solo", "class"):
        for place, checkout in enumerate(checkouts):
            calls, seconds = (
                statistics.median(turn[place][kind][figure] for turn in turns) for figure in (0, 1)
            )
            print(f"{kind}, {checkout}: {calls:,.0f} calls, {1e3 * seconds:.2f} ms", end="")
            if place == 0:
                our_calls, our_seconds = calls, seconds
                print()
            else:
                print(f"; our ratios are {our_calls / calls:.2f} and {our_seconds / seconds:.2f}")


if sys.argv[1:] == ["--measure"]:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as data:
        print(json.dumps(measure(data)))
else:
    compare([Path(__file__).resolve().parent.parent, *map(Path, sys.argv[1:])])
