import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from unittest import mock

import pytest
from flask import Flask
from hypothesis import settings
from jinja2 import FileSystemBytecodeCache
from playwright.sync_api import expect, sync_playwright

from lesson import Lesson, play_hands
from states import all_states
from support import FIXTURES, SECRET, Clock, Server, program, script
from webapp import create_app
from webapp.testing import Browser

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
# A phone polls every 3.2 s, which leaves a busy machine too little of the usual 5.
expect.set_options(timeout=20_000)

for name in [name for name in os.environ if name.startswith("BLACKJACK_")]:
    del os.environ[name]


SLOW_FIXTURES = {"chromium", "server", "states"}


def pytest_collection_modifyitems(items):
    for item in items:
        if SLOW_FIXTURES & set(getattr(item, "fixturenames", ())):
            item.add_marker("slow")


@pytest.fixture(scope="session", autouse=True)
def templates_compiled_once(tmp_path_factory):
    """Each test has an app of its own, which would spend most of its time compiling them again."""
    cache = FileSystemBytecodeCache(tmp_path_factory.mktemp("jinja"))
    with mock.patch.dict(Flask.jinja_options, bytecode_cache=cache):
        yield


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def app(tmp_path, clock):
    config = {"SECRET_KEY": SECRET, "DATA_DIR": tmp_path, "SOURCES": clock, "TESTING": True}
    return create_app(config)


@pytest.fixture
def browser(app):
    return Browser(app)


@pytest.fixture
def lesson(app):
    return Lesson(app)


@pytest.fixture
def rehearsal(app):
    return Lesson(app, rehearsal=True)


@pytest.fixture
def served(server):
    return Lesson(server.app)


@pytest.fixture(scope="session")
def states():
    return all_states()


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("data")) as running:
        yield running


def fonts_drawn(chromium, family):
    """Name the fonts in which Chromium really draws a CSS family."""
    with chromium.new_page() as tab:
        tab.set_content(f"<style>p {{ font-family: {family} }}</style><p>Hit on 16</p>")
        tools = tab.context.new_cdp_session(tab)
        page = tools.send("DOM.getDocument")["root"]["nodeId"]
        text = tools.send("DOM.querySelector", {"nodeId": page, "selector": "p"})
        tools.send("CSS.enable")
        fonts = tools.send("CSS.getPlatformFontsForNode", text)["fonts"]
    return [font["familyName"] for font in fonts]


@pytest.fixture(scope="session")
def chromium():
    path = program("chromium")
    with sync_playwright() as playwright:
        rules = "MAP hall.test 127.0.0.1, MAP elsewhere.test 127.0.0.1"
        browser = playwright.chromium.launch(
            executable_path=path, args=[f"--host-resolver-rules={rules}", "--no-proxy-server"]
        )
        if font := os.environ.get("EXPECTED_FONT"):  # From .ci/with_font.
            assert fonts_drawn(browser, "system-ui") == [f"{font} Sans"]
            assert fonts_drawn(browser, "monospace") == [f"{font} Sans Mono"]
        yield browser


@pytest.fixture
def new_tab(chromium, server):
    """Open a tab with its own cookies. A script error or a blocked resource fails the test.

    Pass `routed=True` to call `route` on a page that has already loaded. Chromium takes a moment
    to start intercepting, and a request would slip through. It also turns the HTTP cache off.
    """
    contexts, problems = [], []

    def note(message):
        if "Content Security Policy" in message.text:
            problems.append(message.text)

    def open_tab(width=1280, height=720, routed=False, **options):
        # Unlike localhost, this name over plain http is no secure context: just as on a LAN.
        context = chromium.new_context(
            base_url=f"http://hall.test:{server.port}",
            viewport={"width": width, "height": height},
            **options,
        )
        contexts.append(context)
        if routed:
            context.route("**/never-requested", lambda route: route.abort())
        tab = context.new_page()
        tab.on("pageerror", lambda error: problems.append(error))
        tab.on("console", note)
        return tab

    yield open_tab
    for context in contexts:
        context.close()
    assert problems == []


@pytest.fixture
def classes(tmp_path):
    def run(*arguments, setup=None):
        env = {**os.environ, "BLACKJACK_DATA_DIR": str(tmp_path)}
        program = [script("blackjack")]
        if setup:
            program = [sys.executable, "-c", f"import webapp.cli; {setup}; webapp.cli.main()"]
        command = [*program, "classes", *map(str, arguments)]
        return subprocess.run(command, env=env, capture_output=True, text=True, timeout=60)

    return run


@pytest.fixture
def database(app, lesson, tmp_path):
    """The file of a stopped server, with one class and one student."""
    play_hands(lesson.join("Zebedee"), 3)
    app.extensions["class_store"].close()
    return tmp_path / "classes.sqlite3"


@pytest.fixture
def older_database(tmp_path):
    """A file of format 1 whose class, 3494YH, is still in use."""
    path = shutil.copy(FIXTURES / "classes-v1.sqlite3", tmp_path / "classes.sqlite3")
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("UPDATE classes SET used_at = strftime('%s')")
    return path


@pytest.fixture
def backup(tmp_path):
    """A name for a backup, in a folder of its own."""
    (tmp_path / "backups").mkdir()
    return tmp_path / "backups" / "copy"
