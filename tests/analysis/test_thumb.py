"""The four rules of thumb, against a plain recursion that shares no code with them."""

import subprocess
import sys
from collections import Counter
from functools import cache
from itertools import product

import pytest

from oracles import by_the_book, total
from webapp.analysis import exact, odds
from webapp.analysis.coach import Verdict
from webapp.analysis.record import Record
from webapp.game.classic import Move
from webapp.game.typed_cards import parse_cards

VALUES = range(1, 11)


def next_cards(seen):
    left = {value: (16 if value == 10 else 4) - seen.count(value) for value in VALUES}
    return [(value, count / (52 - len(seen))) for value, count in left.items() if count]


def plus(hand, value):
    return tuple(sorted((*hand, value)))


@cache
def standing(player, dealer):
    if total(dealer) >= 17:
        lead = 1 if total(dealer) > 21 else total(player) - total(dealer)
        return (lead > 0) - (lead < 0)
    return sum(p * standing(player, plus(dealer, v)) for v, p in next_cards(player + dealer))


@cache
def playing(player, dealer):
    cards = next_cards(player + dealer)
    if len(dealer) < 2:
        return sum(p * playing(player, plus(dealer, v)) for v, p in cards)
    if total(player) > 21:
        return -1
    if len(player) < 2 or by_the_book(player, dealer)[1]:
        return sum(p * playing(plus(player, v), dealer) for v, p in cards)
    return standing(player, dealer)


@pytest.mark.slow
def test_what_the_rules_are_worth_equals_the_plain_recursion():
    assert exact("rules").worth == pytest.approx(playing((), ()), abs=1e-12)
    standing.cache_clear()


def test_the_odds_page_leads_with_the_rules_and_their_worth(browser):
    page = browser.open("/odds")

    assert page.find("main section")["id"] == "thumb"
    assert [li["data-rule"] for li in page.soup.select("#thumb li")] == [
        "catch-up",
        "soft",
        "weak",
        "strong",
    ]
    assert [dd.text for dd in page.soup.select("#worth dd")] == [
        "\N{MINUS SIGN}8.01",
        "+3.63",
        "+3.82",
    ]


@pytest.mark.parametrize(
    ("player", "dealer"),
    list(product([(10, 6), (1, 7), (10, 2)], [(2, 4), (3, 4), (6, 5), (1, 1), (10, 6), (1, 6)])),
)
def test_the_verdict_and_the_chart_name_the_rule_that_covers_a_position(browser, player, dealer):
    ours, theirs = (" ".join("A" if v == 1 else str(v) for v in hand) for hand in (player, dealer))
    name, hits = by_the_book(player, dealer)
    line = browser.start("Bob", cards=f"{ours} {theirs}").stand()

    assert line.find("#review li")["data-rule"] == name
    assert line.follow("#review a").find("#looked-up")["data-rule"] == name
    is_exception = hits != (odds(ours, theirs).best == "hit")
    assert line.find("#review li")["data-exception"] == str(is_exception).lower()


@pytest.mark.parametrize("place", ["alone", "in a class"])
def test_the_habit_is_the_rule_whose_breaches_cost_most(lesson, browser, place):
    page = browser.start("Bob", seed=1) if place == "alone" else lesson.join("Bob")
    costs = Counter()
    for _ in range(30):
        while not page.result:
            held, up = (seat.hand.split(": ")[1] for seat in (page.player, page.dealer))
            page = page.hit() if int(page.player.total.split()[1]) < 19 else page.stand()
            found, did_hit = odds(held, up), not page.player.hand.endswith(held)
            name, hits = by_the_book(*([c.get_value() for c in parse_cards(t)] for t in (held, up)))
            if did_hit != hits and did_hit != (found.best == "hit"):
                costs[name] += found.margin
        summary = page.again("no")
        page = summary.submit("#play-on-form", choice="yes")
    ((name, cost),) = costs.most_common(1)

    assert summary.find("#habit")["data-rule"] == name
    is_most = cost > float(summary.find("#score")["data-mistakes"]) / 2
    assert ("Most of what your mistakes cost" in summary.text("#habit")) == is_most


def test_one_kind_of_mistake_needs_no_list(browser):
    summary = browser.start("Bob", cards="10 2 K 6 A A K").hit().hit().hit().again("no")

    assert summary.find("#habit")["data-rule"] == "weak"
    assert (len(summary.soup.select("#habit a")), summary.soup.select("#worst")) == (1, [])


def test_a_habits_example_is_its_costliest_breach_wherever_that_came():
    held = [parse_cards(cards) for cards in ("10 2 K 6", "10 9 K 6", "10 3 K 6")]
    small, large, middling = (Verdict(cards[:2], cards[2:], Move.HIT) for cards in held)
    (habit,) = Record().noting([small]).noting([large]).noting([middling]).habits

    assert habit.example == large


def test_following_a_rule_into_an_exception_is_no_habit(browser):
    summary = browser.start("Bob", cards="7 7 9 2 K").hit().again("no")

    assert (summary.soup.select("#habit"), len(summary.soup.select("#worst li"))) == ([], 1)


HITS_SOFT_17 = """
import pathlib, webapp.game.classic as classic
source = pathlib.Path(classic.__file__).read_text(encoding="utf-8")
rule = "return hand_total(held) < DEALER_STANDS_ON"
assert source.count(rule) == 1
exec(source.replace(rule, f"{rule} or (hand_total(held), sum(held)) == (17, 7)"), vars(classic))
from webapp.analysis import exact, odds, simulate
from webapp.testing import Browser
assert odds("10 8", "A 6").stand.loss > 0.2
assert Browser().start("Bob", cards="10 8 A 6 3").stand().result == ["Dealer wins!"]
assert "must draw" in Browser().open("/odds?player=10,8&dealer=A,6").text("#dealer-plan")
assert abs(simulate(17, 4_000_000, 1).shares.worth - exact(17).worth) < 0.001
"""


@pytest.mark.slow
def test_the_dealers_rule_is_written_once():
    assert subprocess.run([sys.executable, "-c", HITS_SOFT_17]).returncode == 0
