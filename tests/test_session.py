"""The cookie: what is in it, how long it lasts, and what happens without it."""

import json
import random
from datetime import UTC, datetime, timedelta
from unittest import mock

import pytest
from flask import flash, get_flashed_messages, session
from flask.sessions import SecureCookieSessionInterface
from werkzeug.test import Client

from samples import ROUNDS
from support import FIXTURES, move_on
from webapp import create_app
from webapp.game import Deck
from webapp.game.classic import Move
from webapp.game.decks import Decks, card_order
from webapp.game.sitting import Sitting, replay
from webapp.sources import Sources
from webapp.testing import Browser


def contents(browser):
    signer = SecureCookieSessionInterface().get_signing_serializer(browser.app)
    return signer.loads(browser.client.get_cookie("blackjack").value)


def plant(browser, held):
    signer = SecureCookieSessionInterface().get_signing_serializer(browser.app)
    browser.client.set_cookie("blackjack", signer.dumps(held))


def test_the_cookie_is_guarded_and_lasts_30_days(browser):
    browser.start("Bob")
    cookie = browser.client.get_cookie("blackjack")

    assert (cookie.http_only, cookie.same_site, cookie.secure) == (True, "Lax", False)
    assert abs(cookie.expires - datetime.now(UTC) - timedelta(days=30)) < timedelta(minutes=5)


def test_looking_never_resends_the_cookie(browser):
    browser.start("Bob")

    for url in ["/", "/new", "/?seed=5", "/rounds", "/healthz"]:
        assert "Set-Cookie" not in browser.open(url).headers


def test_a_post_answers_303_to_the_bare_address(browser):
    browser.start("Bob")
    response = browser.client.post("/start", data={"step": 1, "name": "Ann", "seed": 5})

    assert (response.status_code, response.location) == (303, "/")


def test_the_cookie_alone_does_not_give_the_deck(browser, tmp_path):
    page = browser.open("/rounds").submit("#rounds-form", n=13)
    elsewhere = Browser(create_app({"SECRET_KEY": "another", "DATA_DIR": tmp_path}))
    plant(elsewhere, contents(browser))

    dealt = elsewhere.open("/rounds").transcript
    assert dealt[-1].startswith("The score is now")
    assert dealt != page.transcript


def test_hand_10000_fits_in_1_kb_and_takes_one_shuffle(browser):
    rng = random.Random(1)
    name = "".join(chr(rng.randrange(0x20000, 0x2A000)) for _ in range(32))
    cards = " ".join(card.code for card in rng.sample(Deck().deck, 52))
    sitting = Sitting(name, Decks(seed=1))
    for _ in range(10_000):
        sitting = sitting.after_move(Move.STAND).after_again(True)
    page = browser.open(f"/rounds?seed={2**32 - 1}")
    for _ in range(13):
        page = page.submit("#rounds-form")
    browser.start(name, seed=2**32 - 1, cards=cards)
    browser.open("/").submit("#coach-form")
    held = contents(browser) | {"class": "K7MP4X", "browser": Sources().token(), "renewed": 740_000}
    lowest = [card.code for card in Deck().deck if card.rank <= 3]
    long_hands = [" ".join(rng.sample(lowest, 8)) for _ in range(3)]
    worst = [f"10S 10H {hand} stand" for hand in long_hands]
    held["record"] = ",".join(["10000 -1234 1234.123456789 17000 20000 1700 2000", *worst])
    held["classic"].update(step=30_000, earlier=list(sitting.earlier))
    plant(browser, held)

    card_order.cache_clear()
    replay.cache_clear()
    move_on(browser.open("/"))
    assert contents(browser)["classic"]["step"] == 30_001
    assert card_order.cache_info().misses == 1
    assert len("blackjack=" + browser.client.get_cookie("blackjack").value) < 1000


@pytest.mark.parametrize(
    "held",
    [
        {"classic": {"name": "Bob"}},
        {"v": 1, "classic": {"name": "Bob"}, "rounds": {"step": "x"}},
        {"v": 1, "classic": 7, "rounds": []},
    ],
)
def test_an_unreadable_session_starts_afresh(browser, held):
    plant(browser, held)

    assert browser.open("/rounds").submit("#rounds-form").text("#cards-left") == "48"
    assert browser.open("/").submit("#name-form", name="Ann").player.hand.startswith("Ann's")


@pytest.mark.parametrize("version", [None, 0, 99, "2"])
def test_a_readable_cookie_of_an_unknown_format_is_left_unread(browser, version):
    browser.start("Bob")
    plant(browser, contents(browser) | {"v": version})

    assert browser.open("/").soup.select("#name-form")


def test_the_session_and_flash_work_as_in_any_flask_app(app):
    @app.get("/write")
    def write():
        session["x"] = (1, b"two")
        flash("Hello")
        return ""

    app.get("/read")(lambda: repr([session["x"], get_flashed_messages()]))
    browser = Browser(app)
    browser.open("/write")

    assert browser.open("/read").html == "[(1, b'two'), ['Hello']]"


@pytest.mark.parametrize("spoil", [lambda value: value[:-9], lambda value: "x" + value, str.lower])
def test_a_tampered_cookie_starts_at_the_name_form(browser, spoil):
    page = browser.start("Bob")
    browser.client.set_cookie("blackjack", spoil(browser.client.get_cookie("blackjack").value))

    assert page.hit().soup.select("#name-form")


def test_a_move_without_a_cookie_leads_to_the_name_form(browser):
    page = browser.start("Bob")
    browser.client.delete_cookie("blackjack")

    assert page.hit().soup.select("#name-form")
    assert "lost the cookie" in page.hit().text("#notice")


@pytest.mark.parametrize(
    ("url", "form", "fields"),
    [("/", "#name-form", {"name": "Bob"}), ("/rounds", "#rounds-form", {})],
)
def test_blocked_cookies_are_explained(browser, url, form, fields):
    browser.client = Client(browser.app, use_cookies=False)
    page = browser.open(url).submit(form, **fields)

    assert (page.status, page.text("h1")) == (400, "Cookies are blocked")


def test_a_format_2_cookie_opens_whole(tmp_path):
    saved = json.loads((FIXTURES / "cookie-v2.json").read_text(encoding="utf-8"))
    browser = Browser(create_app({"SECRET_KEY": saved["secret"], "DATA_DIR": tmp_path}))
    browser.client.set_cookie("blackjack", saved["cookie"])

    with mock.patch("itsdangerous.TimestampSigner.get_timestamp", return_value=saved["signed_at"]):
        page = browser.open("/")
        summary = page.stand().again("no")
    assert page.transcript == saved["transcript"]
    assert [summary.find(part).attrs for part in ("#score", "#accuracy")] == saved["figures"]
    assert [link["href"] for link in summary.soup.select("#worst a")] == saved["worst"]


def test_a_format_1_cookie_opens_whole(tmp_path):
    saved = json.loads((FIXTURES / "cookie-v1.json").read_text(encoding="utf-8"))
    browser = Browser(create_app({"SECRET_KEY": saved["secret"], "DATA_DIR": tmp_path}))
    browser.client.set_cookie("blackjack", saved["cookie"])

    with mock.patch("itsdangerous.TimestampSigner.get_timestamp", return_value=saved["signed_at"]):
        page = browser.open("/")
        assert "Set-Cookie" not in page.headers
        assert page.soup.select("#odds")
        assert (page.transcript, page.streak) == (saved["transcript"], saved["streak"])
        summary = page.stand().again("no")
        assert [figure.text for figure in summary.soup.select("dd")] == saved["summary"]
        assert saved["accuracy"] in summary.text("#accuracy")
        assert summary.find("#score")["data-hands"] == "1"
        assert "your last 1 of 8 hands" in summary.html
        assert browser.open("/rounds").transcript == ROUNDS[5].splitlines()
