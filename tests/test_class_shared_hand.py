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

    assert own.stand().soup.select("#shared")
    assert (lesson.totals()["hands"], lesson.board().text("#answers")) == (1, "0")


def test_a_random_hand_is_the_same_for_everyone(lesson):
    lesson.deal("")

    assert lesson.join("Sam").stand().transcript == lesson.join("Sam").stand().transcript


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
    assert "2S 3S" in form.submit("#deal-form", cards="2H 3H 4H 5H").text("#deal")
    old = lesson.join("Ann")

    lesson.deal()
    assert old.hit().player.total == "Total: 16"
    assert first.submit("#reveal-form").soup.select("#reveal-form button:not([disabled])")

    controls, shared = lesson.controls(), old.follow("#refresh")
    controls.submit("#close-form")
    assert not controls.submit("#reveal-form").soup.select("#close-form")
    assert not shared.stand().soup.select("#shared")
    assert lesson.export() == []


@pytest.mark.parametrize(
    ("cards", "cause"),
    [("10S 6H", "at least four cards"), ("10S 6H 6H 4C", "6H is repeated"), ("tin", "“tin”")],
)
def test_bad_cards_are_named_and_kept(lesson, cards, cause):
    page = lesson.deal(cards)

    assert (page.status, page.find("[name=cards]")["value"]) == (422, cards)
    assert cause in page.error
