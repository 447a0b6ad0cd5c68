"""Play a hand in Chromium against an installed `blackjack` command, and check that it is styled."""

import shutil
import sys
import tempfile

from playwright.sync_api import expect, sync_playwright

from support import Server, tap

with (
    tempfile.TemporaryDirectory() as data,
    Server(data, sys.argv[1], "--port", "{port}") as server,
    sync_playwright() as playwright,
):
    tab = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
    tab.goto(f"{server.url}/?cards=KS,9S,KH,8H")
    tab.fill("[name=name]", "Bob")
    tap(tab, "Play")
    tap(tab, "Stand")
    expect(tab.locator("#result")).to_have_text("Bob wins!")
    expect(tab.locator(".card > span").first).to_have_css("background-color", "rgb(251, 246, 233)")
    print("Played a styled hand.")
