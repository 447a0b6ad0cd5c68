"""Each sentence on the board is read back as a claim, and checked against the workbook."""

import re

import pytest
from test_experiment import plain_range

from lesson import Lesson, play_hands
from webapp.analysis import odds
from webapp.testing import Browser
from webapp.words.numbers import share

DEALS = ["10 6 6 4", "10 3 K 6", "2S 3H KD 6C 2D", "A 7 K 8", "10 8 K 9", "A 5 10 2", ""]


def number(text):
    return float(text.replace("\N{MINUS SIGN}", "-"))


def wins(rows):
    return sum(row["outcome"] == "win" for row in rows)


def check_side(said, rows, is_random):
    if not rows:
        assert said == "No finished hands."
        return
    assert said.startswith(f"{wins(rows)} of {len(rows)} won")
    assert ("no test of luck" in said) == (not is_random)
    assert "same cards" not in said
    if "certain" in said:
        assert {row["win_chance"] for row in rows} == {wins(rows) / len(rows)}
    elif is_random:
        chances = [row["win_chance"] for row in rows]
        low, high = plain_range(*((chances.count(p), p) for p in set(chances)))
        assert ("what the odds predict" in said) == (low <= wins(rows) <= high)
        assert ("good luck" in said) == (wins(rows) > high)
        assert "bad luck" not in said or wins(rows) < low


def check_upset(board, better, worse, gain):
    """Check the sentence about the worse move, and return it."""
    said = "".join(each.text for each in board.soup.select("#upset"))
    lead = wins(worse) / len(worse) - wins(better) / len(better) if better and worse else 0
    assert bool(said) == (lead >= 0.03)
    if said:
        shares = [int(each) for each in re.findall(r"(\d+)%", said)]
        assert shares == pytest.approx([100 * wins(r) / len(r) for r in (worse, better)], abs=0.51)
        assert shares[0] > shares[1]
        assert all(int(quoted) <= gain for quoted in re.findall(r"(\d+) less", said))
        ours, theirs = (sum(row["win_chance"] for row in r) / len(r) for r in (better, worse))
        assert "by luck" not in said or ours >= theirs
        assert "odds predict" not in said or ours < theirs
    return said


@pytest.mark.parametrize(
    "seed", [1, *(pytest.param(n, marks=pytest.mark.slow) for n in range(2, 9))]
)
def test_what_a_rehearsals_board_says_is_true(seed):
    rehearsal = Lesson(Browser(seed=seed).app, rehearsal=True)
    boards = [rehearsal.deal(cards).submit("#reveal-form").follow("#board-link") for cards in DEALS]
    recap = rehearsal.controls().submit("#end-form").follow("#board-link")
    votes, pooled = rehearsal.sheets()["Votes"], {True: [], False: []}

    for deal, (cards, board) in enumerate(zip(DEALS, boards, strict=True), start=1):
        rows, is_random = [row for row in votes if row["deal"] == deal], len(cards.split()) <= 4
        found = odds(rows[0]["player_cards"], rows[0]["dealer_cards"])
        sides = {move: [r for r in rows if r["first_move"] == move] for move in ("hit", "stand")}
        for told, side in zip(board.soup.select(".told"), sides.values(), strict=True):
            check_side(told.text, side, is_random)
        check_upset(board, sides[found.best], sides[found.best.other], 100 * found.margin)
        assert sum(map(int, re.findall(r"\((\d+)%\)", board.text("#split")))) == 100
        for move, side in sides.items():
            pooled[move == found.best] += side * is_random

        tile = recap.find(f"[data-deal='{deal}']")
        scores = {"★" in p.text: number(p.span.text.strip("()")) for p in tile("p")}
        assert scores[True] > scores[False]
        assert scores[True] == pytest.approx(100 * found.after(found.best).worth, abs=0.5)
        assert ("†" in tile.h2.text) == (not is_random)

    for told, side in zip(recap.soup.select("#pooled .told"), pooled.values(), strict=True):
        check_side(told.text, side, is_random=True)
    check_upset(recap, *pooled.values(), gain=0)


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
    assert "You made no mistakes in free play" in summary.text("#score")
    assert "We made no mistakes in free play" in lesson.board().text("#score")


def test_a_top_list_counts_those_who_are_level_with_its_last():
    lesson, seen = Lesson(Browser(seed=1).app), set()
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
