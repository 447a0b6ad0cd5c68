"""A teacher decides who controls their class."""

from datetime import UTC, datetime, timedelta

import pytest

from lesson import Lesson
from webapp.classroom import rooms, teachers
from webapp.game.classic import OutOfTurn
from webapp.testing import Browser


def private_link(lesson):
    return lesson.controls().find("#private-link")["href"]


@pytest.mark.parametrize("page", ["teacher", "ended", "lobby"])
def test_signing_out_takes_every_class_from_this_browser_alone(lesson, app, page):
    link = private_link(lesson)
    phone = Lesson(app, link)
    second = lesson.teacher.open("/class").submit("#rehearse-form")
    seat = lesson.join("Teacher", lesson.teacher)
    copied = Browser(app)
    copied.client.set_cookie("blackjack", lesson.teacher.client.get_cookie("blackjack").value)
    if page == "ended":
        second = second.submit("#end-form")
        assert not second.find("#sign-out-form").css.closest("details:not([open])")
    shown = lesson.teacher.open("/class") if page == "lobby" else second
    assert "Only their private links lead back" in shown.find("#sign-out-form > :first-child").text
    lobby = shown.submit("#sign-out-form")

    assert lobby.soup.select("#signed-out, #taught") == [lobby.find("#signed-out")]
    assert [lesson.controls().status, lesson.teacher.open(second.url).status] == [403, 403]
    assert copied.open(f"{lesson.url}/teacher").status == 403
    assert phone.controls().status == 200
    assert seat.stand().result
    assert lesson.teacher.open(link).text("#class-code") == lesson.code
    assert not lesson.teacher.open(lobby.url).soup.select("#signed-out")


def test_a_new_link_ends_the_old_one_and_signs_others_out_of_this_class_alone(lesson, app):
    old = private_link(lesson)
    intruder = Lesson(app)
    seen = intruder.teacher.open(old)
    page = lesson.controls().submit("#new-link-form")
    new = page.find("#private-link")

    assert page.soup.select("#link-replaced, #notice") == [page.find("#link-replaced")]
    assert new.css.closest("details:not([open])")
    assert [seen.submit("#new-link-form").status, intruder.teacher.open(old).status] == [403, 403]
    assert intruder.controls().status == 200
    assert Lesson(app, new["href"]).code == lesson.code


@pytest.mark.parametrize("act", [teachers.add, teachers.replace_link])
def test_a_request_that_a_new_link_overtakes_gains_nothing(lesson, app, act):
    records = app.extensions["class_store"]
    as_read = rooms.require(records, lesson.code)
    link = lesson.controls().submit("#new-link-form").find("#private-link")["href"]

    with pytest.raises(OutOfTurn):
        act(as_read, "intruder")
    assert (teachers.taught_by(records, "intruder"), private_link(lesson)) == ([], link)


@pytest.mark.parametrize("link", ["#private-link", "#export-link", "#workbook-link"])
def test_the_private_link_and_a_download_renew_the_class_and_the_cookie(lesson, monkeypatch, link):
    later = datetime.now(UTC)
    monkeypatch.setattr("time.time", lambda: later.timestamp())
    for _ in range(3):
        later += timedelta(days=364)
        assert lesson.controls().follow(link).status == 200
        clock = lesson.app.config["SOURCES"]
        assert lesson.controls().text("#kept-until") == clock.date(clock.now() + 365 * 86_400)

    later += timedelta(days=366)
    assert lesson.controls().status == 404
