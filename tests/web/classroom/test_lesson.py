"""The plan at /lesson, followed as it is written."""

import re

import numpy as np
import pytest

from lesson import Lesson
from support import ROOT
from webapp.analysis import odds
from webapp.analysis.experiment import binomial
from webapp.analysis.hard_hands import hand_to_teach
from webapp.testing import Browser
from webapp.words.numbers import share

BUTTONS = "button, .button"


def in_sight(page):
    """List the buttons that no closed fold hides."""
    return [
        button
        for button in page.soup.select(BUTTONS)
        if button.name == "summary" or not button.css.closest("details:not([open])")
    ]


def bright(page):
    return [each.text for each in page.soup.select(BUTTONS) if "quiet" not in each.get("class", [])]


def presses(plan):
    """Read the buttons to press off the plan. Free play is the simulated students' button."""
    for part in plan.soup.select("#plan > p, #plan .steps li"):
        named = [each.text if each.name == "kbd" else "Let them" for each in part(["kbd", "em"])]
        yield from named * int(part.get("data-times", 1))


@pytest.fixture(scope="module", params=[1, 2])
def rehearsed(request):
    """Follow the plan. Give the class, and each press with the button that was bright before it."""
    teacher = Browser(seed=request.param)
    page, pressed = teacher.open("/class"), []
    fold = page.find("#rehearse-form").find_parent("details")
    assert f"unfold “{fold.summary.text}”" in page.follow("#lesson-link").text("#plan")
    fold["open"] = ""
    for label in presses(page.follow("#lesson-link")):
        (button,) = (each for each in in_sight(page) if each.text.startswith(label))
        pressed.append((button.text, bright(page)))
        if button.name == "button":
            page = page.submit(f"#{button.find_parent('form')['id']}")
            assert not page.soup.select("#notice")
            assert len(in_sight(page)) <= 8
    assert bright(page) == ["Workbook without names"]
    return Lesson(teacher.app, page.find("#private-link")["href"]), pressed


def test_it_takes_at_most_16_presses_and_each_step_of_play_is_the_bright_one(rehearsed):
    _, pressed = rehearsed

    assert len(pressed) <= 16
    for label, were_bright in pressed[1:]:
        assert len(were_bright) == 1
        assert were_bright == [label] or label.startswith(("Open the board", "Switch"))


def test_in_a_real_class_only_reveal_is_bright(lesson):
    def everywhere():
        return bright(lesson.controls()) + bright(lesson.board())

    assert everywhere() == []
    page = lesson.join("Sam").stand()
    for _ in range(4):
        assert everywhere() == []
        lesson.controls().submit("#hard-form")
        assert everywhere() == ["Reveal…"] * 2
        page.follow("#refresh").stand()
        assert everywhere() == ["Reveal"] * 2
        revealed = lesson.controls().submit("#reveal-form")
        assert everywhere() == []
        revealed.submit("#close-form")
    assert everywhere() == []


def test_the_manual_names_the_controls_as_the_page_does(lesson):
    manual = (ROOT / "docs" / "classes.md").read_text(encoding="utf-8")
    table = re.search(r"\| Control .*?\n\n", manual, re.S)[0]
    lesson.join("Sam")
    labels = {each.text for each in lesson.controls().soup.select("button, summary")}

    assert set(re.findall(r"^\| (.+?) \|", table, re.M)[1:]) - labels == set()


def test_the_homework_done_from_the_workbook_without_names_matches_its_key(rehearsed):
    rehearsal, _ = rehearsed
    reopened = rehearsal.controls().submit("#reopen-form")
    reopened.submit("#deal-form", cards="10 6 6 4 5").submit("#reveal-form")
    rehearsal.join("Late").stand()
    rehearsal.deal("10 6 6 4").submit("#reveal-form")
    rehearsal.join("Later").stand()
    key = rehearsal.controls().submit("#end-form").soup.select("#homework-answers li")
    students, votes, hands = rehearsal.sheets("#nameless-link").values()

    def figures(answer):
        return [float(each.text.replace("\N{MINUS SIGN}", "-")) for each in answer("b")]

    def total(rows, column):
        return sum(row[column] for row in rows)

    sums = [total(students, "mistakes"), total(students, "luck")]
    assert figures(key[0]) == pytest.approx(sums, abs=0.051)

    rows = [row for row in votes if row["before_reveal"] == row["random_draws"] == 1]
    wins, worse = sum(r["outcome"] == "win" for r in rows), sum(r["cost"] > 0 for r in rows)
    found = [len(rows), wins, total(rows, "win_chance"), worse, total(rows, "cost")]
    assert figures(key[1]) == pytest.approx(found, abs=0.051)
    assert rehearsal.board().find("#pooled")["data-hands"] == str(len(rows))

    rates = []
    for since, part in enumerate(["#before", "#since"]):
        kind = ("free", 0, since)
        rows = [row for row in hands if (row["kind"], row["coached"], row["since_shared"]) == kind]
        rates.append(total(rows, "best_moves") / total(rows, "move_count"))
        assert key[2]("strong")[1 + since].text == f"{rates[-1]:.0%}"
        wins = share(sum(row["outcome"] == "win" for row in rows), len(rows))
        assert f"{part[1:]}, {wins} of {len(rows):,}" in key[2].find(id="shares-of-wins").text
        assert rehearsal.board().text(f"{part} strong") == f"{rates[-1]:.0%}"
    assert rates[1] > rates[0] + 0.02


def test_the_answers_are_only_on_the_teachers_page_after_the_end_and_folded(lesson, browser):
    student, before = lesson.join("Sam"), lesson.controls()
    answers = before.submit("#end-form").find("details#homework-answers:not([open])")
    others = [before, lesson.board(), student.follow("#refresh")]
    others += map(browser.open, ["/class", "/lesson", "/homework"])

    for answer in answers("li"):
        opening = answer.text.splitlines()[0]
        assert [page.url for page in others if opening in page.soup.text] == []
    assert "Key:" not in browser.open("/lesson").html


def test_the_homework_explains_just_the_columns_that_it_uses_and_has_no_answers(rehearsed):
    rehearsal, _ = rehearsed
    page = rehearsal.controls().follow("#homework-link")
    homework = page.find("#homework")

    assert {each.text for each in homework("dt")} == {each.text for each in homework("code")}
    sheets = rehearsal.sheets("#nameless-link")
    for columns, rows in zip(homework("dl"), sheets.values(), strict=True):
        assert {each.text for each in columns("dt")} <= rows[0].keys()
    assert page.soup.select("main section, main a") == [homework]
    assert Browser(rehearsal.app).open("/lesson").follow("#homework-link").html == page.html


def test_with_14_a_side_the_worse_move_wins_more_in_about_one_deal_in_five():
    upsets = []
    for lesson in range(10):
        dealt = []
        for deal in range(4):
            dealt.append(cards := hand_to_teach(dealt, 4 * lesson + deal))
            found = odds(cards[:2], cards[2:])
            both = np.outer(binomial(14, found.better.win), binomial(14, found.worse.win))
            upsets.append(np.triu(both, 1).sum())

    assert 1 / 6 < np.mean(upsets) < 1 / 4
