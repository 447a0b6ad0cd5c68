"""A teacher decides who controls their class."""

from datetime import UTC, datetime, timedelta

import pytest

from databases import restored
from lesson import Lesson
from support import ELSEWHERE
from webapp.classroom import rooms, teachers
from webapp.outdated import Outdated
from webapp.testing import Browser


@pytest.mark.parametrize("page", ["teacher", "ended", "lobby"])
def test_signing_out_takes_every_class_from_this_browser_alone(lesson, app, page):
    link = lesson.private_link()
    phone = Lesson(app, link)
    second = lesson.teacher.open("/class").submit("#rehearse-form")
    seat = lesson.join("Teacher", lesson.teacher)
    copied = Browser(app)
    copied.client.set_cookie("blackjack", lesson.teacher.client.get_cookie("blackjack").value)
    if page == "ended":
        second = second.submit("#end-form")
        assert not second.find("#sign-out-form").css.closest("details:not([open])")
    shown = lesson.teacher.open("/class") if page == "lobby" else second
    assert "Only a private link leads back" in shown.text("#sign-out-form > :first-child")
    lobby = shown.submit("#sign-out-form")

    assert lobby.soup.select("#signed-out, #taught") == [lobby.find("#signed-out")]
    assert [lesson.controls().status, lesson.teacher.open(second.url).status] == [403, 403]
    assert copied.open(f"{lesson.url}/teacher").status == 403
    assert phone.controls().status == 200
    assert seat.stand().result
    assert lesson.teacher.open(link).text("#class-code") == lesson.code
    assert not lesson.teacher.open(lobby.url).soup.select("#signed-out")


def test_signing_out_lists_each_class_with_a_way_to_its_private_link(lesson):
    links = [lesson.controls().submit("#label-form", label="Old").find("#private-link")["href"]]
    live = lesson.teacher.open("/class").submit("#open-class-form")
    links.insert(0, live.find("#private-link")["href"])

    for page in (lesson.controls().submit("#end-form"), live, lesson.teacher.open("/class")):
        lines = [line.text.partition(":")[0] for line in page.soup.select("#sign-out-form li")]
        assert lines[0] == live.text("#class-code")
        assert lines[1].startswith(f"Old · {lesson.code}")
        for place, link in enumerate(links, start=1):
            shown = page.follow(f"#sign-out-form li:nth-child({place}) a")
            assert shown.find("details[open] #private-link")["href"] == link


def test_signing_out_drops_no_class_that_its_page_did_not_list(lesson):
    older = lesson.controls()
    lesson.teacher.open("/class").submit("#open-class-form")
    lobby = older.submit("#sign-out-form")
    assert "still signed in" in lobby.text("#notice")
    assert lesson.controls().status == 200

    for _ in range(2):  # A double tap is no mistake.
        assert lobby.submit("#sign-out-form").soup.select("#signed-out")


def test_signing_out_holds_after_an_older_backup_is_restored(lesson, app, tmp_path):
    link = lesson.private_link()
    lesson.join("Sam", lesson.teacher)
    app.extensions["class_store"].empty_the_log()
    older = restored(tmp_path / "classes.sqlite3", tmp_path / "older", link).app
    before = lesson.teacher.client.get_cookie("blackjack").value
    lesson.controls().submit("#sign-out-form")
    after = lesson.teacher.client.get_cookie("blackjack").value

    for cookie, status in [(before, 200), (after, 403)]:
        lectern = Browser(older, address=ELSEWHERE)
        lectern.client.set_cookie("blackjack", cookie)
        assert lectern.open(f"{lesson.url}/teacher").status == status
        assert lectern.open(lesson.url).text("#own-name") == "Sam"


def test_a_new_link_ends_the_old_one_and_signs_others_out_of_this_class_alone(lesson, app):
    old = lesson.private_link()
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

    with pytest.raises(Outdated):
        act(as_read, "intruder")
    assert (teachers.taught_by(records, "intruder"), lesson.private_link()) == ([], link)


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
