"""Each sentence on the board is read back as a claim, and checked against the workbook."""

import random
import re

import pytest

from lesson import Lesson, play_hands
from oracles import plain_range
from support import move_on
from webapp.analysis import odds
from webapp.testing import Browser
from webapp.words.numbers import share

DEALS = [
    "10 6 6 4",
    "10 3 K 6",
    "2S 3H KD 6C 2D",
    "A 7 K 8",
    "10 8 K 9",
    "A 5 10 2",
    "10 2 4 2",
    "",
]
MOVES = "#odds [data-move]"
LATE = "You answered after the reveal, so it is not counted on the board."


def wins(rows):
    return sum(row["outcome"] == "win" for row in rows)


def unfinished(rows):
    return sum(row["outcome"] is None for row in rows)


def count(rows):
    if not rows:
        return "Nobody chose it"
    still = f", {unfinished(rows)} unfinished" * bool(unfinished(rows))
    return f"{wins(rows)} of {len(rows)} won{still}"


def usual_for(chances):
    return plain_range(*((chances.count(p), p) for p in set(chances)))


def check_side(said, rows, is_random):
    """Every word is accounted for, so none can name a cause."""
    got, _, expectation = said.partition(". ")
    assert got.removesuffix(".") == count(rows)
    if not rows:
        assert expectation == ""
    elif not is_random:
        assert expectation == "The deal fixed the next card, so there is no usual range."
    else:
        opening = f"Of all {len(rows)}, we" if unfinished(rows) and rows[1:] else "We"
        exactly, about, low, high = re.fullmatch(
            rf"{opening} expected (?:exactly (\d+)|about (.+), and (\d+)(?: to (\d+))? is usual)\.",
            expectation,
        ).groups()
        chances = [row["win_chance"] for row in rows]
        assert (int(exactly or low), int(exactly or high or low)) == usual_for(chances)
        assert float(exactly or about) == pytest.approx(sum(chances), abs=0 if exactly else 0.501)


def check_upset(board, better, worse, is_random):
    """Check the sentence about the worse move, and tell whether there was one."""
    said = "".join(each.text for each in board.soup.select("#upset"))
    at_best = wins(better) + unfinished(better)
    assert bool(said) == (is_random and wins(worse) * len(better) > at_best * len(worse))
    if said:
        won = r"(?:under )?(\d+)% \(expected (?:under )?(\d+)%\)"
        first, *theirs, second, ours, expected, leader, lead = re.fullmatch(
            rf"(\w+) won {won}, and (\w+) {won}\. (\w+) still scores (.+) more in 100 hands, on "
            r"average\.",
            said,
        ).groups()
        for names, shares, rows in [
            ([first], theirs, worse),
            ([second, leader], (ours, expected), better),
        ]:
            assert all(name.lower().startswith(rows[0]["first_move"]) for name in names)
            true = [100 * wins(rows) / len(rows), 100 * rows[0]["win_chance"]]
            assert list(map(int, shares)) == pytest.approx(true, abs=0.501)
        table = [[float(td.text[:-1]) for td in tr("td")[1:]] for tr in board.soup.select(MOVES)]
        hit, stand = (win - loss for win, _, loss in table)
        assert float(lead) == pytest.approx(abs(hit - stand))
    return bool(said)


def check_recap(recap, rows):
    """The one pooled row, and the cost beneath it, against margins that are worked out afresh."""
    margins = [
        found.margin
        for row in rows
        if (found := odds(row["player_cards"], row["dealer_cards"])).margin
        and found.best != row["first_move"]
    ]
    (told,) = recap.soup.select("#pooled .told")
    check_side(told.text, rows, is_random=True)
    assert int(recap.find("#pooled")["data-hands"]) == len(rows)
    assert float(recap.find("#pooled")["data-cost"]) == pytest.approx(sum(margins), abs=1e-6)
    assert sum(row["cost"] for row in rows) == pytest.approx(sum(margins), abs=1e-4)
    worse, of, cost = re.fullmatch(
        r"We chose the worse first move in (\d+) of (\d+) hands\. "
        r"In all, that gives away (.+) in average score \(wins minus losses\)\.",
        recap.text("#cost"),
    ).groups()
    assert (int(worse), int(of), float(cost)) == (len(margins), len(rows), round(sum(margins), 1))


def play_a_deal(lesson, pages, cards, rng):
    """Answer at random. Some stop in mid-hand, and the last answers only after the reveal."""
    asking, patience = lesson.deal(cards), rng.choice([0.4, 1, 1])
    for page in pages[:-1]:
        page = page.follow("#refresh").submit("#turn-form", choice=rng.choice(["hit", "stand"]))
        while not page.result and rng.random() < patience:
            page = move_on(page)
    asking.submit("#reveal-form")
    pages[-1].follow("#refresh").stand()
    return lesson.board()


@pytest.mark.parametrize(
    "seed", [1, *(pytest.param(n, marks=pytest.mark.slow) for n in range(2, 9))]
)
def test_what_the_board_says_is_true(seed):
    lesson, rng = Lesson(Browser(seed=seed).app), random.Random(seed)
    pages = [lesson.join("Sam") for _ in range(9)]
    boards = [play_a_deal(lesson, pages, cards, rng) for cards in DEALS]
    recap = lesson.controls().submit("#end-form").follow("#board-link")
    votes = [row for row in lesson.sheets()["Votes"] if row["before_reveal"]]
    upsets = 0

    for deal, (cards, board) in enumerate(zip(DEALS, boards, strict=True), start=1):
        rows, is_random = [row for row in votes if row["deal"] == deal], len(cards.split()) <= 4
        best = odds(rows[0]["player_cards"], rows[0]["dealer_cards"]).best
        sides = {move: [r for r in rows if r["first_move"] == move] for move in ("hit", "stand")}
        for told, side in zip(board.soup.select(".told"), sides.values(), strict=True):
            check_side(told.text, side, is_random)
        upsets += check_upset(board, sides[best], sides[best.other], is_random)
        assert sum(map(int, re.findall(r"\((\d+)%\)", board.text("#split")))) == 100
        for move, side in sides.items():
            data = board.find(f"[data-vote={move}]")
            if is_random:
                chances = [row["win_chance"] for row in side]
                assert float(data["data-expected-wins"]) == pytest.approx(sum(chances), abs=1e-4)
                assert (int(data["data-low"]), int(data["data-high"])) == usual_for(chances)

        tile = recap.find(f"[data-deal='{deal}']")
        assert [line.text for line in tile("p")] == [
            f"{'★ ' * (move == best)}{move.title()}: {count(side)}" for move, side in sides.items()
        ]
        assert ("†" in tile.h2.text) == (not is_random)

    check_recap(recap, [row for row in votes if len(DEALS[row["deal"] - 1].split()) <= 4])
    assert "★ The better move" in recap.text(".footnote")
    assert seed > 1 or (upsets and unfinished(votes))


@pytest.mark.parametrize("right", [(18, 7, 8, 17), (0, 20, 3, 20)], ids=str)
def test_the_recap_of_a_class_that_finds_some_deals_easy_and_others_hard(right):
    lesson = Lesson(Browser(seed=sum(right)).app)
    pages = [lesson.join("Sam") for _ in range(20)]
    for how_many in right:
        lesson.controls().submit("#hard-form")
        for place, page in enumerate(pages):
            page = page.follow("#refresh")
            best = odds(*(seat.hand.split(": ")[1] for seat in (page.player, page.dealer))).best
            page.submit("#turn-form", choice=best if place < how_many else best.other)
        lesson.controls().submit("#reveal-form")
    recap = lesson.controls().submit("#end-form").follow("#board-link")

    check_recap(recap, lesson.sheets()["Votes"])
    assert f" {80 - sum(right)} of 80 " in recap.text("#cost")


@pytest.mark.parametrize(
    ("cards", "hands", "said"),
    [
        ("10 10 6 4", 1, "in 0 of 1 hand. Nothing was given away."),
        ("10 6 6 4 K", 0, "The shared hands had fixed draws"),
        (None, 0, "No shared hand was answered"),
    ],
)
def test_a_recap_with_no_cost(lesson, cards, hands, said):
    if cards:
        lesson.deal(cards)
    lesson.join("Sam").stand()
    pooled = lesson.controls().submit("#end-form").follow("#board-link").find("#pooled")

    assert (pooled["data-hands"], pooled["data-cost"]) == (str(hands), "0.000000")
    assert said in pooled.text


def test_a_side_whose_busts_finished_first_is_set_against_all_who_chose_it():
    lesson = Lesson(Browser(seed=1).app)
    asking = lesson.deal("10 5 10 7")
    for _ in range(24):
        lesson.join("Sam").hit()
    asking.submit("#reveal-form")
    board = lesson.board()
    recap = lesson.controls().submit("#end-form").follow("#board-link")
    votes = lesson.sheets()["Votes"]

    assert wins(votes) == 0
    assert 5 < unfinished(votes) < 20
    for page in (board, recap):
        check_side(page.text(".told"), votes, is_random=True)


def test_a_late_answer_is_told_that_it_is_not_on_the_board(lesson):
    lesson.deal("2 3 6 4")
    early, late = lesson.join("Ann").stand(), lesson.join("Bob")
    lesson.controls().submit("#reveal-form")
    tables = [early.follow("#refresh"), late.follow("#refresh"), late.hit()]
    assert [LATE in page.text("main") for page in tables] == [False, False, True]
    assert [side[0] for side in lesson.split().values()] == [0, 1]

    lesson.controls().submit("#end-form")
    summaries = [page.follow("#refresh").text("#own-votes") for page in (early, late)]
    assert [LATE in summary for summary in summaries] == [False, True]


def test_two_shares_total_100():
    for whole in range(1, 101):
        for part in range(whole + 1):
            assert int(share(part, whole)[:-1]) + int(share(whole - part, whole)[:-1]) == 100
    assert (share(1, 300), share(299, 300)) == ("under 1%", "over 99%")


def test_whoever_has_not_answered_is_counted_after_another_has_left(lesson):
    lesson.deal()
    lesson.join("Ann").stand()
    lesson.join("Bob").stand().submit("#leave-form")
    lesson.join("Cy")

    assert "2 of 3 answered" in lesson.board().text(".waiting")


def test_a_flawless_free_play_says_what_it_covers(lesson):
    page = lesson.join("Sam")
    while not page.result:
        best = odds(*(seat.hand.split(": ")[1] for seat in (page.player, page.dealer))).best
        page = page.submit("#turn-form", choice=best)
    lesson.deal()
    shared = page.follow("#refresh").stand()
    lesson.controls().submit("#end-form")
    summary = shared.follow("#refresh")

    assert "the worse move" in summary.text("#own-votes")
    assert re.match("You finished .* in free play, .* no mistakes there", summary.text("#score"))
    assert re.match(
        "We finished .* in free play, .* no mistakes there", lesson.board().text("#score")
    )


@pytest.mark.slow
def test_a_top_list_counts_those_who_are_level_with_its_last():
    lesson, seen = Lesson(Browser(seed=1).app), set()
    play_hands(lesson.join("Ann"), 30)
    for _ in range(14):
        play_hands(lesson.join("Sam"), 8)
        board, students = lesson.board(), lesson.sheets()["Students"]
        for selector, values in {
            "#top-streaks": [row["best_streak"] for row in students if row["best_streak"]],
            "#top-moves": [row["accuracy"] for row in students if row["moves"] >= 10],
        }.items():
            values.sort(reverse=True)
            more = sum(value == values[4] for value in values[5:])
            assert re.findall(r"and (\d+) more", board.text(selector)) == [str(more)] * bool(more)
            seen.add(more)

    assert len(seen) > 2
