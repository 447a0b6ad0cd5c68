"""The coach, the odds page and the lab."""

import subprocess
import sys
import threading

import pytest

from webapp.analysis import odds, simulate
from webapp.web import lab


def shown(page, move):
    row = page.find(f"#odds [data-move={move}]")
    return [row[f"data-{outcome}"] for outcome in ("win", "draw", "loss")]


def test_the_coach_is_off_until_asked_and_changes_no_line(browser):
    plain = browser.start("Bob", cards="10S 6H KD 7C")
    assert not plain.soup.select("#odds")

    coached = plain.submit("#coach-form")
    assert coached.text("#odds th") == "Hit is better"
    assert shown(coached, "stand") == ["0.000000", "0.000000", "1.000000"]
    assert shown(coached, "hit") == [f"{p:.6f}" for p in odds("10S 6H", "KD 7C").hit]
    assert coached.transcript == plain.transcript

    assert browser.start("Ann").soup.select("#odds")
    assert not coached.submit("#coach-form").soup.select("#odds")


def test_the_coach_does_not_peek_at_the_deck(browser):
    lucky = browser.start("Bob", cards="10S 6H KD 7C 5S").submit("#coach-form")
    doomed = browser.start("Bob", cards="10S 6H KD 7C KS")

    assert lucky.find("#odds") == doomed.find("#odds")


def test_the_review_and_the_accuracy(browser):
    page = browser.start("Bob", seed=4, cards="10S 2H KD 7C 4S").submit("#coach-form").hit().stand()
    first, second = (100 * odds(cards, "KD 7C").margin for cards in ("10S 2H", "10S 2H 4S"))
    assert [line.text for line in page.soup.select("#review li")] == [
        f"Hit on 12 was best: stand costs {first:.1f}.",
        f"Stand on 16 cost {second:.1f}: hit was best.",
    ]

    summary = page.again("no")
    assert summary.text("#accuracy") == "Accuracy 50%: you chose the best move 1 of 2 times."

    # Seed 5 deals 13 against 14, where standing is best.
    summary = summary.submit("#play-on-form", choice="yes").stand().again("no")
    assert "2 of 3" in summary.text("#accuracy")
    assert "of 1 " in browser.start("Ann").stand().again("no").text("#accuracy")


def test_a_player_who_never_asks_solves_nothing():
    code = """
import gc
from webapp.analysis.hands import HandTable
from webapp.testing import Browser
Browser().start("Bob").stand().again().stand().again("no")
raise SystemExit(any(type(made) is HandTable for made in gc.get_objects()))
"""
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_the_odds_page_shows_the_coachs_view_and_offers_the_position(browser):
    page = browser.open("/odds").submit("#odds-form", player=" 10s 6h", dealer="kd, 7c")
    table = page.follow("#play-position").submit("#name-form", name="Bob").submit("#coach-form")

    assert table.player.hand == "Bob's hand: 10 of Spades, 6 of Hearts"
    assert table.find("#odds") == page.find("#odds")
    assert not browser.open("/odds?player=10S,2H,4D&dealer=KD,7C").soup.select("#play-position")


@pytest.mark.parametrize(
    ("player", "dealer", "cause"),
    [
        ("KS QS 5S", "2D 3D", "bust at 25"),
        ("KS", "2D 3D", "at least two cards, not 1"),
        ("KS QS", "2D 3D 4D", "exactly two cards, not 3"),
        ("KS QS", "", "exactly two cards, not 0"),
        ("KS QS", "KS 3D", "KS is repeated"),
        ("10 6", "2D 3D", "“10” is not a card"),
    ],
)
def test_a_bad_position_names_the_cause_and_keeps_both_fields(browser, player, dealer, cause):
    page = browser.open("/odds").submit("#odds-form", player=player, dealer=dealer)

    assert page.status == 422
    assert cause in page.error
    assert [field["value"] for field in page.soup.select("#odds-form input")] == [player, dealer]


def counts(page):
    names = ("wins", "draws", "losses")
    return {
        row["data-strategy"]: tuple(int(row[f"data-{name}"]) for name in names)
        for row in page.soup.select("#lab [data-strategy]")
    }


@pytest.mark.parametrize("hands", [1, 2, 99, 20_000])
def test_the_lab_shows_the_simulators_counts(browser, hands):
    page = browser.open(f"/lab?hands={hands}&seed=7&strategy=BEST&strategy=15,stand&strategy=15")

    assert counts(page) == {name: simulate(name, hands, 7) for name in ("best", "15", "stand")}
    assert page.find("[data-strategy]")["data-hands"] == str(hands)
    assert len(page.soup.select(".plot polyline")) == 3


def test_the_line_ends_at_the_win_rate(browser):
    page = browser.open("/lab?hands=5000&seed=1&strategy=17")
    labels = page.soup.select(".plot .up")
    low, high = (int(label.text.rstrip("%")) for label in (labels[0], labels[-1]))
    x, y = map(float, page.find(".plot polyline")["points"].split()[-1].split(","))

    assert x == 100
    assert high - y / 100 * (high - low) == pytest.approx(counts(page)["17"][0] / 50, abs=0.06)


def test_a_visit_without_a_seed_gets_one_that_repeats_it(browser):
    page = browser.open("/lab?hands=1,000")

    assert f"seed={page.text('.badge').removeprefix('Seed ')}&" in page.url
    assert browser.open(page.url).html == page.html
    assert counts(page.submit("#lab-form")) == counts(page)


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("hands=100001", "from 1 to 100,000, not “100001”"),
        ("hands=0", "not “0”"),
        ("seed=x", "not “x”"),
        ("strategy=11", "“11” is not a strategy"),
        ("strategy=12,13,14,15,16", "at most 4 strategies, not 5"),
    ],
)
def test_bad_lab_settings(browser, query, cause):
    page = browser.open(f"/lab?{query}")

    assert page.status == 422
    assert cause in page.error


def test_a_full_lab_refuses_at_once_and_frees_its_places(browser, monkeypatch):
    monkeypatch.setattr(lab, "places", threading.BoundedSemaphore(1))
    with lab.places:
        assert browser.open("/lab?hands=10&seed=1").status == 503

    assert [browser.open("/lab?hands=10&seed=1").status for _ in range(2)] == [200, 200]
