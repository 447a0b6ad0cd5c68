"""A teacher's own name for a class."""

import sqlite3
from contextlib import closing

import pytest
from werkzeug.http import parse_options_header

from lesson import Lesson
from support import traces


def file_names(lesson):
    links = ("#export-link", "#workbook-link", "#nameless-link")
    headers = (lesson.controls().follow(link).headers["Content-Disposition"] for link in links)
    return [parse_options_header(header)[1]["filename"] for header in headers]


@pytest.mark.parametrize(
    ("typed", "shown", "in_a_file_name"),
    [
        ("  Period\t 3 ", "Period 3", "Period-3-"),
        ('<b>../"x";=1%0A', '<b>../"x";=1%0A', "b-x-1-0A-"),
        ("\u200fकक्षा ९\r\nÄ", "कक्षा ९ Ä", "कक्षा-९-Ä-"),
        ("x" * 40, "x" * 40, "x" * 40 + "-"),
        ("?!", "?!", ""),
    ],
)
def test_it_is_text_on_the_teachers_pages_and_downloads(lesson, typed, shown, in_a_file_name):
    page = lesson.controls().submit("#label-form", label=typed)

    assert page.text("#class-label") == page.find("[name=label]")["value"] == shown
    assert lesson.teacher.open("/class").text("#taught bdi") == shown
    assert file_names(lesson) == [
        f"blackjack-{in_a_file_name}{lesson.code}.csv",
        f"blackjack-{in_a_file_name}{lesson.code}.xlsx",
        f"blackjack-{lesson.code}-without-names.xlsx",
    ]


@pytest.mark.parametrize(("typed", "cause"), [("x" * 41, "up to 40"), ("a\x1bb", "control")])
def test_a_bad_one_is_refused_in_sight_and_the_old_one_stays(lesson, typed, cause):
    page = lesson.controls().submit("#label-form", label="Old").submit("#label-form", label=typed)

    assert (page.status, cause in page.error, page.text("#class-label")) == (422, True, "Old")
    assert not page.find(".error").css.closest("details:not([open])")


def test_students_never_see_it_and_a_blank_one_is_none(lesson, caplog):
    page = lesson.controls().submit("#label-form", label="Zebedee's lot")
    assert "Zebedee" not in lesson.board().html + lesson.join("Sam").html + caplog.text

    assert not page.submit("#label-form", label=" ").soup.select("#class-label")


def test_delete_erases_it_even_from_a_page_that_another_class_uses(lesson, app, tmp_path):
    other = Lesson(app)
    lesson.controls().submit("#label-form", label="Zebedee")
    other.controls().submit("#label-form", label="Kept")
    # SQLite only now and then leaves a copy when a row moves. Without secure_delete it always does.
    with closing(sqlite3.connect(tmp_path / "classes.sqlite3")) as db:
        db.execute("PRAGMA secure_delete = OFF")
        db.executescript("UPDATE labels SET label = label || ' and more' WHERE class_id = 1")
    lesson.controls().submit("#delete-form")

    assert traces(tmp_path, "Zebedee") == 0
    assert other.controls().text("#class-label") == "Kept"
