"""The drill in a real browser: its keys, its history and its Share button."""

import pytest
from playwright.sync_api import expect

from support import drilled, next_page, press, tap

BLOCK_STORAGE = """Object.defineProperty(window, "localStorage", {
    get() { throw new DOMException("Access is denied", "SecurityError") }
})"""


def show_a_score(tab, server):
    browser = server.browser()
    drilled(browser, 5, "h" * 10)
    cookie = browser.client.get_cookie("blackjack").value
    tab.context.add_cookies([{"name": "blackjack", "value": cookie, "url": "http://hall.test"}])
    tab.goto("/drill?seed=5")


def test_a_whole_drill_by_keys_with_storage_blocked_is_one_step_of_back(new_tab):
    tab = new_tab()
    tab.add_init_script(BLOCK_STORAGE)
    tab.goto("/odds")
    tab.goto("/drill?seed=5")
    for key in "11" * 10:
        press(tab, key)
    expect(tab.locator("#drill-score")).to_have_attribute("data-right", "5")

    tab.go_back()
    expect(tab.locator("#thumb")).to_be_visible()


@pytest.mark.parametrize("scripts", [True, False])
def test_the_tab_returns_to_the_place_in_todays_ten(new_tab, scripts):
    tab = new_tab(java_script_enabled=scripts)
    tab.goto("/drill/today")
    for label in ["Hit", "Next hand"] * 2:
        tap(tab, label)
    tab.goto("/odds")
    tab.go_back()
    with next_page(tab):
        tab.click("nav >> text=Drill")

    assert tab.text_content("h1") == "3 of 10"


def test_share_uses_the_browsers_sheet(new_tab, server):
    tab = new_tab()
    tab.add_init_script("navigator.share = async ({ text }) => (window.shared = text)")
    show_a_score(tab, server)
    tab.click("#share-button")

    assert tab.evaluate("shared") == tab.text_content("#drill-result")


@pytest.mark.parametrize("sheet", ["undefined", "async () => { throw new TypeError() }"])
def test_without_a_sheet_the_result_can_be_pasted(new_tab, server, sheet):
    tab = new_tab()
    tab.add_init_script(f"navigator.share = {sheet}")
    show_a_score(tab, server)
    result = tab.text_content("#drill-result")
    tab.click("#share-button")
    expect(tab.locator("#share-button")).to_have_text("Copied")

    tab.evaluate("document.body.appendChild(document.createElement('textarea')).focus()")
    tab.evaluate("addEventListener('paste', (e) => (window.kinds = [...e.clipboardData.types]))")
    tab.keyboard.press("ControlOrMeta+v")
    assert tab.evaluate("kinds") == ["text/plain"]
    assert tab.input_value("textarea").strip() == result


@pytest.mark.parametrize(("scripts", "media"), [(False, "screen"), (True, "print")])
def test_without_scripts_or_on_paper_there_is_the_text_and_no_button(
    new_tab, server, scripts, media
):
    tab = new_tab(java_script_enabled=scripts)
    tab.emulate_media(media=media)
    show_a_score(tab, server)

    assert [tab.is_visible(part) for part in ("#drill-result", "#share-button")] == [True, False]
