"""A cookie of any release opens whole."""

import json
from unittest import mock

import pytest

from samples import ROUNDS
from support import FIXTURES, contents, drilled, plant
from webapp import create_app
from webapp.classroom import teachers
from webapp.testing import Browser


def position_of(why):
    return why["href"].partition("&back=")[0]


def test_a_format_2_cookie_opens_whole(tmp_path):
    saved = json.loads((FIXTURES / "cookie-v2.json").read_text(encoding="utf-8"))
    browser = Browser(create_app({"SECRET_KEY": saved["secret"], "DATA_DIR": tmp_path}))
    browser.client.set_cookie("blackjack", saved["cookie"])

    with mock.patch("itsdangerous.TimestampSigner.get_timestamp", return_value=saved["signed_at"]):
        page = browser.open("/")
        summary = page.stand().again("no")
    assert page.transcript == saved["transcript"]
    assert [summary.find(part).attrs for part in ("#score", "#accuracy")] == saved["figures"]
    # The three mistakes that it kept are of one kind, so the costliest stands for them.
    assert position_of(summary.find("#habit[data-rule=catch-up] a")) == saved["worst"][0]
    assert len(contents(browser)["record"].split(",")) == 1 + len(saved["worst"])


@pytest.mark.parametrize("version", [3, 4, 5])
def test_a_later_cookie_opens_whole(tmp_path, version):
    saved = json.loads((FIXTURES / f"cookie-v{version}.json").read_text(encoding="utf-8"))
    browser = Browser(create_app({"SECRET_KEY": saved["secret"], "DATA_DIR": tmp_path}))
    browser.client.set_cookie("blackjack", saved["cookie"])

    with mock.patch("itsdangerous.TimestampSigner.get_timestamp", return_value=saved["signed_at"]):
        page, rounds = browser.open("/"), browser.open("/rounds")
        summary = page.stand().again("no")
        drill = browser.open("/drill?seed=5")
    answers = saved.get("drill_place", "").partition("answers=")[2]
    assert drill.text("h1") == f"{len(answers) + 1} of 10"
    assert drill.text(".count") == drilled(Browser(browser.app), 5, answers).text(".count")
    assert [page.transcript, rounds.transcript] == saved["transcripts"]
    assert [summary.find(f"#{each['id']}").attrs for each in saved["figures"]] == saved["figures"]
    assert list(map(position_of, summary.soup.select("#habit a, #worst a"))) == saved["mistakes"]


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


@pytest.mark.parametrize(
    ("practice", "in_class"), [({}, True), ({"seed": 0}, False), ({"cards": "2S"}, False)]
)
def test_a_format_2_member_leads_to_the_class_unless_they_were_practising(
    lesson, browser, practice, in_class
):
    lesson.join("Sam", browser)
    browser.start("Sam", **practice)
    held = contents(browser) | {"v": 2}
    del held["classic"]["key"], held["habits"], held["home"]
    plant(browser, held)

    assert bool(browser.open("/").soup.select("#membership")) == in_class


def test_a_format_3_cookie_goes_on_counting(browser):
    browser.start("Ann", seed=5).stand().again()
    held = contents(browser) | {"v": 3}
    del held["chosen"]
    plant(browser, held)

    assert browser.open("/").stand().again("no").find("#score")["data-hands"] == "2"


def test_a_format_5_cookie_keeps_its_verdict_its_try_and_the_id_that_it_teaches_under(tmp_path):
    saved = json.loads((FIXTURES / "cookie-v5.json").read_text(encoding="utf-8"))
    browser = Browser(create_app({"SECRET_KEY": saved["secret"], "DATA_DIR": tmp_path}))
    browser.client.set_cookie("blackjack", saved["cookie"])

    with mock.patch("itsdangerous.TimestampSigner.get_timestamp", return_value=saved["signed_at"]):
        score = browser.open("/drill?seed=6").submit("#next-form")
        code = browser.open("/class").submit("#open-class-form").text("#class-code")
    assert score.text("#drill-result") == saved["drill_result"]
    taught = teachers.taught_by(browser.app.extensions["class_store"], saved["teacher"])
    assert [each.code for each in taught] == [code]
