"""Every field of every form, with every kind of bad value: never a 500, never markup."""

import pytest

from lesson import Lesson
from webapp.testing import Browser

pytestmark = pytest.mark.slow

BAD_VALUES = [
    [],
    ["1", "2"],
    "",
    "-1",
    "9" * 30,
    "9" * 5000,
    "²",
    "a\0b",
    b"\xff\xfe",
    b"\xed\xa0\x80",
    "\r\nSet-Cookie: x=y",
    "../..",
    '"><marquee>{{7*7}}',
]


def in_class(reach):
    return lambda browser: reach(Lesson(browser.app))


def shared_hand(lesson):
    lesson.deal()
    return lesson.join("Sam")


def with_a_student(lesson):
    lesson.join("Sam")
    return lesson.deal()


PAGES = {
    "welcome": lambda browser: browser.open("/"),
    "practice": lambda browser: browser.open("/?seed=5&cards=2S"),
    "table": lambda browser: browser.start("Bob"),
    "ending": lambda browser: browser.start("Bob").stand(),
    "summary": lambda browser: browser.start("Bob").stand().again("no"),
    "rounds": lambda browser: browser.open("/rounds?seed=5"),
    "odds": lambda browser: browser.open("/odds?player=10S,6H&dealer=KD,7C"),
    "lab": lambda browser: browser.open("/lab?hands=10&seed=1"),
    "drill": lambda browser: browser.open("/drill?seed=5"),
    "lobby": lambda browser: browser.open("/class"),
    "join": in_class(lambda lesson: Browser(lesson.app).open(lesson.url)),
    "class table": in_class(lambda lesson: lesson.join("Sam")),
    "class ending": in_class(lambda lesson: lesson.join("Sam").stand()),
    "shared hand": in_class(shared_hand),
    "teacher": in_class(with_a_student),
}


@pytest.mark.parametrize("reach", PAGES.values(), ids=PAGES)
def test_every_field(app, reach):
    page = reach(Browser(app))
    fields = {
        (f"#{form['id']}", control["name"])
        for form in page.soup.select("form")
        for control in form.select("[name]")
    }
    assert fields

    for form, name in sorted(fields):
        for value in BAD_VALUES:
            answer = page.submit(form, **{name: value})
            assert answer.status < 500
            assert "<marquee>" not in answer.html
            assert "\0" not in answer.html
            if answer.status != 422 and name != "step":  # The value counted: the form is stale.
                page = reach(Browser(app))


@pytest.mark.parametrize("code", ["%00", "%ff", "---", "9" * 5000, "%2F", "%C3%9F"], ids=range(6))
@pytest.mark.parametrize("rest", ["", "/board", "/pulse", "/shared", "/teacher/key/x", "/turn"])
def test_bad_class_codes(browser, code, rest):
    assert browser.open(f"/class/{code}{rest}").status in (200, 404)
    assert browser.client.post(f"/class/{code}{rest}").status_code in (303, 404, 405)
    assert browser.client.post(f"/class/{code}/coach").status_code in (303, 404, 405)
