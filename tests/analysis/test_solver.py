import threading
import time
from concurrent.futures import ThreadPoolExecutor
from functools import cache

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from threadpoolctl import threadpool_info

from oracles import LOSS, WIN, hitting, over_next_card, standing, total
from webapp.analysis import exact, odds, solver
from webapp.analysis.chart import Total, cells, charts, place_of
from webapp.analysis.hands import DEALER_STARTS, hand_table
from webapp.analysis.once import once
from webapp.analysis.position import Chances, Odds
from webapp.analysis.reasons import reasons
from webapp.game import Deck
from webapp.game.player import values
from webapp.game.typed_cards import parse_cards


@cache
def ending_on(end, player, dealer):
    """Count it as a win when the dealer ends on this total, with 22 for any bust."""
    if total(dealer) >= 17:
        return WIN if min(total(dealer), 22) == end else LOSS
    return over_next_card(
        player + dealer, lambda value: ending_on(end, player, tuple(sorted((*dealer, value))))
    )


def check_the_reasons(player, dealer):
    held, against = values(player), values(dealer)
    unseen = [card.get_value() for card in Deck().deck if card not in (*player, *dealer)]
    found = reasons(held, against)

    assert [card.unseen for card in found.next_cards] == list(map(unseen.count, range(1, 11)))
    assert found.busting == sum(total((*held, value)) > 21 for value in unseen)
    assert {end.total: end.chance for end in found.dealer_ends} == pytest.approx(
        {end: ending_on(end, held, against)[0] for end in range(17, 23)}, abs=1e-12
    )
    assert [
        sum(end.chance for end in found.dealer_ends if end.outcome == outcome)
        for outcome in ("win", "draw", "loss")
    ] == pytest.approx(standing(held, against), abs=1e-12)


def check_against_the_oracle(player, dealer):
    position = [tuple(sorted(card.get_value() for card in cards)) for cards in (player, dealer)]
    found = odds(player, dealer)

    assert found.stand == pytest.approx(standing(*position), abs=1e-12)
    assert found.hit == pytest.approx(hitting(*position), abs=1e-12)
    check_the_reasons(player, dealer)


@pytest.mark.parametrize(
    ("player", "dealer"),
    [
        ("10S 6H", "KD 7C"),
        ("10S 8H", "2D 2C"),
        ("AS AH 10D 5C", "AD AC"),
        ("AS 7H", "10D 5C"),
        ("AS KH", "AD QC"),
        ("2S 3H", "9D 9C"),
        ("AS AH AD AC 2S 2H 2D 2C 3S 3H", "3D 3C"),
    ],
)
def test_positions_equal_a_plain_recursion(player, dealer):
    check_against_the_oracle(parse_cards(player), parse_cards(dealer))


@pytest.mark.slow
@settings(max_examples=25)
@given(st.lists(st.sampled_from(Deck().deck), min_size=4, max_size=5, unique=True))
def test_any_position_equals_a_plain_recursion(cards):
    assume(13 <= sum(card.get_value() for card in cards[2:]) <= 21)
    check_against_the_oracle(cards[2:], cards[:2])


@pytest.mark.parametrize(
    ("strategy", "percentages", "places"),
    [
        ("best", [46.976, 9.869, 43.154], 3),
        (17, [40.88, 10.23, 48.89], 2),
        (" Stand ", [38.35, 4.96, 56.69], 2),
    ],
)
def test_whole_game_values(strategy, percentages, places):
    assert [round(100 * chance, places) for chance in exact(strategy)] == percentages


def test_no_threshold_beats_best_play():
    for threshold in range(12, 22):
        assert sum(exact(threshold)) == pytest.approx(1)
        assert exact(threshold).worth < exact("best").worth


def test_the_size_of_the_problem():
    assert (len(hand_table().row), len(DEALER_STARTS)) == (2019, 55)


def test_equal_moves_have_no_margin():
    # Only an ace could draw level with 21, and all four are on the table.
    hopeless = odds("AS AH AD 7C 10S", "AC KD")

    assert (hopeless.margin, hopeless.best) == (0, "stand")


def test_the_solver_uses_one_blas_thread(monkeypatch):
    threads, standing = [], solver.standing

    def watched(dealer):
        threads.extend(pool["num_threads"] for pool in threadpool_info())
        return standing(dealer)

    monkeypatch.setattr(solver, "standing", watched)
    solver.solution.__wrapped__((7, 10))

    assert threads == [1] * len(threadpool_info())


def test_threads_that_ask_together_share_one_computation():
    calls, everyone = [], threading.Barrier(8)

    @once
    def slow():
        calls.append(time.sleep(0.02))
        return "answer"

    def ask(_):
        everyone.wait()
        return slow()

    with ThreadPoolExecutor(8) as pool:
        assert (set(pool.map(ask, range(8))), len(calls)) == ({"answer"}, 1)


def test_the_chart_marks_totals_whose_move_depends_on_the_cards():
    def cell(player, dealer):
        return cells()[Total(False, player), Total(False, dealer)]

    assert cell(19, 20)[:2] == ("hit", False)
    assert cell(13, 16)[:2] == ("stand", False)
    assert cell(16, 10).depends
    assert {odds("10S 6H", "6D 4C").best, odds("4S 5H 7D", "8D 2C").best} == {"hit", "stand"}


@pytest.mark.slow
def test_a_cell_is_underlined_just_when_some_cards_call_for_the_other_move():
    exceptions = set()
    for dealer in DEALER_STARTS:
        solved = solver.solution(dealer)
        for hand, row in hand_table().row.items():
            if len(hand) >= 2 and all((hand + dealer).count(value) <= 4 for value in range(1, 10)):
                place = place_of(hand, dealer)
                found = Odds(Chances(*solved.hit[row]), Chances(*solved.stand[row]))
                if place.cell.is_wrong_for(found):
                    exceptions.add((place.player, place.dealer))

    assert exceptions == {totals for totals, cell in cells().items() if cell.depends}
    assert (Total(False, 12), Total(True, 14)) in exceptions


def test_the_charts_show_every_cell_once():
    for (player, dealer), cell in cells().items():
        assert [
            row.cells[chart.dealer.index(dealer)]
            for chart in charts()
            for row in chart.rows
            if dealer in chart.dealer and row.covers(player)
        ] == [cell]
