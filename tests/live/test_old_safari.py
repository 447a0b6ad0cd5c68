"""Chromium, with the features taken away that Safari 15.0 lacks."""

import re

import pytest
from playwright.sync_api import expect

from lesson import Lesson
from states import SEED_OF_SIX_WINS
from support import ROOT, join, start, tap

OLD_SCRIPTING = """
    delete AbortSignal.timeout;
    delete SubmitEvent.prototype.submitter;
    delete Array.prototype.at;
    delete Object.hasOwn;
    delete window.structuredClone;
    delete HTMLFormElement.prototype.requestSubmit;
"""
NEWER_CSS = r"(?<=\d)(cq[hw]|[sd]vh)\b|:has(?=\()|container-type|(?<=/ )\"\""
COVERED = """() => [...document.querySelectorAll(".seat")].filter(seat => {
    const top = seat.querySelector(".caption").getBoundingClientRect().top;
    return [...seat.querySelectorAll(".card > span")]
        .some(card => card.getBoundingClientRect().bottom > top || card.offsetHeight < 40);
}).length"""


def as_old_safari(tab):
    def old_css(route):
        css = (ROOT / "static" / re.search(r"\w+\.css", route.request.url)[0]).read_text("utf-8")
        route.fulfill(body=re.sub(NEWER_CSS, "unknown", css), content_type="text/css")

    tab.add_init_script(OLD_SCRIPTING)
    tab.route(re.compile(r"\.css"), old_css)
    return tab


@pytest.fixture
def iphone(new_tab):
    return as_old_safari(new_tab(375, 628, is_mobile=True, has_touch=True, reduced_motion="reduce"))


@pytest.mark.parametrize("size", [(1440, 800), (960, 940)], ids=str)
def test_a_laptop_has_large_cards_clear_of_the_buttons(new_tab, size):
    tab = start(as_old_safari(new_tab(*size, reduced_motion="reduce")), "")
    for label in ("Coach", "Stand"):
        tap(tab, label)
        card = tab.locator("#player .card > span").first.bounding_box()

        assert card["height"] >= 200
        assert card["y"] + card["height"] <= tab.locator(".prompt").bounding_box()["y"]
        expect(tab.locator(".question button").first).to_be_in_viewport(ratio=1)


def test_the_cards_clear_the_totals_and_the_buttons_clear_the_toolbars(iphone):
    start(iphone, "10S 3H KD 6C AS 5S")
    for label in ("Hit", "Stand", "Yes"):
        tap(iphone, label)
        button = iphone.locator(".question button").first.bounding_box()

        assert iphone.evaluate(COVERED) == 0
        assert button["y"] + button["height"] <= 553


def test_a_streak_has_its_stars(iphone):
    start(iphone, "", seed=SEED_OF_SIX_WINS)
    while iphone.text_content("#streak") != "2":
        total = int(iphone.text_content("#player .total").split()[-1])
        move = "Hit" if total < 15 else "Stand"
        tap(iphone, "Yes" if iphone.is_visible("#result") else move)

    stars = "result => getComputedStyle(result, '::after').content"
    assert iphone.eval_on_selector("#result", stars) == '"★★"'


def test_a_shared_hand_arrives_and_is_played(iphone, server):
    lesson = Lesson(server.app)
    join(iphone, lesson.url, "Ann")
    lesson.deal()
    expect(iphone.locator("#shared")).to_be_visible()
    tap(iphone, "Stand")

    expect(iphone.locator("#result")).to_be_visible()
    expect(iphone.locator("#offline")).to_be_hidden()
    assert iphone.evaluate(COVERED) == 0
