"""On a phone nothing scrolls sideways, and an error or the next button is on the screen."""

import pytest

from support import each_state

SIZES = [(360, 640), (390, 720), (667, 375)]

WIDENING = """() => {
    const animations = document.getAnimations();
    for (let time = 0; time <= 2000; time += 50) {
        animations.forEach(each => { each.pause(); each.currentTime = time });
        const width = document.documentElement.scrollWidth;
        if (width > document.documentElement.clientWidth) return [`${width} px wide at ${time} ms`];
    }
    const felts = [...document.querySelectorAll(".felt")];
    return felts.filter(felt => felt.scrollWidth > felt.clientWidth).map(() => "the felt clips");
}"""
# The odds and the lab are for reading, and a teacher's page is a long list of controls.
NEXT = """() => {
    const error = document.querySelector(".error");
    if (error) return [error];
    if (document.querySelector("#thumb, #lab, .steady")) return [];
    const bright = [...document.querySelectorAll(":is(button, .button):not(.quiet, .pill)")];
    return bright.filter(each => each.checkVisibility()).slice(0, 1);
}"""
HIDDEN = """parts => parts.filter(part => {
    const { left, right, top, bottom } = part.getBoundingClientRect();
    const middle = (left + right) / 2;
    const isSeen = y => part.contains(document.elementFromPoint(middle, y));
    return !(isSeen(top + 2) && isSeen(bottom - 2));
}).map(part => `out of view: ${part.textContent.trim().slice(0, 40)}`)"""


def phone(new_tab, size, text=100, **options):
    tab = new_tab(*size, has_touch=True, **options)
    sizes = {"fontSizes": {"standard": 16 * text // 100}}  # The browser's own setting.
    tab.context.new_cdp_session(tab).send("Page.setFontSizes", sizes)
    return tab


def out_of_view(tab, selector):
    assert tab.locator(selector).count()
    return tab.locator(selector).evaluate_all(HIDDEN)


@pytest.mark.parametrize(
    ("size", "text"),
    [*((size, 100) for size in SIZES), ((360, 640), 150), ((667, 375), 150)],
    ids=str,
)
def test_what_matters_is_in_view(new_tab, states, size, text):
    tab, found = phone(new_tab, size, text), {}
    for name in each_state(tab, states):
        found[name] = tab.evaluate(WIDENING) + tab.evaluate(f"({HIDDEN})(({NEXT})())")

    assert tab.evaluate("parseFloat(getComputedStyle(document.body).fontSize)") == 16 * text / 100
    assert {name: problems for name, problems in found.items() if problems} == {}


@pytest.mark.parametrize(
    ("name", "selector", "size"),
    [
        *[("longest verdict", "#review, #result", size) for size in [*SIZES, (375, 553)]],
        *[("drill exception", "#review, #odds", size) for size in [*SIZES, (375, 553)]],
        *[("rounds played", ".felt .cards, #round-result, #play-button", size) for size in SIZES],
        *[("lab", "#key, .plot > svg", size) for size in SIZES],
    ],
    ids=str,
)
def test_so_is_what_the_page_is_about(new_tab, states, name, selector, size):
    tab = phone(new_tab, size, reduced_motion="reduce")
    next(each_state(tab, {name: states[name]}))

    assert out_of_view(tab, selector) == []


def test_an_error_in_an_address_is_in_view_at_every_load(new_tab):
    tab = phone(new_tab, (390, 720))
    for _ in range(20):
        tab.goto("/odds?player=nonsense&dealer=K,7")

        assert out_of_view(tab, ".error, [aria-invalid]") == []
