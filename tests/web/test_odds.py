"""The odds page."""

import pytest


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
        ("16", "2D 3D", "“16” is not a card"),
        ("A A A", "A A", "a fifth Ace"),
    ],
)
def test_a_bad_position_names_the_cause_and_keeps_both_fields(browser, player, dealer, cause):
    page = browser.open("/odds").submit("#odds-form", player=player, dealer=dealer)

    assert page.status == 422
    assert cause in page.error
    assert [field["value"] for field in page.soup.select("#odds-form input")] == [player, dealer]


def look_up(browser, player, dealer):
    return browser.open("/odds").submit("#odds-form", player=player, dealer=dealer)


def rows(page, table):
    return [
        " ".join(cell.text for cell in row.select("th, td"))
        for row in page.soup.select(f"{table} tr")
    ]


def test_both_fields_errors_show_at_once(browser):
    page = look_up(browser, "K Q 5", "X 7")

    assert "bust at 25" in page.text("#player-error")
    assert "“X” is not a card" in page.text("#dealer-error")
    assert page.text("title").startswith("Error")


def test_bare_ranks_get_suits_that_neither_field_uses(browser):
    page = look_up(browser, "K K", "KS KH")

    assert page.player.hand == "Player's hand: King of Diamonds, King of Clubs"
    assert page.dealer.hand == "Dealer's hand: King of Spades, King of Hearts"


def test_the_cards_that_bust_a_hit_can_be_counted(browser):
    page = look_up(browser, "10 6", "K 7")

    assert page.text("#busting") == "28 of the 48 unseen cards would bust you."
    assert rows(page, "#next-cards") == [
        "Card A 2 3 4 5 6 7 8 9 10",
        "Left 4 4 4 4 4 3 3 4 4 14",
        "Bust? no no no no no yes yes yes yes yes",
    ]
    assert look_up(browser, "A 5 4", "K 7").text("#busting").startswith("None of the 47 ")


def test_the_dealers_ends_can_be_counted(browser):
    # One card settles it: 4 each of A to 5 among the 48, and 28 that bust.
    assert rows(look_up(browser, "10 8", "K 6"), "#dealer-ends") == [
        "Dealer 17 18 19 20 21 Bust",
        "Hands 8.3 8.3 8.3 8.3 8.3 58.3",
        "You win draw loss loss loss win",
    ]


@pytest.mark.parametrize(
    ("player", "outcome"), [("10 7", "loss"), ("10 8", "draw"), ("A 8", "win")]
)
def test_a_dealer_who_stands_settles_it(browser, player, outcome):
    page = look_up(browser, player, "A 7")

    assert page.text("#dealer-plan").endswith(
        f"18 and takes no card, so it is a sure {outcome} for you."
    )
    assert not page.soup.select("#dealer-ends")


@pytest.mark.parametrize(
    ("player", "dealer", "caption", "group", "row", "column"),
    [
        ("10 6", "K 7", "hard 12 to 20", "hard", "12\N{EN DASH}16", "17"),
        ("A 7", "5 4", "hard 4 to 11", "soft", "18", "9"),
        ("A A A 3 3 3", "A 3", "soft 12 to 21", "hard", "12", "14"),
    ],
)
def test_the_chart_marks_the_looked_up_cell(browser, player, dealer, caption, group, row, column):
    (cell,) = look_up(browser, player, dealer).soup.select("#chart [aria-current]")
    table = cell.find_parent("table")
    heads = [head.text for head in table.select("thead th")]

    assert table.caption.text.endswith(caption)
    assert cell.find_parent("tbody").th.text == f"Your {group} total"
    assert cell.parent.th.text == row
    assert (heads[0], heads[len(cell.find_previous_siblings())]) == ("Dealer", column)


def test_the_result_says_when_these_cards_differ_from_the_chart(browser):
    usual = "For hard 16 against hard 10, the chart says stand."
    exception = look_up(browser, "10 6", "6 4")

    assert look_up(browser, "4 5 7", "8 2").text("#chart-note") == usual
    assert exception.text("#chart-note") == (
        f"{usual} With these very cards, though, it is better to hit."
    )
    assert exception.text(exception.find("#chart-note a")["href"] + " abbr") == "S"


def test_equal_moves_are_no_exception(browser):
    page = look_up(browser, "A A A 7 10", "A K")

    assert page.text("#chart-note") == "For hard 20 against soft 21, the chart says hit."


def test_the_page_leads_to_the_drill(browser):
    assert browser.open("/odds").find("#drill-link")["href"] == "/drill/today"


def test_a_cell_has_a_star_just_when_it_says_the_opposite_of_its_rule(browser):
    starred = 0
    for row in browser.open("/odds").soup.select(".chart tr:has(td)"):
        first, _, last = row.th.text.partition("\N{EN DASH}")
        dealers = [int(head.text) for head in row.find_parent("table").select("[scope=col]")]
        for cell, dealer in zip(row("td"), dealers, strict=True):
            below = {"catch-up": dealer, "soft": 18, "weak": 12, "strong": 17}[cell["data-rule"]]
            for total in range(int(first), int(last or first) + 1):
                assert ("*" in cell.text) == (("H" in cell.text) != (total < below))
            starred += "*" in cell.text

    assert starred


def test_why_leads_back_to_a_solo_game_even_after_other_look_ups(browser):
    table = browser.start("Bob", cards="7 7 9 2 K").hit()
    why = table.follow("#review a")
    mistyped = why.submit("#odds-form", player="x", dealer="K 7")
    for page in (why, mistyped, mistyped.submit("#odds-form", player="10 6")):
        assert page.follow("#back-to-game").html == table.html

    summary = table.again("no")
    assert summary.follow("#worst a").follow("#back-to-game").html == summary.html


@pytest.mark.parametrize(
    "back", ["", "//example.com", "/%5Cexample.com", "/%09/example.com", "javascript:x"]
)
def test_the_way_back_never_leaves_the_site(browser, back):
    page = browser.open(f"/odds?player=10,6&dealer=K,7&back={back}")

    assert not page.soup.select("#back-to-game")
