import numpy as np
import pytest

from samples import ROUNDS, TIFFANY, TIFFANY_CARDS
from webapp.testing import Seat


def test_a_first_visit_asks_for_a_name_and_sets_no_cookie(browser):
    page = browser.open("/")

    assert page.text("h1") == "Welcome to Blackjack"
    assert page.find("#name-form label").get_text() == "Enter your name: "
    assert "Set-Cookie" not in page.headers


def test_two_words_are_refused_and_kept(browser):
    page = browser.open("/?seed=5").submit("#name-form", name="Bob Brown")

    assert (page.status, page.error) == (422, "ERROR Must only be 1 word")
    assert page.find("[name=name]")["value"] == "Bob Brown"
    assert page.find(".error")["id"] in page.find("[name=name]")["aria-describedby"]
    assert page.submit("#name-form", name="Bob").player.hand == (
        "Bob's hand: 9 of Hearts, 4 of Hearts"
    )


def test_the_last_sample(browser):
    page = browser.open(f"/?cards={TIFFANY_CARDS}").submit("#name-form", name="Tiffany")
    assert page.url == "http://localhost/"
    assert page.dealer == Seat("Dealer's hand: Queen of Clubs, 3 of Spades", "Total: 13")
    assert (page.text(".prompt"), page.text(".badge")) == ("hit or stand?", "Practice")
    assert not page.soup.select("#result")

    page = page.hit().hit()
    assert page.transcript == TIFFANY.splitlines()
    assert page.text("#again-form .prompt") == "Would you like to play again (yes/no):"


@pytest.mark.parametrize(
    ("cards", "result", "streak"),
    [
        ("KS 9S KH 6H QH", ["Dealer busts!", "Bob wins!"], 1),
        ("KS 9S KH 8H", ["Bob wins!"], 1),
        ("KS 9S KH QH", ["Dealer wins!"], 0),
        ("KS 9S KH 9H", ["Draw"], 0),
    ],
)
def test_endings(browser, cards, result, streak):
    page = browser.start("Bob", cards=cards).stand()

    assert (page.result, page.streak) == (result, streak)
    assert not page.soup.select("#turn-form")


def test_three_aces_and_a_six_beat_seventeen(browser):
    page = browser.start("Bob", cards="AS AH 10D 7C AD 6H").hit().hit().stand()

    assert (page.player.total, page.result) == ("Total: 19", ["Bob wins!"])


def test_the_player_is_asked_at_21(browser):
    assert browser.start("Bob", cards="AS KS 2H 3H 5S").hit().player.total == "Total: 16"


def test_the_dealers_hand_is_printed_after_each_draw(browser):
    page = browser.start("Bob", cards="KS 9S 2H 3H 9H 4H").stand()

    assert page.transcript[4:] == [
        "hit or stand? stand",
        "Dealer's hand: 2 of Hearts, 3 of Hearts, 9 of Hearts",
        "Total: 14",
        "Dealer's hand: 2 of Hearts, 3 of Hearts, 9 of Hearts, 4 of Hearts",
        "Total: 18",
        "Bob wins!",
    ]
    assert [card["data-rank"] for card in page.soup.select(".card.new")] == ["9", "4"]


def test_typed_answers(browser):
    page = browser.start("Bob", cards="KS 9S KH 8H").submit("#typed-form", choice="s")
    assert (page.status, page.error) == (422, "ERROR: Only enter 'hit' or 'stand'")
    box = page.find("#typed-form [name=choice]")
    assert (box["value"], box["placeholder"]) == ("", "You typed “s”")

    page = page.submit("#typed-form", choice=" Stand ").submit("#typed-form", choice="y")
    assert (page.status, page.error) == (422, "ERROR: Only enter 'yes' or 'no'")
    assert page.result == ["Bob wins!"]

    assert page.submit("#typed-form", choice="YES").result == []


def test_no_leads_to_a_summary_and_play_goes_on(browser):
    summary = browser.start("Bob", seed=4, cards="KS 9S KH 8H").stand().again("no")
    figures = {row.dt.text: row.dd.text for row in summary.soup.select("#summary dl div")}
    assert figures == {
        "Hands": "1",
        "Wins": "1",
        "Draws": "0",
        "Losses": "0",
        "Win streak": "1",
        "Best streak": "1",
    }

    page = summary.submit("#play-on-form", choice="yes")
    assert (page.player.hand, page.streak) == ("Bob's hand: 9 of Hearts, 4 of Hearts", 1)


@pytest.mark.parametrize(
    ("link", "is_table_first"),
    [({}, True), ({"seed": 0}, False), ({"cards": "KS 9S KH 8H"}, False)],
)
def test_only_a_practice_game_puts_its_text_first_and_for_all_its_hands(
    browser, link, is_table_first
):
    first = browser.start("Bob", **link)
    second = first.stand().again()
    third = second.stand().again("no").submit("#play-on-form", choice="yes")

    for page in (first, second, third):
        assert ("table-first" in page.find(".game")["class"]) == is_table_first
        assert bool(page.soup.select(".badge")) != is_table_first


def test_a_student_has_the_table_first_even_with_chosen_cards(lesson):
    own = lesson.join("Ann")
    lesson.deal()
    shared = own.follow("#refresh")

    assert shared.soup.select(".table-first #shared")
    assert own.soup.select(".table-first")


def test_chosen_cards_are_for_the_first_hand_only(browser):
    second = browser.start("Bob", seed=4, cards="KS 9S KH 8H").stand().again()

    assert second.transcript == browser.start("Bob", seed=5).transcript


def test_the_best_streak_outlasts_a_loss(browser):
    page = browser.start("Bob", seed=4, cards="KS 9S KH 8H")
    shown = [page, page := page.stand(), page.again().stand()]

    assert [(each.streak, each.text("#best-streak")) for each in shown] == [
        (0, "0"),
        (1, "1"),
        (0, "1"),
    ]


@pytest.mark.parametrize(
    ("cards", "move", "before"),
    [
        ("KS 9S KH 8H", "stand", "hit or stand? stand"),
        ("KS 9S 2H 3H 9H KH", "stand", "hit or stand? stand"),
        ("KS 9S 2H 3H 9H", "hit", "Total: 28"),
    ],
)
def test_the_lines_that_wait_for_the_table_are_the_dealers_and_the_result(
    browser, cards, move, before
):
    page = browser.start("Bob", cards=cards).submit("#turn-form", choice=move)
    waiting = page.transcript[page.transcript.index(before) + 1 :]

    assert page.text("#transcript .closing").splitlines() == waiting
    assert page.result[-1] not in page.text("title")


def test_the_first_page_links_to_the_handouts_samples(browser):
    tiffany, *rounds = (link["href"] for link in browser.open("/").soup.select("#samples a"))

    assert browser.open(tiffany).submit("#name-form").hit().hit().transcript == TIFFANY.splitlines()
    for link, run in zip(rounds, ROUNDS.values(), strict=True):
        page = browser.open(link).submit("#rounds-form", n=2).submit("#declare-form")
        assert page.transcript == run.splitlines()


def test_a_new_name_starts_an_ordinary_game(browser):
    summary = browser.start("Bob", cards="KS 9S KH 8H").stand().again("no")
    page = summary.follow("#new-game").submit("#name-form", name="Ann")

    assert page.player.hand.startswith("Ann's hand: ")
    assert (page.streak, page.soup.select(".badge")) == (0, [])


def test_opening_a_practice_link_changes_nothing(browser):
    page = browser.start("Bob")

    assert browser.open("/?seed=5").text(".badge") == "Practice, seed 5"
    assert browser.open("/").html == page.html


@pytest.mark.parametrize(
    ("query", "named"),
    [
        ("seed=five", "“five”"),
        ("seed=4294967296", "“4294967296”"),
        ("cards=7C,1X", "“1X” is not a card"),
        ("cards=7C,7c", "7C is repeated"),
        ("seed=1&seed=2", "“seed” was given more than once"),
    ],
)
def test_a_bad_practice_link_names_the_cause_and_can_be_mended(browser, query, named):
    page = browser.open(f"/?{query}")
    assert page.status == 422
    assert named in page.error

    assert page.submit("#practice-form", seed=5, cards="").text(".badge") == "Practice, seed 5"


@pytest.mark.parametrize("name", ["<b>x</b>", "{{7*7}}", '"><i>', "&amp;"])
def test_a_name_stays_text(browser, name):
    page = browser.start(name, cards="KS 9S KH 8H").stand()

    assert page.result == [f"{name} wins!"]
    assert page.player.hand.startswith(f"{name}'s hand")
    assert page.again("no").text("h1").endswith(name)
    assert browser.open("/new").find("[name=name]")["value"] == name


def test_the_pages_leave_the_global_generator_alone(browser):
    np.random.seed(1)
    browser.start("Bob").stand().again()
    browser.open("/rounds").submit("#rounds-form")

    assert np.random.random() == np.random.RandomState(1).random()


def test_the_driver_refuses_a_form_or_field_that_is_not_there(browser):
    with pytest.raises(LookupError, match="no #turn-form"):
        browser.open("/").hit()
    with pytest.raises(LookupError, match="“XX” is not a card"):
        browser.start("Bob", cards="XX")
    with pytest.raises(LookupError, match="no field nmae"):
        browser.open("/").submit("#name-form", nmae="Bob")


def test_the_table_counts_wins_and_losses(browser):
    page = browser.start("Bob", seed=4, cards="KS 9S KH 8H").stand()
    assert page.text("#tally span") == "Won 1, lost 0"

    assert page.again().stand().text("#tally span") == "Won 1, lost 1"


def test_a_practice_link_with_two_wrong_fields_names_both(browser):
    page = browser.open("/?seed=x&cards=7C,7C")

    assert [error["id"] for error in page.soup.select(".error")] == ["seed-error", "cards-error"]
