from collections import Counter

import pytest

from webapp.analysis import odds


def split(lesson):
    return [vote.text.split() for vote in lesson.board().soup.select("[data-vote]")]


def test_everyone_gets_the_hand_and_then_their_own_back(lesson):
    own = lesson.join("Ann")
    lesson.deal()

    shared = own.follow("#refresh")
    assert shared.player.hand == "Ann's hand: 10 of Spades, 6 of Hearts"
    assert lesson.join("Late").dealer == shared.dealer

    assert shared.hit().stand().follow("#own-hand").transcript == own.transcript
    assert lesson.totals()["hands"] == 0
    assert [(row["kind"], row["moves"]) for row in lesson.export()] == [("shared", "hit stand")]


def test_a_move_sent_as_the_hand_arrives_goes_to_the_students_own_hand(lesson):
    own = lesson.join("Ann")
    lesson.deal()

    shared = own.stand()
    assert "Your free play waits, with any move" in shared.text("#own-kept")
    assert (lesson.totals()["hands"], lesson.board().text("#answers")) == (1, "0")


@pytest.mark.parametrize("cards", ["", "10S 6H 6D 4C"])
def test_four_cards_are_shared_and_then_each_student_draws_their_own(lesson, cards):
    lesson.deal(cards)
    pages = [lesson.join("Sam") for _ in range(8)]

    assert len({tuple(page.transcript) for page in pages}) == 1
    assert len({page.hit().player.hand for page in pages}) > 1


def test_typed_draws_are_the_same_for_all(lesson):
    lesson.deal("10S 6H 6D 4C 2S")

    assert {lesson.join("Sam").hit().player.total for _ in range(4)} == {"Total: 18"}


def test_hard_hands_take_the_rules_in_turn_with_no_exception_or_repeat(lesson):
    boards = [
        lesson.controls().submit("#hard-form").submit("#reveal-form").follow("#board-link")
        for _ in range(16)
    ]

    rules = [board.find("#its-rule")["data-rule"] for board in boards]
    assert rules == ["catch-up", "soft", "weak", "strong"] * 4
    assert not any("exception" in board.text("#its-rule") for board in boards)
    assert len({(board.player.total, board.dealer.total) for board in boards}) == 16


def test_the_split_is_fixed_at_the_reveal_and_the_records_agree(lesson):
    lesson.deal()
    pages = [lesson.join(f"S{number}") for number in range(12)]
    hitters = [page.hit() for page in pages[:7]]
    standers = [page.stand() for page in pages[7:10]]
    hitters[0].stand()
    lesson.controls().submit("#reveal-form")
    revealed = {"hit": [7, 0, 0, 1], "stand": [3, 3, 0, 0]}
    assert lesson.split() == revealed

    for late in pages[10:]:
        late.stand()
    standers[0].submit("#leave-form")
    lesson.change(2, "Remove")
    assert lesson.split() == revealed

    lesson.controls().submit("#close-form")
    votes = lesson.sheets()["Votes"]
    assert Counter((row["first_move"], row["before_reveal"]) for row in votes) == {
        ("hit", 1): 7,
        ("stand", 1): 3,
        ("stand", 0): 2,
    }
    assert {row["better_move"] for row in votes} == {"hit"}
    assert [(row["after_reveal"], row["coached"]) for row in lesson.export()] == (
        [("0", "0")] * 4 + [("1", "1")] * 2
    )


@pytest.mark.parametrize("form", ["#close-form", "#deal-form"])
def test_whoever_had_not_finished_is_told_that_the_hand_was_closed(lesson, form):
    controls = lesson.deal()
    unfinished, finished = lesson.join("Ann").hit(), lesson.join("Bob").stand()
    assert "2 answered, 1 finished" in lesson.controls().text("#deal")
    controls.submit(form)

    assert "closed that shared hand" in unfinished.follow("#refresh").text("#notice")
    assert not finished.follow("#refresh").soup.select("#notice")


def test_a_second_deal_starts_clean(lesson):
    lesson.deal()
    page = lesson.join("Ann").hit()
    lesson.deal().submit("#reveal-form")

    assert page.follow("#refresh").player.total == "Total: 16"
    assert lesson.split() == {"hit": [0] * 4, "stand": [0] * 4}


def test_after_the_reveal_every_way_in_leads_to_the_dealt_hand(lesson, browser):
    summary = lesson.join("Ann", browser).stand().again("no")
    lesson.deal().submit("#reveal-form")

    for page in (summary.follow("#refresh"), browser.open("/"), browser.open(lesson.url)):
        assert (page.text("#shared"), page.player.total) == ("Dealt to everyone", "Total: 16")


def test_the_split_and_the_odds_wait_for_the_reveal(lesson):
    pages = [lesson.join(name).submit("#coach-form") for name in "ABCD"]
    lesson.deal()
    a, b, c, late = (page.follow("#refresh") for page in pages)
    answered = [a.hit().stand(), a.stand(), b.hit(), c.stand()]

    assert lesson.board().text("#answers") == "3"
    for page in [a, *answered, lesson.board()]:
        assert not page.soup.select("#odds, #review, #split")

    lesson.board().submit("#reveal-form")
    assert late.stand().soup.select("#review")
    assert answered[2].follow("#refresh").soup.select("#odds")
    assert split(lesson) == [["Hit", "2", "(67%)"], ["Stand", "1", "(33%)"]]
    hit = lesson.board().find("#odds [data-move=hit]")
    assert hit["data-win"] == f"{odds('10S 6H', '6D 4C').hit.win:.6f}"


def test_forms_of_an_earlier_deal_change_nothing(lesson):
    form = lesson.controls()
    first = form.submit("#deal-form", cards="2S 3S 4S 5S")
    stale = form.submit("#deal-form", cards="2H 3H 4H 5H")
    assert "2S 3S" in stale.text("#deal")
    assert "older page" in stale.text("#notice")
    assert stale.find("[name=cards]")["value"] == "2H 3H 4H 5H"
    old = lesson.join("Ann")

    lesson.deal()
    missed = old.hit()
    assert (missed.player.total, "closed that shared hand" in missed.text("#notice")) == (
        "Total: 16",
        True,
    )
    assert first.submit("#reveal-form").soup.select("#reveal-form button:not([disabled])")

    controls, shared = lesson.controls(), old.follow("#refresh")
    controls.submit("#close-form")
    assert not controls.submit("#reveal-form").soup.select("#close-form")
    assert "closed that shared hand, so that press" in shared.stand().text("#notice")
    assert lesson.export() == []


@pytest.mark.parametrize(
    ("cards", "cause"),
    [("10S 6H", "at least four cards"), ("10S 6H 6H 4C", "6H is repeated"), ("tin", "“tin”")],
)
def test_bad_cards_are_named_and_kept(lesson, cards, cause):
    page = lesson.deal(cards)

    assert (page.status, page.find("[name=cards]")["value"]) == (422, cards)
    assert cause in page.error


def test_a_notice_of_a_closed_hand_calls_the_hand_below_it_new_only_if_it_is(lesson):
    lesson.deal()
    old = lesson.join("Ann")
    lesson.deal()
    for page in (old.hit(), old.follow("#refresh")):
        assert "and dealt everyone a new hand" in page.text("#notice")

    page.hit()
    assert "new hand" not in page.stand().text("#notice")
    lesson.controls().submit("#close-form")
    assert "new hand" not in old.hit().text("#notice")


def test_why_leads_a_student_back_to_the_page_that_it_was_on(lesson):
    def leads_back(page, why):
        return page.follow(why).follow("#back-to-game").html == page.html

    page = lesson.join("Ann")
    while not page.result:
        page = page.hit()
    assert leads_back(page, "#review a")

    lesson.deal().submit("#reveal-form")
    shared = page.follow("#refresh").stand()
    assert leads_back(shared, "#review a")

    lesson.controls().submit("#close-form")
    page = shared.follow("#refresh")
    while not page.soup.select("#review .wrong"):
        page = page.again() if page.result else page.stand()
    summary = page.again("no")
    assert leads_back(summary, ".mistakes a")
    assert leads_back(summary.submit("#leave-form").follow(".summary-link"), ".mistakes a")
