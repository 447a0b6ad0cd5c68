"""An export is one moment's records, or it visibly fails."""

import errno
import io
import tempfile
import zipfile

import pytest
from test_class_ending import traces

from lesson import play_hands
from webapp.classroom import connection, export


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


def test_the_workbook_without_names_has_none_anywhere_and_all_else(lesson):
    lesson.deal()
    lesson.join("Zebedee").stand()
    with zipfile.ZipFile(io.BytesIO(lesson.controls().follow("#nameless-link").data)) as book:
        assert not any(b"Zebedee" in book.read(part) for part in book.namelist())

    assert lesson.sheets("#nameless-link") == {
        title: [row | {"name": "Student 1"} for row in rows]
        for title, rows in lesson.sheets().items()
    }
