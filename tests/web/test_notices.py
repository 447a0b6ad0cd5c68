"""Playing alone, nothing is discarded or replaced in silence."""

import pytest
from itsdangerous import URLSafeSerializer

from samples import ROUNDS
from webapp.web.notices import STALE

SAFE_TO_HIT = "2S 3S KH QH 4S"


def test_a_stale_move_is_named_once_without_writing_the_cookie(browser):
    older = browser.start("Bob", cards=SAFE_TO_HIT)
    assert not older.hit().soup.select("#notice")
    refusal = browser.client.post("/turn", data={"step": 1, "choice": " Stand"})
    page = browser.open(refusal.location)

    assert refusal.status_code == 303
    assert page.text("#notice") == STALE
    assert page.player.total == "Total: 9"
    assert not any("Set-Cookie" in each.headers for each in (refusal, page))
    assert not browser.open("/").soup.select("#notice")
    assert not page.stand().soup.select("#notice")


@pytest.mark.parametrize("words", ["Pay+me", "", URLSafeSerializer("x", "notice").dumps("Pay me")])
def test_an_address_cannot_put_its_own_words_in_a_notice(browser, words):
    assert not browser.open(f"/?notice={words}").soup.select("#notice")


def test_a_stand_that_is_sent_again_is_not_called_unplayed(browser):
    dealt = browser.start("Bob", cards="KS 9S KH 8H")
    dealt.stand()
    page = dealt.stand()

    assert page.result == ["Bob wins!"]
    assert page.text("#notice") == (
        "That press came from an older page, so it changed nothing. This is how things stand now."
    )


def test_a_cookie_that_cannot_be_read_is_told_from_one_that_did_not_come(browser):
    page, rounds = browser.start("Bob"), browser.open("/rounds").submit("#rounds-form")
    browser.client.set_cookie("blackjack", "signed by another key")
    for answer in (page.hit(), rounds.submit("#rounds-form")):
        assert answer.text("#notice").startswith("Your game is lost")

    browser.client.delete_cookie("blackjack")
    assert "did not send the cookie" in page.hit().text("#notice")


def test_an_older_name_form_comes_back_filled_in(browser):
    older = browser.open(f"/?cards={SAFE_TO_HIT}&seed=5")
    bobs = browser.start("Bob")
    form = older.submit("#name-form", name="Ann")

    assert form.text("#notice") == STALE
    assert "Bob's at hand 1" in form.text("#replaces")
    assert form.follow("#replaces a").html == bobs.html
    anns = form.submit("#name-form")
    assert anns.player.hand == "Ann's hand: 2 of Spades, 3 of Spades"
    assert anns.text(".badge") == "Practice, seed 5"


def test_a_double_tap_on_the_name_form_is_one_game(browser):
    form = browser.open("/")

    assert form.submit("#name-form", name="Ann").html == form.submit("#name-form", name="Ann").html


def test_an_older_rounds_link_does_not_show_another_games_score(browser):
    older = browser.open("/rounds?seed=5")
    browser.open("/rounds?seed=15").submit("#rounds-form", n=2)
    page = older.submit("#declare-form")

    assert page.text("#notice") == STALE
    assert (page.result, page.text(".badge")) == ([], "Practice, seed 5")
    assert "stands at 1 to 1" in page.text("#replaces")
    assert page.follow("#replaces a").transcript == ROUNDS[15].splitlines()[:-2]


@pytest.mark.parametrize("form", ["#rounds-form", "#new-game-form"])
def test_stale_rounds_forms(browser, form):
    older = browser.open("/rounds").submit("#rounds-form")
    older.submit("#rounds-form")
    page = older.submit(form)

    assert (page.text("#notice"), page.text("#cards-left")) == (STALE, "44")


def test_too_many_rounds_says_how_many_remain(browser):
    page = browser.open("/rounds").submit("#rounds-form", n=10).submit("#rounds-form", n=4)

    assert page.result == ["NOT ENOUGH CARDS TO PLAY"]
    assert page.text("#rounds-left") == "The deck has cards for 3 more rounds."


def test_someone_else_can_start_in_mid_hand(browser):
    page = browser.start("Bob").follow("#new-game").submit("#name-form", name="Ann")

    assert page.player.hand.startswith("Ann's")


def test_a_game_from_a_practice_link_is_called_practice_to_its_end(browser):
    for seed in (None, 5):
        first = browser.start("Bob", cards=SAFE_TO_HIT, seed=seed)
        second = first.stand().again()
        for page in (first, second, second.stand().again("no")):
            assert page.text(".badge").startswith("Practice")


def test_the_name_form_says_what_a_new_game_erases(browser):
    def warning(page):
        return " ".join(page.follow("#new-game").text("#replaces").split())

    assert "erases" not in warning(browser.start("Bob"))
    assert "erases that game's score." in warning(browser.start("Bob", cards="K 9 K Q").stand())
    won = browser.start("Bob", cards="K Q K 9", seed=5).stand()
    assert "score and its best streak of 1." in warning(won)
    lost = won.again().hit()
    while not lost.result:
        lost = lost.hit()
    assert (lost.streak, "best streak of 1." in warning(lost)) == (0, True)
