"""A reveal sets what happened against what to expect."""

from fractions import Fraction
from itertools import accumulate, product
from math import comb

import pytest

from lesson import Lesson, play_hands
from webapp.analysis import Chances, Counts, odds
from webapp.analysis.experiment import Trials, usual_range
from webapp.game.classic import Move
from webapp.testing import Browser
from webapp.web.plot import marks
from webapp.words.experiment import of_expectation, of_upset, of_wins


def plain_range(*groups):
    chances = [1]
    for n, p in groups:
        each = [comb(n, k) * Fraction(p) ** k * (1 - Fraction(p)) ** (n - k) for k in range(n + 1)]
        chances = [
            sum(chance * each[k - i] for i, chance in enumerate(chances) if 0 <= k - i <= n)
            for k in range(len(chances) + n)
        ]
    so_far = list(accumulate(chances))
    return tuple(next(k for k, c in enumerate(so_far) if 40 * c >= edge) for edge in (1, 39))


@pytest.mark.parametrize("hands", [0, 1, 2, 14, 23, 1100])
@pytest.mark.parametrize("chance", ["0", "1/40", "1/5", "1/2", "39/40", "1"])
def test_the_usual_range_equals_exact_fractions(hands, chance):
    assert usual_range((hands, float(Fraction(chance)))) == plain_range((hands, chance))


def test_the_usual_range_of_several_deals():
    assert usual_range((14, 0.2), (9, 1), (30, 0.6)) == plain_range((14, 0.2), (9, 1), (30, 0.6))


def trials(wins, hands, chance, unfinished=0):
    ended = Counts(wins, 0, hands - wins - unfinished)
    return Trials(hands, ended, Chances(chance, 0, 1 - chance), usual_range((hands, chance)))


@pytest.mark.parametrize(
    ("got", "said"),
    [
        (trials(1, 23, 0.22), "1 of 23 won. We expected about 5, and 2 to 9 is usual."),
        (trials(2, 2, 0.27), "2 of 2 won. We expected about 0.5, and 0 to 2 is usual."),
        (trials(0, 4, 0), "0 of 4 won. We expected exactly 0."),
        (trials(0, 4, 0.01), "0 of 4 won. We expected about 0, and 0 to 1 is usual."),
        (
            trials(0, 24, 0.36, unfinished=14),
            "0 of 24 won, 14 unfinished. Of all 24, we expected about 9, and 4 to 13 is usual.",
        ),
    ],
)
def test_the_sentence(got, said):
    assert f"{of_wins(got)}. {of_expectation(got)}" == said


def test_an_upset_gives_both_shares_beside_the_odds():
    found = odds("10 6", "6 4")

    assert of_upset(trials(1, 20, found.hit.win), trials(3, 8, found.stand.win), found) == (
        "Standing won 38% (expected 20%), and hitting 5% (expected 19%). "
        "Hitting still scores 2.8 more in 100 hands, on average."
    )


def test_a_move_won_more_often_only_if_no_ending_of_the_unfinished_hands_changes_that():
    sides = [(w, u, n) for n in range(5) for w in range(n + 1) for u in range(n - w + 1)]
    for (wins, open_, hands), (their_wins, their_open, their_hands) in product(sides, repeat=2):
        endings = product(range(open_ + 1), range(their_open + 1))
        always = bool(hands and their_hands) and all(
            Fraction(wins + ours, hands) > Fraction(their_wins + theirs, their_hands)
            for ours, theirs in endings
        )
        one = trials(wins, hands, 0.5, open_)

        assert one.won_more_often_than(trials(their_wins, their_hands, 0.5, their_open)) == always


@pytest.mark.parametrize(
    ("got", "number"), [(trials(2, 5, 0.5, unfinished=1), 5), (trials(400, 1000, 0.5, 200), 4)]
)
def test_marks_fill_the_row_on_the_chances_scale(got, number):
    found = marks(got)

    assert len(found) == number
    for outcome, width in [("win", 40), ("unfinished", 20)]:
        assert sum(mark.width for mark in found if mark.outcome == outcome) == pytest.approx(width)
    assert found[-1].left + found[-1].width == pytest.approx(100)


def test_the_board_and_the_recap_agree_with_the_workbook(rehearsal):
    boards = []
    for cards in ("10 6 10 2", "10 3 K 6"):
        boards.append(rehearsal.deal(cards).submit("#reveal-form").follow("#board-link"))
    rehearsal.controls().submit("#end-form")
    votes = rehearsal.sheets()["Votes"]

    for deal, board in enumerate(boards, start=1):
        for side in board.soup.select("#split [data-vote]"):
            rows = [v for v in votes if (v["deal"], v["first_move"]) == (deal, side["data-vote"])]
            exactly = odds(board.player.hand[15:], board.dealer.hand[15:]).after(
                Move(side["data-vote"])
            )
            assert side["data-expected-wins"] == f"{len(rows) * exactly.win:.6f}"
            assert (int(side["data-low"]), int(side["data-high"])) == plain_range(
                (len(rows), exactly.win)
            )
            for row in rows:
                chances = [row[f"{outcome}_chance"] for outcome in ("win", "draw", "loss")]
                assert chances == pytest.approx(exactly, abs=1e-6)
    wins = sum(vote["outcome"] == "win" for vote in votes)
    expected = round(sum(vote["win_chance"] for vote in votes))
    told = rehearsal.board().text("#pooled .told")
    assert told.startswith(f"{wins} of {len(votes)} won")
    assert f"We expected about {expected}," in told


def test_typed_draws_are_no_experiment_and_unanswered_deals_are_left_out(lesson):
    lesson.deal()
    lesson.join("Sam").stand()
    board = lesson.board().submit("#reveal-form")
    lesson.deal("10 3 K 6").submit("#end-form")

    assert not board.soup.select("[data-expected-wins], [data-low], [data-high]")
    assert "fixed the next card, so there is no usual range" in board.text("#split")
    assert [deal["data-deal"] for deal in lesson.board().soup.select("[data-deal]")] == ["1"]


def test_the_rules_stay_on_the_board_for_the_first_hands_beside_any_ranking(lesson):
    page = lesson.join("Teacher").stand()
    assert [each["id"] for each in lesson.board().soup.select("#board [id]")] == ["game-rules"]

    page = play_hands(page, 28)[0]
    assert lesson.board().soup.select("#game-rules ~ * #top-moves li")
    play_hands(page, 1)
    assert lesson.board().soup.select_one("#game-rules, .plot").name == "figure"


def test_the_board_shows_the_rules_and_then_every_hand_inside_its_plot():
    rehearsal = Lesson(Browser(seed=1).app, rehearsal=True)
    assert rehearsal.board().soup.select("#game-rules")
    for _ in range(2):
        board = rehearsal.simulate().follow("#board-link")
        drawn = " ".join(shape["points"] for shape in board.soup.select(".plot [points]"))

        assert all(0 <= float(place) <= 100 for place in drawn.replace(",", " ").split())
        assert [tick.text for tick in board.soup.select(".plot .across")][:2] == ["1", "10"]


def test_the_recap_pools_only_deals_with_random_draws(lesson):
    page = lesson.join("Sam")
    for cards in ("10 3 K 6", "10 3 K 6 Q"):
        lesson.deal(cards)
        page.follow("#refresh").stand()
    recap = lesson.controls().submit("#end-form").follow("#board-link")

    assert " of 1 won" in recap.text("#pooled .told")
