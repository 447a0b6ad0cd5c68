"""A teacher at a shared lectern, and the next person there."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from support import next_page, program, tap


@pytest.fixture
def lectern(chromium, server):
    """A tab without JavaScript that keeps pages for Back, which Playwright would switch off."""
    browser = chromium.browser_type.launch(
        executable_path=program("chromium"),
        args=["--host-resolver-rules=MAP hall.test 127.0.0.1", "--no-proxy-server"],
        ignore_default_args=["--disable-back-forward-cache"],
    )
    yield browser.new_page(base_url=f"http://hall.test:{server.port}", java_script_enabled=False)
    browser.close()


def test_after_signing_out_neither_back_nor_the_link_shows_a_name(lectern, served):
    served.join("Zebedee")
    link = urlsplit(served.private_link()).path
    lectern.goto(link)
    expect(lectern.locator("[name=password]")).to_be_focused()
    lectern.keyboard.type(f"{served.password().title()}\n")
    expect(lectern.locator("#roster")).to_contain_text("Zebedee")
    lectern.click("text=Sign out of this browser")
    tap(lectern, "Sign out")

    lectern.go_back(wait_until="commit")
    expect(lectern.locator("h1")).to_have_text("Only for the teacher")
    lectern.go_back(wait_until="commit")  # To the form in which the password was typed.
    expect(lectern.locator("[name=password]")).to_have_value("")
    lectern.goto(link)
    expect(lectern.locator("[name=password]")).to_have_value("")
    assert "Zebedee" not in lectern.content()


def test_the_lobby_keeps_one_password_field_in_view(new_tab, server):
    tab = new_tab(360, 640)
    tab.goto("/class")
    in_view = tab.locator("[type=password]:visible")
    expect(in_view).to_have_id("open-class-password-field")
    tab.click("text=Rehearse on your own")
    expect(in_view).to_have_id("rehearse-password-field")
    tap(tab, "Rehearse")
    expect(in_view).to_be_focused()
    with next_page(tab):
        tab.keyboard.type(f"{server.password()}\n")

    expect(tab.locator("#rehearsal")).to_be_visible()


def test_sign_out_leads_to_a_private_link_that_can_be_copied(new_tab, server):
    tab = new_tab()
    tab.goto(f"{server.url}/class")
    tab.fill("#open-class-form [name=password]", server.password())
    tap(tab, "Open a class")
    tab.click("text=Sign out of this browser")
    with next_page(tab):
        tab.click("text=see its private link")
    expect(tab.locator("#private-link")).to_be_in_viewport()
    tab.click("#copy-button")
    expect(tab.locator("#copy-button")).to_have_text("Copied")

    tab.evaluate("document.body.appendChild(document.createElement('textarea')).focus()")
    tab.keyboard.press("ControlOrMeta+v")
    assert tab.input_value("textarea") == tab.get_attribute("#private-link", "href")


def test_a_password_that_is_typed_after_unfolding_goes_into_that_folds_field(new_tab, server):
    tab = new_tab()
    tab.goto("/class")
    tab.click("text=Rehearse on your own")
    with next_page(tab):
        tab.keyboard.type(f"{server.password()}\n")

    expect(tab.locator("#rehearsal")).to_be_visible()
