import pytest

from webapp.analysis import odds
from webapp.analysis.hard_hands import hard_hands
from webapp.game.notation import write_cards
from webapp.game.player import hand_total
from webapp.testing import Browser


@pytest.mark.parametrize("seed", [*range(40), 2**32 - 1])
def test_a_set_is_balanced_varied_and_clear(seed):
    hands = hard_hands(seed)
    found = [odds(cards[:2], cards[2:]) for cards in hands]
    totals = [hand_total([card.get_value() for card in cards[:2]]) for cards in hands]

    assert sorted(each.best for each in found) == ["hit"] * 5 + ["stand"] * 5
    assert min(each.margin for each in found) >= 0.05
    assert sum((each.best == "hit") == (n < 17) for each, n in zip(found, totals, strict=True)) == 4
    assert len({tuple(card.get_value() for card in cards) for cards in hands}) == 10


def test_a_seeds_set_never_changes():
    assert [write_cards(cards) for cards in hard_hands(5)[:2]] == ["4S 10H 2S 3H", "7D JH 2C 2D"]


def test_ten_answers_give_a_score_the_misses_and_a_link_to_the_same_ten(browser):
    running = browser.start("Bob")
    first = page = running.follow("nav a[href$=drill]")
    for _ in range(10):
        assert not page.soup.select("#odds, #review")
        answered = page.hit()
        assert (answered.player, answered.dealer) == (page.player, page.dealer)
        is_right = answered.text("#odds th") == "Hit is better"
        assert answered.find("#review li")["data-best"] == str(is_right).lower()
        assert answered.follow("#review a").find("#odds") == answered.find("#odds")
        page = answered.submit("#next-form")

    assert (page.find("#drill-score")["data-right"], page.find("#drill-score")["data-asked"]) == (
        "5",
        "10",
    )
    assert len(page.soup.select("#misses li")) == 5
    assert Browser(browser.app).open(page.text("#same-ten")).html == first.html
    assert page.follow("#ten-more").soup.select("#turn-form")
    assert browser.open("/").html == running.html


def test_it_needs_no_cookie_and_a_double_tap_is_one_answer(browser):
    page = browser.open("/drill?seed=5")

    assert page.stand().html == page.stand().html
    assert browser.client.get_cookie("blackjack") is None


@pytest.mark.parametrize(
    ("query", "cause"),
    [("seed=x", "“x”"), ("seed=1&answers=x", "h or s"), (f"seed=1&answers={'h' * 11}", "up to 10")],
)
def test_a_broken_link_names_the_cause(browser, query, cause):
    page = browser.open(f"/drill?{query}")

    assert (page.status, cause in page.error) == (422, True)


@pytest.mark.parametrize("choice", ["hit", "nonsense"])
@pytest.mark.parametrize(
    ("query", "cause"), [("answers=h", "no seed"), (f"seed=1&answers={'h' * 10}", "All 10 hands")]
)
def test_an_answer_to_no_hand_is_refused(browser, query, cause, choice):
    answer = browser.client.post(f"/drill/turn?{query}", data={"choice": choice})

    assert (answer.status_code, cause in answer.text) == (422, True)


def test_the_scores_own_address_offers_the_same_ten_and_folds_the_misses_by_rule(browser):
    page = browser.open(f"/drill?seed=5&answers={'h' * 10}")
    groups = page.soup.select("details#misses:not([open]) [data-rule]")

    assert page.follow("main a").html == browser.open("/drill?seed=5").html
    assert [(group["data-rule"], len(group("li"))) for group in groups] == [
        ("weak", 4),
        ("soft", 1),
    ]
