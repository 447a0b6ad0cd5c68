import re
import time
from unittest import mock

import pytest

from lesson import Lesson
from webapp import network
from webapp.classroom import rooms
from webapp.testing import Browser


def test_one_click_opens_one_class(browser):
    form = browser.open("/class")
    page = form.submit("#open-class-form")
    code = page.text("#class-code")

    assert re.fullmatch(r"[^0OQ1IL2Z5S6G8BUV]{6}", code)
    assert page.find("#join-link")["href"] == f"http://localhost/class/{code}"
    assert page.follow("#board-link").text("#class-code") == code
    assert form.submit("#open-class-form").text("#class-code") == code
    assert browser.open("/class").submit("#open-class-form").text("#class-code") != code
    assert len(browser.open("/class").soup.select("#taught a")) == 2


@pytest.mark.parametrize(
    ("came_by", "shared", "link"),
    [
        ("http://127.0.0.1:8000", False, None),
        ("http://localhost:8000", False, None),
        ("http://0.0.0.0:8000", False, None),
        ("http://localhost:8000", True, "http://192.0.2.7:8000"),
        ("https://school.example", False, "https://school.example"),
    ],
)
def test_the_join_link_works_from_a_phone_or_says_that_it_cannot(
    app, browser, monkeypatch, came_by, shared, link
):
    monkeypatch.setattr(network, "lan_addresses", lambda: ["192.0.2.7"])
    app.config["ON_ALL_INTERFACES"] = shared
    page = browser.open(f"{came_by}/class").submit("#open-class-form")

    assert page.text("#join-link").startswith(f"{link or came_by}/class/")
    for shown in (page, page.follow("#board-link")):
        assert bool(shown.soup.select("#loopback")) == (link is None)


def test_the_private_link_restores_control_and_does_not_linger(lesson, browser):
    link = lesson.controls().find("#private-link")["href"]
    key = link.rpartition("/")[2]
    assert key not in lesson.board().html
    assert browser.open(link[:-1] + "é").status == 403

    restored = browser.open(link)
    assert key not in restored.url
    assert restored.submit("#lock-form").text("#lock-form") == "Unlock joining"


def test_only_this_classs_teacher_has_control(lesson, app, browser):
    lesson.join("Sam", browser)
    lesson.deal()
    before = lesson.controls().html
    requests = [
        (method, url.replace("<code>", lesson.code))
        for rule in app.url_map.iter_rules()
        if rule.endpoint.startswith("class.teacher.")
        for method in rule.methods & {"GET", "POST"}
        for url in [re.sub(r"<any.*>", "revealed", rule.rule)]
    ]
    assert len(requests) == 10

    for stranger in (browser, Browser(app), Lesson(app).teacher):
        assert not stranger.open(f"{lesson.url}/board").soup.select("form")
        for method, url in requests:
            data = {"step": 1, "student": 1, "switch": "on"}
            assert stranger.client.open(url, method=method, data=data).status_code == 403
    assert lesson.controls().html == before


def test_a_password_can_be_required(app, browser):
    app.config["CLASS_PASSWORD"] = "sésame"
    page = browser.open("/class").submit("#open-class-form", password="guess")
    assert (page.status, "guess" in page.html) == (422, False)

    assert page.submit("#open-class-form", password="sésame ").soup.select("#class-code")


def test_hidden_names_leave_the_board(lesson):
    page = lesson.join("Zebedee")
    while not lesson.board().soup.select("#top-moves li"):
        page = page.stand().again()
    lesson.controls().submit("#names-form")
    assert "Zebedee" not in lesson.board().html
    assert lesson.board().text("#top-moves bdi") == "Student 1"

    lesson.controls().submit("#names-form")
    assert lesson.board().text("#top-moves bdi") == "Zebedee"


def test_locking_stops_only_newcomers(lesson, browser):
    member, form = lesson.join("Ann"), browser.open(lesson.url)
    lesson.controls().submit("#lock-form")
    refused = form.submit("#name-form", name="Bob")
    assert (refused.status, "locked" in refused.text("#problem")) == (403, True)
    assert member.stand().result

    lesson.controls().submit("#lock-form")
    assert refused.follow("#try-again").submit("#name-form", name="Bob").status == 200


def test_a_removed_student_stays_out_until_let_back(lesson, browser):
    page = lesson.join("Rude", browser).stand()
    readmit = lesson.controls().submit("#remove-form", student=1).find("#student-1")["formaction"]
    assert "Rude" not in lesson.board().html
    assert (lesson.totals()["students"], lesson.totals()["hands"]) == (0, 1)
    assert browser.open(f"{lesson.url}/name").status == 403

    lesson.teacher.client.post(readmit, data={"student": 1})
    assert browser.open(lesson.url).transcript == page.transcript


def test_names_stay_text_in_the_export_and_on_the_board(lesson):
    names = ["Zoë", "=1+1", "+x", "-x", "@x", "\uff1dx", "007", 'a,"b";=c', "<b>x</b>"]
    for name in names:
        lesson.join(name).stand()

    assert [row["name"] for row in lesson.export()] == [
        "Zoë",
        *(f"'{name}" for name in names[1:7]),
        *names[7:],
    ]
    assert [name.text for name in lesson.board().soup.select("#joined bdi")] == names[::-1]


def test_a_full_server_makes_room_only_from_unused_classes(lesson, browser, monkeypatch):
    monkeypatch.setattr(rooms, "MAX_CLASSES", 1)
    form = browser.open("/class")

    for days, status, old_status in [(89, 403, 200), (91, 200, 404)]:
        with mock.patch.object(rooms, "time") as clock:
            clock.time.return_value = time.time() + days * 24 * 60 * 60
            assert form.submit("#open-class-form").status == status
        assert lesson.board().status == old_status
