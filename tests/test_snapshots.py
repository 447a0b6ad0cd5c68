import os
import re
import subprocess
import sys

import pytest
from syrupy.extensions.single_file import SingleFileSnapshotExtension, WriteMode

from lesson import Lesson
from states import all_states
from support import ROOT
from webapp.testing import Browser


class HTMLFiles(SingleFileSnapshotExtension):
    file_extension = "html"
    _write_mode = WriteMode.TEXT


@pytest.mark.parametrize("name", all_states(), ids=lambda name: name.replace(" ", "-"))
def test_page(name, snapshot):
    assert all_states()[name].html == snapshot(extension_class=HTMLFiles)


@pytest.mark.parametrize("name", all_states())
def test_a_page_has_no_blank_line_or_trailing_space_for_an_editor_to_trim(name):
    lines = all_states()[name].html.split("\n")

    assert [number for number, line in enumerate(lines, 1) if not line[-1:].strip()] == []


def test_another_process_with_another_time_zone_and_hash_seed_gives_the_same_bytes(states):
    run = subprocess.run(
        [sys.executable, ROOT / "tests" / "states.py"],
        env={**os.environ, "PYTHONHASHSEED": "7", "TZ": "Asia/Tokyo"},
        capture_output=True,
        text=True,
        check=True,
    )

    assert run.stdout.strip() == ascii([page.html for page in states.values()])


@pytest.mark.slow
def test_a_seed_repeats_what_is_otherwise_random():
    def pages(**seed):
        browser = Browser(**seed)
        lesson = Lesson(browser.app)
        solo = [browser.start("Bob"), browser.open("/lab?hands=9"), browser.open("/drill")]
        shown = [*solo, lesson.join("Sam").stand(), lesson.deal(""), lesson.board()]
        return [re.sub(r"/static/\w+/", "/static/", page.html) for page in shown]

    assert pages(seed=1) == pages(seed=1)
    for one, other in [(pages(seed=1), pages(seed=2)), (pages(), pages())]:
        assert all(a != b for a, b in zip(one, other, strict=True))
    assert "/static/site.css" in Browser(seed=1).open("/").html


def test_a_seed_cannot_be_put_on_another_site(app):
    with pytest.raises(ValueError, match="either an app or a seed"):
        Browser(app, seed=1)
