"""A move that asks for its page gets the page that the redirect would have led to."""

import pytest

from lesson import Lesson

PREFER = {"Prefer": "return=representation"}


def in_a_deal(browser):
    lesson = Lesson(browser.app)
    lesson.deal()
    return lesson.join("Bob", browser)


TABLES = {
    "alone": lambda browser: browser.start("Bob"),
    "drill": lambda browser: browser.open("/drill?seed=5"),
    "class": lambda browser: Lesson(browser.app).join("Bob", browser),
    "shared": in_a_deal,
}


def send(browser, page, choice):
    form = page.find("#typed-form")
    data = {"step": form.find(attrs={"name": "step"})["value"], "choice": choice}
    return browser.client.post(form["action"].partition("#")[0], data=data, headers=PREFER)


@pytest.mark.parametrize(
    ("table", "choice"),
    [
        *[(table, move) for table in TABLES for move in ("hit", "stand")],
        *[(table, again) for table in ("alone", "class") for again in ("yes", "no")],
    ],
)
def test_the_answer_is_the_next_page(browser, table, choice):
    page = TABLES[table](browser)
    if choice in ("yes", "no"):
        page = page.stand()
    answer = send(browser, page, choice)

    assert (answer.status_code, answer.text != page.html) == (200, True)
    assert browser.open(answer.headers["Content-Location"]).html == answer.text


@pytest.mark.parametrize("table", ["alone", "class", "shared"])
def test_refused_and_stale_forms_are_answered_as_ever(browser, table):
    page = TABLES[table](browser)
    refused = send(browser, page, "maybe")
    page.stand()
    stale = send(browser, page, "hit")

    assert (refused.status_code, stale.status_code) == (422, 303)
    assert not any("Set-Cookie" in answer.headers for answer in (refused, stale))
    assert "older page" in browser.open(stale.location).text("#notice")


def test_a_move_that_meets_a_deal_leads_to_it(browser, lesson):
    page = lesson.join("Bob", browser)
    lesson.deal()

    assert send(browser, page, "stand").location == f"{lesson.url}/shared"
