"""The cookie: what is in it, how long it lasts, and what happens without it."""

import random
import time
from datetime import UTC, datetime, timedelta

import pytest
from flask import flash, get_flashed_messages, session
from werkzeug.test import Client

from support import SECRET, contents, move_on, plant
from webapp import create_app
from webapp.game import Deck
from webapp.game.classic import Move
from webapp.game.decks import Decks, card_order
from webapp.game.sitting import Sitting
from webapp.sources import Sources
from webapp.testing import Browser
from webapp.web.drill_places import SETS_KEPT, Place, write_place
from webapp.web.saved import key_mark


def test_the_cookie_is_guarded_and_lasts_400_days(browser):
    browser.start("Bob")
    cookie = browser.client.get_cookie("blackjack")

    assert (cookie.http_only, cookie.same_site, cookie.secure) == (True, "Lax", False)
    assert abs(cookie.expires - datetime.now(UTC) - timedelta(days=400)) < timedelta(minutes=5)


def test_looking_never_resends_the_cookie(browser):
    browser.start("Bob")

    for url in ["/", "/new", "/?seed=5", "/rounds", "/healthz"]:
        assert "Set-Cookie" not in browser.open(url).headers


def test_a_post_answers_303_to_the_bare_address(browser):
    browser.start("Bob")
    response = browser.client.post("/start", data={"step": 1, "name": "Ann", "seed": 5})

    assert (response.status_code, response.location) == (303, "/")


def test_the_cookie_alone_does_not_give_the_deck(browser, tmp_path):
    page, held = browser.open("/rounds").submit("#rounds-form", n=13), contents(browser)
    elsewhere = Browser(create_app({"SECRET_KEY": "another", "DATA_DIR": tmp_path}))
    held["rounds"]["key"] = key_mark(b"another")
    plant(elsewhere, held)

    dealt = elsewhere.open("/rounds").transcript
    assert dealt[-1].startswith("The score is now")
    assert dealt != page.transcript


@pytest.mark.slow
def test_hand_10000_fits_in_1500_bytes_and_takes_one_shuffle(browser):
    rng = random.Random(1)
    name = "".join(chr(rng.randrange(0x20000, 0x2A000)) for _ in range(32))
    cards = " ".join(card.code for card in rng.sample(Deck().deck, 52))
    sitting = Sitting(name, Decks(seed=1))
    for _ in range(10_000):
        sitting = sitting.after_move(Move.STAND).after_again(True)
    page = browser.open(f"/rounds?seed={2**32 - 1}")
    for _ in range(13):
        page = page.submit("#rounds-form")
    page = browser.start(name, seed=2**32 - 1, cards=cards).submit("#coach-form")
    member = {"class": "K7MP4X", "browser": Sources().token(), "renewed": 20_813}
    places = [
        Place(rng.getrandbits(32), "".join(rng.choices("hs", k=10))) for _ in range(SETS_KEPT)
    ]
    member |= {"drill": " ".join(map(write_place, places)), "teacher": Sources().token()}
    plant(browser, contents(browser) | member)
    assert len("blackjack=" + browser.client.get_cookie("blackjack").value) < 1500
    page.stand().again()
    held = contents(browser)
    lowest = [card.code for card in Deck().deck if card.rank <= 3]
    long_hands = [" ".join(rng.sample(lowest, 8)) for _ in range(7)]
    worst = [f"10S 10H {hand} stand" for hand in long_hands[:3]]
    habits = zip(["KS QH", "JD 4C", "9C 6H", "5D 5S"], long_hands[3:], strict=True)
    held["habits"] = ",".join(f"{rng.random() * 999:.6f} {up} {hand} hit" for up, hand in habits)
    held["record"] = ",".join(["10000 -1234 1234.123456789 17000 20000 1700 2000", *worst])
    held["classic"].update(step=30_000, earlier=list(sitting.earlier))
    plant(browser, held)

    card_order.cache_clear()
    move_on(browser.open("/"))
    assert contents(browser)["classic"]["step"] == 30_001
    assert card_order.cache_info().misses == 1
    assert len("blackjack=" + browser.client.get_cookie("blackjack").value) < 1500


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
    assert "did not send the cookie" in page.hit().text("#notice")


@pytest.mark.parametrize(
    ("url", "form", "fields"),
    [
        ("/", "#name-form", {"name": "Bob"}),
        ("/rounds", "#rounds-form", {}),
        ("/class", "#open-class-form", {}),
    ],
)
def test_blocked_cookies_are_explained_and_allowing_them_is_enough(browser, url, form, fields):
    browser.client = Client(browser.app, use_cookies=False)
    page = browser.open(url).submit(form, **fields)

    assert "If cookies are blocked, allow them" in page.text("#notice")

    browser.client = Client(browser.app)
    page = browser.open(page.url).submit(form, **fields)
    assert page.soup.select("#player, .round, #class-code")
    assert not page.soup.select("#notice")


def under(browser, folder, **config):
    """Take a browser's cookie to a site with other settings."""
    moved = Browser(create_app({"DATA_DIR": folder, "TESTING": True, **config}))
    moved.client.set_cookie("blackjack", browser.client.get_cookie("blackjack").value)
    return moved


@pytest.mark.parametrize("version", [2, 3])
def test_games_keep_their_cards_under_a_fallback_key_and_are_lost_without(
    browser, tmp_path, version
):
    browser.open("/rounds").submit("#rounds-form")
    browser.start("Bob").stand()
    if version == 2:
        held = contents(browser) | {"v": 2}
        del held["classic"]["key"], held["rounds"]["key"], held["habits"], held["home"]
        plant(browser, held)
    rotated = under(browser, tmp_path, SECRET_KEY="new", SECRET_KEY_FALLBACKS=["older", SECRET])
    for _ in range(6):
        assert move_on(rotated.open("/")).html == move_on(browser.open("/")).html
    assert rotated.open("/rounds").html == browser.open("/rounds").html

    dropped = under(rotated, tmp_path, SECRET_KEY="new")
    for url, form, fields in [
        ("/", "#name-form", {"name": "Bob"}),
        ("/rounds", "#rounds-form", {}),
    ]:
        page = dropped.open(url)
        assert "game is lost" in page.text("#notice")
        assert not page.submit(form, **fields).soup.select("#notice")


def test_a_new_game_begins_under_the_newest_key_and_outlives_the_older(app, browser):
    app.config["SECRET_KEY_FALLBACKS"] = ["older"]
    page = browser.start("Bob")
    app.config["SECRET_KEY_FALLBACKS"] = None

    assert browser.open("/").html == page.html


def test_moves_that_do_not_fit_their_cards_are_a_lost_game(browser):
    page = browser.start("Bob", cards="KS QS 2H 3H KH")
    held = contents(browser)
    held["classic"]["moves"] = "hit stand"
    plant(browser, held)

    assert "game is lost" in page.stand().text("#notice")


@pytest.mark.parametrize(("days", "is_kept"), [(-1, True), (399, True), (401, False)])
def test_a_cookie_expires_but_outlives_a_clock_that_steps_back(browser, monkeypatch, days, is_kept):
    browser.start("Bob")
    then = time.time() + days * 24 * 60 * 60
    monkeypatch.setattr("time.time", lambda: then)

    assert bool(browser.open("/").soup.select("#turn-form")) == is_kept


def test_flasks_cookie_settings_mean_what_they_say(tmp_path):
    config = {
        "SESSION_COOKIE_NAME": "second",
        "SESSION_COOKIE_SAMESITE": "Strict",
        "SESSION_COOKIE_PATH": "/rounds",
        "PERMANENT_SESSION_LIFETIME": 3600,
    }
    browser = Browser(create_app({"DATA_DIR": tmp_path, **config}))
    page = browser.open("/rounds").submit("#rounds-form")
    cookie = browser.client.get_cookie("second", path="/rounds")

    assert (page.text("#cards-left"), cookie.same_site) == ("48", "Strict")
    assert abs(cookie.expires - datetime.now(UTC) - timedelta(hours=1)) < timedelta(minutes=5)


def test_two_copies_on_one_host_can_keep_their_cookies_apart(lesson, tmp_path, monkeypatch):
    monkeypatch.setenv("BLACKJACK_COOKIE_NAME", " other ")
    lesson.teacher.client.application = create_app({"DATA_DIR": tmp_path / "other"})
    lesson.teacher.open("/class")
    lesson.teacher.client.application = lesson.app

    assert lesson.teacher.client.get_cookie("other")
    assert lesson.controls().status == 200


def test_a_look_leaves_a_cookie_that_another_key_signed_but_a_form_works(lesson, tmp_path):
    stranded = under(lesson.teacher, tmp_path, SECRET_KEY="set by mistake")
    pages = [stranded.open(url) for url in ("/class", "/", f"{lesson.url}/teacher", lesson.url)]
    assert [page.url for page in pages if "Set-Cookie" in page.headers] == []
    assert under(stranded, tmp_path, SECRET_KEY=SECRET).open(pages[2].url).status == 200

    assert pages[3].submit("#name-form", name="Sam").stand().result


@pytest.mark.parametrize(
    ("url", "form", "fields"),
    [
        ("/?cards=7C,2S,QC,3S&seed=5&coached=1", "#name-form", {"name": "Bob"}),
        ("/rounds?seed=5", "#rounds-form", {}),
    ],
)
def test_blocked_cookies_do_not_cost_a_practice_link_its_deck(browser, url, form, fields):
    browser.client = Client(browser.app, use_cookies=False)
    told = browser.open(url).submit(form, **fields)
    assert "reload" in told.text("#notice")

    dealt = [Browser(browser.app).open(each).submit(form, **fields) for each in (told.url, url)]
    assert dealt[0].html == dealt[1].html
