"""An export is one moment's records, or it visibly fails."""

import errno
import io
import os
import tempfile
import zipfile
from datetime import datetime

import pytest

from lesson import Lesson, play_hands
from support import traces
from webapp.classroom import aliases, export
from webapp.classroom.database import connection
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


def test_the_downloads_arrive_when_the_disk_fails_to_sync(lesson, monkeypatch):
    def fail(_):
        raise OSError(errno.EIO, "Input/output error")

    lesson.join("Sam").stand()
    monkeypatch.setattr(os, "fsync", fail)

    assert lesson.teacher.open(lesson.private_link()).status == 200
    assert len(lesson.export()) == 1
    for link in ("#workbook-link", "#nameless-link"):
        assert len(lesson.sheets(link)["Hands"]) == 1


@pytest.fixture(scope="module")
def taught():
    """A class in which one student was removed, and one answer to a shared hand is unfinished."""
    lesson = Lesson(Browser(seed=1).app)
    lesson.controls().submit("#label-form", label="Zebedee's lot")
    pages = [play_hands(lesson.join(f"Zebedee{number}"), 3)[0] for number in range(8)]
    lesson.deal("2 3 6 4")
    for page in pages[:-1]:
        page.follow("#refresh").stand()
    pages[-1].follow("#refresh").hit()
    lesson.change(3, "Remove")
    return lesson


def test_the_workbook_without_names_has_no_name_or_label_anywhere(taught):
    download = taught.controls().follow("#nameless-link")

    assert "Zebedee" not in download.headers["Content-Disposition"]
    with zipfile.ZipFile(io.BytesIO(download.data)) as book:
        assert not any(b"Zebedee" in book.read(part) for part in book.namelist())


def test_it_has_no_column_that_tells_whose_a_row_is(taught):
    sheets = taught.sheets("#nameless-link")

    assert {title: " ".join(rows[0]) for title, rows in sheets.items()} == {
        "Students": "hands wins draws losses score expected mistakes luck shared_hands",
        "Votes": "deal player_cards dealer_cards first_move better_move before_reveal outcome "
        "win_chance draw_chance loss_chance cost random_draws",
        "Hands": "kind player_cards player_total dealer_cards dealer_total moves best_moves "
        "outcome player_start dealer_start move_count mistakes coached after_reveal since_shared",
    }


def test_it_has_every_row_in_an_order_that_follows_from_its_cells_alone(taught):
    named = taught.sheets()
    for title, rows in taught.sheets("#nameless-link").items():
        cells = [list(row.values()) for row in rows]
        in_play = [[row[column] for column in rows[0]] for row in named[title]]

        assert cells != in_play
        assert cells == sorted(in_play, key=lambda row: [(c is not None, c) for c in row])


def test_a_students_number_never_changes(lesson, browser):
    summary = lesson.join("Rude", browser).stand().again("no")
    lesson.join("Later")
    lesson.controls().submit("#new-link-form")
    lesson.change(1, "Remove")
    lesson.change(1, "Let back in")

    assert lesson.join("Sam", browser, same=1).text("#own-number") == summary.text("#own-number")


def test_no_two_students_share_a_number(lesson, monkeypatch):
    monkeypatch.setattr(aliases, "ALIASES", range(1000, 1006))
    summaries = [lesson.join("Sam").stand().again("no") for _ in range(6)]

    assert sorted(int(page.text("#own-number")) for page in summaries) == list(aliases.ALIASES)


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
