"""On a laptop an ordinary game puts the table first, and every answer box has room for a word."""

import pytest

from support import each_state, start, tap

LAPTOPS = [(1366, 660), (1440, 800), (1920, 1080)]
EDGES = [
    (1366, 660),
    (900, 700),
    (1280, 1024),
]  # The lowest window, the narrowest and the squarest.

PROBLEMS = """() => {
    const box = (part) => part.getBoundingClientRect();
    const parts = [...document.querySelectorAll(`.felt .cards, .caption p, #result, #review, #odds,
        .felt > .status > *, #notice, #membership, #late, .question :is(.prompt, .field, button),
        #round-result, .tie-break, #n-error, #replaces, .felt #game-rules ul, .terminal`)];
    const overlap = (a, b) => a.left + 1 < b.right && b.left + 1 < a.right
        && a.top + 1 < b.bottom && b.top + 1 < a.bottom;
    const name = (part) => part.id || part.className || part.textContent;
    const found = parts.flatMap((a, place) => parts.slice(0, place)
        .filter((b) => overlap(box(a), box(b))).map((b) => `${name(a)} covers ${name(b)}`));
    const { scrollWidth, scrollHeight } = document.documentElement;
    return scrollWidth > innerWidth || scrollHeight > innerHeight ? [...found, "scrolls"] : found;
}"""
LETTERS_THAT_FIT = "box => box.clientWidth / (0.61 * parseFloat(getComputedStyle(box).fontSize))"


def tables(states):
    return {name: page for name, page in states.items() if page.soup.select(".game")}


@pytest.mark.parametrize("size", LAPTOPS, ids=str)
def test_the_table_takes_two_thirds_of_the_width_and_the_cards_half_the_height(new_tab, size):
    width, height = size
    tab, places = start(new_tab(*size, reduced_motion="reduce"), ""), []
    for label in ("Coach", "Stand", "Yes"):
        tap(tab, label)
        places.append(tab.locator(".question button").first.bounding_box())

        assert 0.62 < tab.locator(".felt").bounding_box()["width"] / width < 0.72
        for card in tab.locator(".card > span").all():
            assert card.bounding_box()["height"] > height / 4
    assert places == [places[0]] * 3


def test_the_rounds_game_has_the_same_table_unless_it_is_practice(new_tab):
    tab = start(new_tab(1440, 800, reduced_motion="reduce"), "")
    classic = tab.locator(".felt").bounding_box()
    tab.goto("/rounds")
    tap(tab, "Play")
    assert tab.locator(".felt").bounding_box() == classic
    assert tab.locator(".felt .card > span").first.bounding_box()["height"] > 800 / 4

    tab.goto("/rounds?seed=5")
    felt, text = (tab.locator(part).bounding_box() for part in (".felt", ".terminal"))
    assert felt["width"] < text["width"]


def test_in_a_low_window_the_scores_stay_clear_of_the_longest_ending(new_tab):
    tab = new_tab(1000, 520, reduced_motion="reduce")
    tab.goto("/rounds?seed=1081")
    tap(tab, "Play")
    tap(tab, "Declare the winner")
    tab.eval_on_selector(".game", "game => game.classList.add('table-first')")

    assert tab.evaluate(PROBLEMS) == []


@pytest.mark.parametrize("size", EDGES, ids=str)
def test_in_any_state_nothing_is_covered_and_nothing_scrolls(new_tab, states, size):
    """Only practice games can choose their cards, so those are given this layout too."""
    tab, found = new_tab(*size, reduced_motion="reduce"), {}
    for name in each_state(tab, tables(states)):
        tab.eval_on_selector(".game", "game => game.classList.add('table-first')")
        found[name] = tab.evaluate(PROBLEMS)

    assert len(found) > 20
    assert {name: problems for name, problems in found.items() if problems} == {}


@pytest.mark.parametrize("seed", ["", 5], ids=["ordinary", "practice"])
def test_the_answer_box_has_room_for_a_word_at_any_width(new_tab, seed):
    tab = start(new_tab(reduced_motion="reduce"), "", seed=seed)
    for label in ("Stand", "Yes"):
        tap(tab, label)
        for width in range(900, 1500, 60):
            for height in (700, 940):
                tab.set_viewport_size({"width": width, "height": height})
                box, send = tab.locator("#choice-field"), tab.locator("#send-button")

                assert box.evaluate(LETTERS_THAT_FIT) > len("stand") + 2
                assert box.bounding_box()["x"] < send.bounding_box()["x"] < width
