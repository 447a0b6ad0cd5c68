"""An export is one moment's records, or it visibly fails."""

import errno
import io
import tempfile
import zipfile
from datetime import datetime
from statistics import correlation

import pytest

from lesson import Lesson, play_hands
from support import traces
from webapp.classroom import aliases, connection, export
from webapp.testing import Browser


@pytest.fixture
def meanwhile(monkeypatch):
    """Do something once, when an export has read its first batch of hands."""
    waiting, starting_total = [], export.starting_total

    def interrupted(cards):
        if waiting:
            waiting.pop()()
        return starting_total(cards)

    monkeypatch.setattr(connection, "SECONDS_TO_WAIT_FOR_A_LOCK", 0.05)
    monkeypatch.setattr(export, "HANDS_A_BATCH", 2)
    monkeypatch.setattr(export, "starting_total", interrupted)
    return waiting.append


def test_a_workbook_made_during_play_agrees_with_itself(meanwhile, lesson):
    page = play_hands(lesson.join("Sam"), 5)[0]
    meanwhile(lambda: play_hands(page, 2))
    sheets = lesson.sheets()

    assert (sheets["Students"][0]["hands"], len(sheets["Hands"])) == (5, 5)
    assert len(lesson.export()) == 7


def test_deleting_cuts_no_csv_short_and_claims_nothing_too_soon(meanwhile, lesson, tmp_path):
    play_hands(lesson.join("Zebedee"), 5)
    told = []
    meanwhile(lambda: told.append(lesson.controls().submit("#delete-form")))

    assert len(lesson.export()) == 5
    assert not told[0].soup.select("#deleted")
    assert told[0].follow("#not-erased a").soup.select("#deleted")
    assert traces(tmp_path, "Zebedee") == 0


def test_a_csv_states_its_length_and_is_not_cached(lesson):
    lesson.join("Zoë").stand()
    download = lesson.controls().follow("#export-link")

    assert int(download.headers["Content-Length"]) == len(download.data)
    assert "no-store" in download.headers["Cache-Control"]


def test_on_a_full_disk_the_csv_fails_visibly_and_the_workbook_needs_none(lesson, monkeypatch):
    def full(*_, **__):
        raise OSError(errno.ENOSPC, "No space left on device")

    lesson.join("Sam").stand()
    for maker in ("mkstemp", "mkdtemp", "TemporaryFile"):
        monkeypatch.setattr(tempfile, maker, full)

    assert lesson.controls().follow("#export-link").status == 503
    assert len(lesson.sheets()["Hands"]) == 1


def test_the_workbook_without_names_has_none_anywhere(lesson):
    lesson.deal()
    lesson.join("Zebedee").stand()

    with zipfile.ZipFile(io.BytesIO(lesson.controls().follow("#nameless-link").data)) as book:
        assert not any(b"Zebedee" in book.read(part) for part in book.namelist())


def test_it_has_all_else_but_nothing_that_gives_the_order_of_joining():
    lesson, numbers = Lesson(Browser(seed=1).app), {}
    clock = lesson.app.config["SOURCES"]
    start, pages = clock.now(), []
    for joined in range(1, 13):
        clock.now = lambda joined=joined: start + 20 * joined
        pages.append(play_hands(lesson.join(f"P{joined}"), 2)[0].again("no"))
        numbers[joined] = int(pages[-1].text("#own-number"))
    lesson.deal()
    for page in pages:
        page.follow("#refresh").stand()
    named, nameless = lesson.sheets(), lesson.sheets("#nameless-link")

    assert len(set(numbers.values())) == 12
    assert abs(correlation(list(numbers), list(numbers.values()))) < 0.6
    assert [row["student"] for row in named["Students"]] == list(numbers)
    assert len({row["finished_utc"] for row in named["Hands"]}) == 12
    for title, rows in named.items():
        for row in rows:
            number = numbers[row["student"]]
            row |= {"name": f"Student {number}", "student": number}
            row |= {"finished_utc": datetime(2026, 1, 5, 9)} if title == "Hands" else {}
        assert nameless[title] == sorted(rows, key=lambda row: row["student"])


def test_a_students_number_never_changes(lesson, browser):
    summary = lesson.join("Rude", browser).stand().again("no")
    lesson.join("Later")
    lesson.controls().submit("#new-link-form")
    lesson.change(1, "Remove")
    lesson.change(1, "Let back in")

    assert lesson.join("Sam", browser, same=1).text("#own-number") == summary.text("#own-number")


def test_no_two_students_share_a_number(lesson, monkeypatch):
    monkeypatch.setattr(aliases, "ALIASES", range(1000, 1006))
    for _ in range(6):
        lesson.join("Sam")

    rows = lesson.sheets("#nameless-link")["Students"]
    assert [row["student"] for row in rows] == list(aliases.ALIASES)


def test_the_last_column_counts_the_shared_hands_answered_and_times_are_dates(lesson):
    keen, late, _ = (lesson.join(name) for name in ("Keen", "Late", "Absent"))
    for _ in range(2):
        asking = lesson.deal("2 3 6 4")
        keen.follow("#refresh").hit()
        asking.submit("#reveal-form")
    late.follow("#refresh").stand()
    sheets = lesson.sheets()

    assert [row.popitem() for row in sheets["Students"]] == [("shared_hands", n) for n in (2, 1, 0)]
    in_the_csv = datetime.fromisoformat(lesson.export()[0]["finished_utc"])
    assert sheets["Hands"][0]["finished_utc"] == in_the_csv
