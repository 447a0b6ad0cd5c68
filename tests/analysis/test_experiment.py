"""A reveal sets what happened against what to expect."""

from fractions import Fraction
from itertools import product

import pytest

from oracles import plain_range
from webapp.analysis import Chances, Counts, odds
from webapp.analysis.experiment import Trials, usual_range
from webapp.web.plot import marks
from webapp.words.experiment import of_expectation, of_upset, of_wins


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
