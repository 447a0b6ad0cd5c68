"""In a real browser, every move is the one that the player chose."""

import re

import pytest
from playwright.sync_api import expect

from support import next_page, press, start, tap, wait_until

SAFE_TO_HIT = "2S 3S KH 7H 4S 5S"


def selection(tab):
    return tab.evaluate("""(({ name, value, selectionStart, selectionEnd }) =>
        [name, value.slice(selectionStart, selectionEnd)])(document.activeElement)""")


def held_back(tab):
    """Collect the forms that are sent, for the test to let through."""
    routes = []
    tab.route(re.compile("/(turn|again)"), lambda route: routes.append(route))
    return routes


def let_through(tab, routes):
    with next_page(tab):
        wait_until(lambda: tab.evaluate("true") and routes)  # Any call lets Playwright catch up.
        (only,) = routes
        only.continue_()
    tab.unroute_all()


@pytest.mark.parametrize("scripts", [True, False])
def test_the_typed_dialogue_keeps_the_box_focused(new_tab, scripts):
    tab = start(new_tab(java_script_enabled=scripts), "KC,QS,10C,7S", seed=5)
    tap(tab, "Stand")
    tab.click("#choice-field")
    tab.keyboard.type("y")
    press(tab, "Enter")
    expect(tab.locator("#choice-field")).to_be_focused()
    expect(tab.locator("#choice-field")).to_have_accessible_description(re.compile("^ERROR"))
    tab.keyboard.type("yes")
    press(tab, "Enter")

    expect(tab.locator("#turn-form")).to_be_visible()
    expect(tab.locator("#streak")).to_have_text("1")
    expect(tab.locator("#choice-field")).to_be_focused()
    if scripts:
        expect(tab.locator("#spoken")).to_contain_text("You got")


@pytest.mark.parametrize("scripts", [True, False])
def test_a_name_error_keeps_the_focus_and_through_a_reload_the_deck(new_tab, scripts):
    tab = start(new_tab(java_script_enabled=scripts), SAFE_TO_HIT, name="Mary Ann")
    expect(tab.locator("[name=name]")).to_be_focused()
    assert not scripts or selection(tab) == ["name", "Mary Ann"]
    tab.goto(tab.url)
    tab.fill("[name=name]", "Mary")
    press(tab, "Enter")

    expect(tab.locator("#player .hand")).to_have_text("Mary's hand: 2 of Spades, 3 of Spades")


def test_an_error_in_an_address_selects_its_field_too(new_tab):
    tab = new_tab()
    tab.goto("/odds?player=nonsense&dealer=K,7")

    assert selection(tab) == ["player", "nonsense"]


@pytest.mark.parametrize("ahead", ["", "h"])
def test_after_an_error_the_next_answer_stands_alone(new_tab, ahead):
    tab = start(new_tab(routed=True), SAFE_TO_HIT)
    routes = held_back(tab)
    tab.focus("#choice-field")
    tab.keyboard.type(f"h\n{ahead}")
    let_through(tab, routes)
    tab.keyboard.type("hit".removeprefix(ahead))

    assert tab.input_value("#choice-field") == "hit"


@pytest.mark.parametrize("scripts", [True, False])
def test_a_name_typed_over_the_last_players_replaces_it(new_tab, scripts):
    tab = start(new_tab(java_script_enabled=scripts), SAFE_TO_HIT, name="Ann")
    tab.goto("/new")
    if scripts:
        tab.click("[name=name]")
    else:
        tab.focus("nav a:last-child")
        tab.keyboard.press("Tab")
    tab.keyboard.type("Bob")

    assert tab.input_value("[name=name]") == "Bob"


def test_what_is_typed_ahead_waits_in_the_box(new_tab):
    tab = start(new_tab(routed=True), SAFE_TO_HIT)
    routes = held_back(tab)
    tab.focus("#choice-field")
    tab.keyboard.type("hit\nsta")
    let_through(tab, routes)
    tab.keyboard.type("nd")

    assert tab.input_value("#choice-field") == "stand"
    expect(tab.locator("#player .total")).to_have_text("Total: 9")


def test_the_first_of_two_quick_moves_counts_and_the_second_says_too_early(new_tab):
    tab = new_tab(routed=True)
    tab.clock.install(time=0)
    start(tab, "5C,4S,QC,7S,KH")
    tab.clock.pause_at(60_000)
    routes = held_back(tab)
    tab.keyboard.type("12")
    label = "button => getComputedStyle(button, '::before').content"
    assert "Too early" in tab.eval_on_selector("[value=stand]", label)
    let_through(tab, routes)

    expect(tab.locator("#player .total")).to_have_text("Total: 19")
    expect(tab.locator("[data-refused]")).to_have_text("Stand")
    tab.clock.run_for(1000)
    expect(tab.locator("[data-refused]")).to_have_count(0)


@pytest.mark.parametrize("size", [(390, 844), (1280, 720)])
def test_a_word_that_is_sent_too_early_says_so_and_stays_in_the_box(new_tab, size):
    tab = new_tab(*size, routed=True)
    tab.clock.install(time=0)
    start(tab, SAFE_TO_HIT)
    tab.clock.pause_at(60_000)
    routes = held_back(tab)
    tab.keyboard.type("hit\nstand\n")
    let_through(tab, routes)

    expect(tab.locator("#player .total")).to_have_text("Total: 9")
    expect(tab.locator("#send-button[data-refused]")).to_be_in_viewport()
    assert selection(tab) == ["choice", "stand"]


def test_a_double_tap_is_one_move_and_a_tap_after_half_a_second_counts(new_tab):
    tab = new_tab()
    tab.clock.install(time=0)
    start(tab, SAFE_TO_HIT)
    tab.clock.pause_at(60_000)
    box = tab.locator("[value=hit]").bounding_box()
    tap(tab, "Hit")
    tab.mouse.click(box["x"] + 20, box["y"] + 20)
    assert tab.locator(".busy").count() == 0
    expect(tab.locator("[data-refused]")).to_have_text("Hit")
    expect(tab.locator("#player .total")).to_have_text("Total: 9")

    tab.clock.run_for(499)
    tab.mouse.click(box["x"] + 20, box["y"] + 20)
    expect(tab.locator("#player .total")).to_have_text("Total: 14")


@pytest.mark.parametrize("fault", ["offline", "proxy", "portal", "silence"])
def test_a_move_that_cannot_be_sent_leaves_the_table(new_tab, fault):
    tab = new_tab(routed=True)
    tab.clock.install()
    start(tab, SAFE_TO_HIT)
    faults = {
        "offline": lambda route: route.abort(),
        "proxy": lambda route: route.fulfill(status=502, body="<h1>Bad Gateway</h1>"),
        "portal": lambda route: route.fulfill(status=403, body="<h1>Log in to the Wi-Fi</h1>"),
        "silence": lambda route: None,
    }
    tab.route("**/turn", faults[fault])
    tab.click("[value=hit]")
    tab.clock.fast_forward(11_000)
    expect(tab.locator("#notice")).to_contain_text("“Hit” was not sent")
    tab.route("**/turn", lambda route: route.continue_())
    tap(tab, "Hit")

    expect(tab.locator("#player .total")).to_have_text("Total: 9")
    expect(tab.locator("#notice")).to_have_count(0)


def test_a_scripts_own_error_is_not_blamed_on_the_server(new_tab):
    tab = start(new_tab(), SAFE_TO_HIT)
    tab.evaluate("""() => {
        document.importNode = () => { throw new TypeError("planted") };
        console.error = (problem) => (sessionStorage.logged = problem.message);
        onpagehide = () => (sessionStorage.notices = document.querySelectorAll("#notice").length);
    }""")
    tap(tab, "Hit")

    assert tab.evaluate("({ ...sessionStorage })") == {"logged": "planted", "notices": "0"}
    expect(tab.locator("#player .total")).to_have_text("Total: 9")


def test_a_second_tab_is_told_once(new_tab):
    first = start(new_tab(), SAFE_TO_HIT)
    second = first.context.new_page()
    second.goto("/")
    tap(first, "Hit")
    tap(second, "Stand")
    expect(second.locator("#notice")).to_contain_text("older page")
    expect(second.locator("#notice")).to_be_focused()

    second.reload()
    expect(second.locator("#notice")).to_have_count(0)


@pytest.mark.parametrize("scripts", [True, False])
@pytest.mark.parametrize("size", [(360, 640), (844, 340), (1280, 720)])
def test_an_error_and_the_answer_box_are_both_on_screen(new_tab, size, scripts):
    tab = start(new_tab(*size, java_script_enabled=scripts), SAFE_TO_HIT)
    tab.click("#choice-field")
    tab.keyboard.type("x")
    press(tab, "Enter")

    for part in (".error", "#choice-field"):
        expect(tab.locator(part)).to_be_in_viewport(ratio=1)
