"""The drill's answers are in the session alone."""

import pytest

from lesson import Lesson
from support import drilled
from webapp.testing import Browser


def test_an_address_names_a_set_and_nothing_more(browser):
    page = drilled(browser, 5, "hs")
    assert page.url == page.hit().url == "http://localhost/drill?seed=5"

    friend = Browser(browser.app).open("/drill?seed=5&answers=shhhh&verdict=1")
    assert (friend.text("h1"), "Set-Cookie" in friend.headers) == ("1 of 10", False)
    assert friend.hit().submit("#next-form").text("h1") == "2 of 10"


def test_the_last_20_sets_are_kept_as_the_page_says(browser):
    for seed in range(21):
        page = drilled(browser, seed, "h")

    assert "its last 20 sets" in page.text("main")
    shown = [browser.open(f"/drill?seed={seed}").text("h1") for seed in range(21)]
    assert shown == ["1 of 10"] + ["2 of 10"] * 20


def test_the_link_leads_to_the_latest_other_unfinished_set(browser):
    assert not drilled(browser, 4, "hhh").soup.select("#resume-link")
    drilled(browser, 5, "hh")
    score = drilled(browser, 6, "h" * 10)

    assert score.text("#resume-link") == "Back to hand 3 of another set"
    assert score.follow("#resume-link").url.endswith("seed=5")
    assert score.follow("#resume-link").follow("#resume-link").text("h1") == "4 of 10"


def test_each_form_counts_once(browser):
    first = browser.open("/drill?seed=5")
    verdict = first.hit()
    assert first.stand().text(".prompt") == verdict.text(".prompt")
    verdict.submit("#next-form").hit()
    assert verdict.submit("#next-form").soup.select("#notice, #review")[1:]

    score = drilled(browser, 6, "h" * 10)
    score.submit("#restart-form").hit()
    again = score.submit("#restart-form")
    assert ("older page" in again.text("#notice"), again.text("h1")) == (True, "1 of 10")
    assert again.soup.select("#review")


def test_a_form_of_the_first_try_plays_nothing_in_the_second(browser):
    first = browser.open("/drill?seed=5")
    drilled(browser, 5, "h" * 10).submit("#restart-form")

    assert not first.hit().soup.select("#review")


def test_a_second_try_says_so_when_it_is_shared(browser):
    shared = []
    for _ in range(3):
        score = drilled(browser, 5, "h" * 10)
        shared.append(score.text("#drill-result").splitlines()[0])
        score.submit("#restart-form")

    assert shared == [f"Blackjack drill 5: 5/10{end}" for end in ("", " on try 2", " on try 3")]


def test_after_midnight_yesterdays_set_can_be_finished(browser, clock):
    yesterdays = browser.open("/drill/today").hit().submit("#next-form")
    clock.skip(days=1)

    assert browser.open("/drill/today").follow("#resume-link").url == yesterdays.url


@pytest.mark.parametrize("in_class", [False, True])
def test_no_name_clears_it(browser, in_class):
    url = f"{Lesson(browser.app).url}/name" if in_class else "/new"
    browser.open(url).submit("#name-form", name="Ann")
    page = drilled(browser, 5, "hh")
    browser.open(url).submit("#name-form", name="Bob")

    assert browser.open(page.url).html == page.html
