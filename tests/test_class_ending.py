"""A class ends, goes quiet, is deleted or expires."""

import random
import sqlite3
from contextlib import closing

import pytest

from lesson import Lesson, play_hands
from webapp.classroom import erasing, play, rooms, students
from webapp.game.classic import Move
from webapp.testing import Browser

NAMES = ["Ann", "Zebedee", "Bob"]


def traces(folder, name):
    return sum(path.read_bytes().lower().count(name.lower().encode()) for path in folder.iterdir())


def test_the_recap_adds_up_the_students_own_summaries(lesson, app):
    pages = [play_hands(lesson.join(name), 8)[0] for name in "AB"]
    for _ in range(2):
        lesson.deal()
        pages[0].follow("#refresh").stand()
    lesson.controls().submit("#end-form")
    recap, summaries = lesson.board(), [page.follow("#refresh") for page in pages]

    for part in ("hands", "score", "expected", "mistakes", "luck"):
        each = [float(page.find("#score")[f"data-{part}"]) for page in summaries]
        assert float(recap.find("#score")[f"data-{part}"]) == pytest.approx(sum(each), abs=1e-5)
        assert [row[part] for row in lesson.sheets()["Students"]] == pytest.approx(each)
    assert [side["data-wins"] for side in recap.soup.select("[data-vote=stand]")] == ["1", "1"]


def test_the_end_stops_play_until_the_class_is_reopened(lesson, app, browser):
    page = lesson.join("Sam", browser)
    controls = lesson.controls()
    ended = controls.submit("#end-form")

    assert "has ended, so your Stand" in page.stand().text("#notice")
    assert "has ended" in controls.submit("#hard-form").text("#notice")
    assert Browser(app).open(lesson.url).status == 403
    assert browser.start("Sam", cards="KS 9S KH 8H").stand().result == ["Sam wins!"]
    assert browser.start("Sam").follow("#way-back a").text("#ended")

    ended.submit("#reopen-form")
    assert browser.open("/").html == page.html


def test_after_half_a_day_the_bare_address_is_the_students_own(lesson, browser, clock):
    opened = clock.date(clock.now())
    page = lesson.join("Sam", browser)
    clock.skip(hours=11)
    assert browser.open("/").html == page.html

    clock.skip(hours=2)
    lesson.join("Keen").stand()
    alone = browser.open("/")
    assert alone.text("#way-back a") == f"Back to class {lesson.code} of {opened}"
    assert not alone.submit("#name-form", name="Sam").soup.select("#membership")
    assert alone.follow("#way-back a").stand().html == browser.open("/").html


def test_the_lobby_puts_the_code_first_and_dates_the_classes():
    lesson = Lesson(Browser(seed=1).app)
    lesson.join("Sam")
    lesson.join("Teacher", lesson.teacher)
    lobby = lesson.teacher.open("/class")

    assert lobby.find("main a, main input")["name"] == "code"
    assert lobby.text("#taught a") == f"{lesson.code} 5 January 2026, 2 students"


def test_deleting_is_confirmed_and_everyone_hears_which_class(lesson, browser):
    page = lesson.join("Sam")

    assert lesson.code in lesson.controls().submit("#delete-form").text("#deleted")
    for told in (page.follow("#refresh"), browser.open(f"{lesson.url}/board")):
        assert (told.status, told.text("h1")) == (410, f"Class {lesson.code} has ended")
    assert "has ended" in browser.open("/class").submit("#join-form", code=lesson.code).error
    assert not browser.open("/class?deleted=OTHER").soup.select("#deleted")


def test_deleting_leaves_only_the_other_class(lesson, app, tmp_path, monkeypatch):
    monkeypatch.setattr(erasing, "HANDS_AT_A_TIME", 2)
    other = Lesson(app)
    for each in (lesson, other):
        page = play_hands(each.join("Zebedee" if each is lesson else "Ann"), 5)[0]
        each.deal()
        page.follow("#refresh").stand()
    before = other.sheets()
    lesson.controls().submit("#delete-form")

    assert (traces(tmp_path, "Zebedee"), other.sheets()) == (0, before)
    with closing(sqlite3.connect(tmp_path / "classes.sqlite3")) as db:
        for table in ("teachers", "students", "hands", "trend", "deals", "votes"):
            assert db.execute(f"SELECT DISTINCT class_id FROM {table}").fetchall() == [(2,)]


@pytest.mark.parametrize("seed", range(30))
def test_no_copy_of_a_name_survives_in_pages_shared_with_other_classes(seed):
    app, rng = Browser(seed=seed).app, random.Random(seed)
    store = app.extensions["class_store"]
    classes = {name: rooms.find(store, rooms.open_class(store, "", None)[0]) for name in NAMES}
    seats = []
    for turn in range(1500):
        if turn % 5 == 0:
            name = rng.choice(NAMES)
            students.join(store, classes[name], str(turn), f"{name}{turn}", step=0)
            seats.append((classes[name], str(turn)))
        student = students.find(store, *rng.choice(seats))
        if student.sitting().hand.ending:
            play.again(store, student, True, coach_on=False)
        else:
            play.move(store, student, rng.choice(list(Move)), coach_on=False)
    erasing.delete(store, classes["Zebedee"])

    assert traces(store.path.parent, "Zebedee") == 0


@pytest.mark.parametrize("visited", [True, False])
def test_names_go_after_90_days_without_use(lesson, app, tmp_path, clock, visited):
    lesson.join("Zebedee").stand()
    clock.skip(days=89)
    assert "Zebedee" in lesson.board().html

    clock.skip(days=2)
    if visited:
        assert lesson.board().status == 404
    else:
        erasing.tidy(app.extensions["class_store"])
    assert traces(tmp_path, "Zebedee") == 0
