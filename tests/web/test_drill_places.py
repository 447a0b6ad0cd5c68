"""The drill's two places in the session."""

import pytest

from lesson import Lesson


def answer(page, hands):
    for _ in range(hands):
        page = page.hit().submit("#next-form")
    return page


def today(browser):
    return browser.open("/drill/today").text("h1")


def test_todays_place_and_a_friends_set_lead_to_each_other(browser):
    answer(browser.open("/drill/today"), 4)
    friends = answer(browser.open("/drill?seed=5"), 2)
    page = browser.open("/odds").follow("#drill-link")

    assert (page.text("h1"), page.text("#resume")) == (
        "5 of 10",
        "Back to hand 3 of your other set",
    )
    assert page.follow("#resume-link").html == friends.html
    assert friends.follow("#resume-link").html == page.html


def test_only_the_last_other_set_is_kept_and_a_finished_one_is_not_offered(browser):
    answer(browser.open("/drill/today"), 1)
    answer(browser.open("/drill?seed=5"), 2)
    answer(browser.open("/drill?seed=6"), 10)

    assert browser.open("/drill?seed=5").follow("#resume-link").text("h1") == "2 of 10"
    assert not browser.open("/drill/today").soup.select("#resume-link")


@pytest.mark.parametrize("hands", [3, 10])
def test_an_answer_on_a_reopened_link_leaves_the_place_and_says_so(browser, hands):
    link = browser.open("/drill/today").url
    own = answer(browser.open(link), hands)
    reopened = browser.open(link)
    answered = reopened.stand()

    assert reopened.text("h1") == "1 of 10"
    for page in (reopened, answered):
        assert page.text("#resume").startswith("Answers here are not kept.")
        assert page.follow("#resume-link").html == own.html
    assert browser.open("/drill/today").html == own.html


def test_the_same_ten_again_start_afresh_with_the_first_answer(browser):
    score = answer(browser.open("/drill/today"), 10)
    again = score.follow("#same-ten")
    assert again.text("#resume").startswith("An answer here starts this set afresh.")
    assert browser.open("/drill/today").html == score.html

    answer(again.submit("#typed-form", choice="typo"), 2)
    assert today(browser) == "3 of 10"


def test_looking_at_a_friends_answers_keeps_none_of_them(browser):
    link = browser.open("/drill/today").url
    for answers in ("hs", "hs&verdict=1", "s" * 10):
        assert "Set-Cookie" not in browser.open(f"{link}&answers={answers}").headers
    browser.open(f"{link}&answers=hs&verdict=1").submit("#next-form")

    assert today(browser) == "1 of 10"


def test_after_midnight_yesterdays_set_is_the_other_one(browser, clock):
    yesterdays = answer(browser.open("/drill/today"), 4)
    clock.skip(days=1)
    page = answer(browser.open("/drill/today"), 1)

    assert today(browser) == "2 of 10"
    assert page.follow("#resume-link").url == yesterdays.url


@pytest.mark.parametrize("in_class", [False, True])
@pytest.mark.parametrize(
    ("first", "second", "heading"),
    [("Ann", "Bob", "1 of 10"), ("Ann", "ANN", "3 of 10"), (None, "Ann", "3 of 10")],
)
def test_another_player_starts_with_no_places(browser, in_class, first, second, heading):
    if first:
        browser.start(first)
    answer(browser.open("/drill/today"), 2)
    form = browser.open(Lesson(browser.app).url if in_class else "/new")
    assert "clears" in form.text("#drill-note")
    form.submit("#name-form", name=second)

    assert today(browser) == heading
