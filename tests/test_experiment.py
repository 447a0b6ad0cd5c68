"""A reveal sets what happened against what to expect."""

from fractions import Fraction
from itertools import accumulate
from math import comb

import pytest

from lesson import Lesson
from webapp.analysis import Chances, Counts, odds
from webapp.analysis.coach import Verdict
from webapp.analysis.experiment import Cause, Trials, upset, usual_range, wins_missed
from webapp.game.classic import Move
from webapp.game.typed_cards import parse_cards
from webapp.testing import Browser
from webapp.web.plot import marks
from webapp.words.experiment import of_trials, of_upset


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


def trials(wins, hands, chance, missed=0, draws=0):
    ended = Counts(wins, draws, hands - wins - draws)
    return Trials(ended, Chances(chance, 0, 1 - chance), usual_range((hands, chance)), missed)


@pytest.mark.parametrize(
    ("got", "ending"),
    [
        (trials(1, 23, 0.22), "about 5, and 2 to 9 is usual: this was unusually bad luck."),
        (trials(2, 23, 0.22), "what the odds predict. We expected about 5, and 2 to 9 is usual."),
        (
            trials(2, 2, 0.27),
            "within what the odds predict. We expected about 0.5, and 0 to 2 is usual.",
        ),
        (trials(10, 23, 0.22), "unusually good luck."),
        (trials(43, 100, 0.59, missed=16), "69 is usual. Later mistakes cost about 16 wins."),
        (trials(9, 100, 0.59, missed=1), "unusually bad luck. Later mistakes cost about 1 win."),
        (trials(0, 4, 0), "0 of 4 won. That was certain."),
        (trials(0, 4, 0.01), "about 0, and 0 to 1 is usual."),
        (trials(0, 0, 0.5), "No finished hands."),
    ],
)
def test_the_sentence(got, ending):
    assert of_trials(got).endswith(ending)


def test_an_upset_is_named_with_why_it_changes_nothing():
    assert upset(trials(9, 14, 0.6), trials(6, 14, 0.44)) is None
    assert upset(trials(5, 14, 0.6), trials(0, 0, 0.44)) is None
    assert upset(trials(2, 15, 0.6), trials(2, 13, 0.44)) is None
    assert of_upset(upset(trials(5, 14, 0.6), trials(8, 14, 0.44)), odds("10 3", "K 6")) == (
        "Hitting won more often, 57% against 36%, by luck. "
        "In the long run it still scores 28 less in 100 hands."
    )
    assert upset(trials(43, 100, 0.59, 16), trials(51, 100, 0.51)).cause is Cause.MISTAKES
    assert upset(trials(1, 9, 0.19), trials(2, 9, 0.2)).cause is Cause.THE_ODDS


@pytest.mark.parametrize(("ended", "number"), [(Counts(2, 0, 3), 5), (Counts(400, 100, 500), 3)])
def test_marks_fill_the_row_on_the_chances_scale(ended, number):
    found = marks(ended)

    assert len(found) == number
    assert sum(mark.width for mark in found if mark.outcome == "win") == pytest.approx(40)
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
                assert list(row.values())[-3:] == pytest.approx(exactly, abs=1e-6)
    better = [vote for vote in votes if vote["first_move"] == vote["better_move"]]
    wins = sum(vote["outcome"] == "win" for vote in better)
    expected = round(sum(vote["win_chance"] for vote in better))
    told = rehearsal.board().text("#pooled .told")
    assert told.startswith(f"{wins} of {len(better)} won")
    assert f"We expected about {expected}," in told


def test_later_mistakes_are_counted_from_the_moves_that_were_made():
    lesson = Lesson(Browser(seed=1).app)
    lesson.deal("A 5 10 2")
    for _ in range(20):
        page = lesson.join("Sam")
        while not page.result:
            page = page.hit()
    board = lesson.board().submit("#reveal-form")

    assert board.find("[data-vote=hit]")["data-wins"] == "0"
    assert "is usual. Later mistakes cost" in board.text("#split .told")


def test_typed_draws_are_no_experiment_and_unanswered_deals_are_left_out(lesson):
    lesson.deal()
    lesson.join("Sam").stand()
    board = lesson.board().submit("#reveal-form")
    lesson.deal("10 3 K 6").submit("#end-form")

    assert not board.soup.select("[data-expected-wins], [data-low], [data-high]")
    assert "no test of luck" in board.text("#split")
    assert [deal["data-deal"] for deal in lesson.board().soup.select("[data-deal]")] == ["1"]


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


def test_only_the_moves_after_the_first_can_miss_wins():
    player, dealer = parse_cards("10 2 A"), parse_cards("K 6")
    first, second = (Verdict(player[:held], dealer, Move.HIT) for held in (2, 3))
    later = odds("10 2 A", "K 6")

    assert not first.was_best
    assert wins_missed([first]) == 0
    assert wins_missed([first, second]) == pytest.approx(later.stand.win - later.hit.win)
