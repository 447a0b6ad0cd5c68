"""Shared computers, leaving, removal and locked doors."""

import re

import pytest

from lesson import play_hands

ODDS = "a[href^='/odds'], a[href^='/drill']"


def on_board(lesson):
    return [name.text for name in lesson.board().soup.select("#joined bdi")]


def test_after_a_leave_another_name_is_another_student(lesson, browser):
    anns = play_hands(lesson.join("Ann", browser), 3)[0]
    bobs = anns.submit("#leave-form").submit("#name-form", name="Bob", same="new")
    assert "older page" in anns.again().text("#notice")
    bobs.stand().submit("#leave-form")

    assert [row["name"] for row in lesson.export()] == ["Ann"] * 3 + ["Bob"]
    assert lesson.join("ANN", browser, same=1).dealer == anns.dealer


@pytest.mark.parametrize("name", ["Ann", "Bob"])
@pytest.mark.parametrize("answer", [{}, {"same": ""}, {"same": "on"}], ids=str)
def test_a_name_form_that_does_not_say_whose_it_is_gets_asked(lesson, browser, name, answer):
    form = lesson.join("Ann", browser).stand().submit("#leave-form")
    asked = form.submit("#name-form", name=name, **answer)

    assert (asked.status, asked.text("#who .error")) == (422, "Choose who you are.")
    assert on_board(lesson) == []
    assert asked.submit("#name-form", same="new").text("#own-name").startswith(name)


@pytest.mark.parametrize("left_first", [False, True])
def test_removal_holds_for_that_browser(lesson, browser, left_first):
    page = lesson.join("Rude", browser).stand()
    if left_first:
        page.submit("#leave-form")
    form = browser.open(f"{lesson.url}/name")
    lesson.change(1, "Remove")

    assert "removed Rude" in form.submit("#name-form", name="Nice").text("#problem")
    assert "Rude" not in lesson.board().html
    assert (lesson.totals()["students"], lesson.totals()["hands"]) == (0, 1)


def test_removing_one_who_left_spares_whoever_sits_there_now(lesson, browser):
    lesson.join("Ann", browser).stand().submit("#leave-form")
    bobs = lesson.join("Bob", browser, same="new")
    lesson.change(1, "Remove")
    form = bobs.stand().submit("#leave-form")
    assert [radio["value"] for radio in form.soup.select("#who input")] == ["2"]
    assert "removed Ann" in form.submit("#name-form", name="Cy", same="new").error

    lesson.change(1, "Let back in")
    lesson.join("Cy", browser, same="new").stand().submit("#leave-form")
    lesson.join("Anna", browser, same=1)
    assert [row["name"] for row in lesson.export()] == ["Anna", "Bob", "Cy"]


def test_a_second_eve_can_be_a_new_student_and_the_first_comes_back_unnamed(lesson, browser):
    first = lesson.join("Eve", browser).stand()
    form = first.submit("#leave-form")
    assert not form.soup.select("#who [checked], #who input:not([required])")
    second = form.submit("#name-form", name="Eve", same="new")
    back = second.submit("#leave-form").submit("#name-form", same=1)

    assert (second.text("#own-name"), second.result) == ("Eve (2)", [])
    assert (back.text("#own-name"), back.transcript) == ("Eve", first.transcript)


def test_one_name_typed_and_another_chosen_takes_over_nobodys_hands(lesson, browser):
    form = lesson.join("Zoe", browser).stand().submit("#leave-form")
    refused = form.submit("#name-form", name="Max", same=1)

    assert "You typed Max, but chose Zoe" in refused.error
    assert refused.submit("#name-form", same="new").text("#own-name") == "Max"
    assert [row["name"] for row in lesson.export()] == ["Zoe"]


def test_whoever_comes_back_may_type_their_own_name_too(lesson, browser):
    page = lesson.join("Zoe", browser).stand()

    assert (
        page.submit("#leave-form").submit("#name-form", name=" zoe", same=1).dealer == page.dealer
    )


def test_nobody_can_claim_or_see_a_student_of_another_browser(lesson, browser):
    lesson.join("Ann").stand().submit("#leave-form")
    lesson.join("Bob", browser).submit("#leave-form")

    assert browser.open(f"{lesson.url}/summary/1").status == 404
    assert lesson.join("Cy", browser, same=1).error == "Choose who you are."
    assert [row["name"] for row in lesson.sheets()["Students"]] == ["Ann", "Bob"]


def test_one_students_open_form_is_never_the_next_ones(lesson, browser):
    anns = lesson.join("Ann", browser)
    anns.submit("#leave-form").submit("#name-form", name="Bob", same="new")

    assert "older page" in anns.stand().text("#notice")
    assert lesson.export() == []


@pytest.mark.parametrize("control", ["#lock-form", "#end-form"])
def test_leaving_a_closed_class_promises_nothing_and_keeps_the_summary(lesson, browser, control):
    page = lesson.join("Ann", browser).stand()
    lesson.controls().submit(control)
    page = page.follow("#refresh")
    left = page.submit("#leave-form")

    assert "next person" not in page.text("#leave-form")
    assert (left.status, left.soup.select("#name-form")) == (200, [])
    for each in (left, browser.open(lesson.url)):
        assert each.follow(".summary-link").find("#score")["data-hands"] == "1"


def test_leaving_keeps_a_ranking_but_a_removed_name_does_not(lesson):
    play_hands(lesson.join("Ann"), 10)[0].submit("#leave-form")
    assert lesson.board().text("#top-moves bdi") == "Ann"

    for label in ("Remove", "Let back in"):
        lesson.change(1, label)
        assert "Ann" not in lesson.board().html


def test_no_new_name_while_joining_is_locked(lesson, browser):
    lesson.join("Sam", browser)
    lesson.controls().submit("#lock-form")

    assert (
        "keep the name Sam"
        in browser.open(f"{lesson.url}/name").submit("#name-form", name="Rude").error
    )
    assert on_board(lesson) == ["Sam"]


def test_whoever_is_let_back_in_needs_a_new_name_and_keeps_their_game(lesson, browser):
    page = lesson.join("Rude", browser).stand()
    lesson.controls().submit("#lock-form")
    lesson.change(1, "Remove")
    lesson.change(1, "Let back in")
    assert on_board(lesson) == []
    assert "let Rude back in, under a new name" in browser.open(lesson.url).text(".invited")
    assert "removed that name" in lesson.join("RUDE", browser).error

    back = lesson.join("Sam", browser)
    assert (back.dealer, on_board(lesson)) == (page.dealer, ["Sam"])
    lesson.controls().submit("#lock-form")
    back.submit("#leave-form")
    assert "removed that name" in lesson.join("Rude", browser, same="new").error


def test_a_removal_can_be_undone(lesson, browser):
    page = lesson.join("Sam", browser)
    lesson.change(1, "Remove")
    lesson.change(1, "Undo")

    assert lesson.join("Sam", browser, same=1).transcript == page.transcript


def test_one_who_left_can_be_let_into_a_locked_class(lesson, browser):
    page = lesson.join("Sam", browser)
    page.submit("#leave-form")
    other = lesson.join("Ann")
    other.submit("#leave-form")
    lesson.controls().submit("#lock-form")
    assert browser.open(lesson.url).status == 403
    lesson.change(1, "Let back in")

    assert "locked" in lesson.join("Friend", browser, same="new").error
    assert lesson.join("Sam", browser, same=1).transcript == page.transcript
    assert other.follow("#refresh").status == 403


def test_an_older_join_form_keeps_the_typed_name(lesson, browser):
    older = browser.open(lesson.url)
    lesson.join("Ann", browser)
    form = older.submit("#name-form", name="Bob")

    assert "older page" in form.text("#notice")
    assert (form.find("[name=name]")["value"], on_board(lesson)) == ("Bob", ["Ann"])


@pytest.fixture
def both_left(lesson, browser):
    lesson.join("Ann", browser).stand().submit("#leave-form")
    return lesson.join("Bob", browser, same="new").stand().submit("#leave-form")


def test_removing_one_who_left_lets_the_other_return(lesson, browser, both_left):
    lesson.change(1, "Remove")

    assert lesson.join("", browser, same=2).text("#own-name") == "Bob"


@pytest.mark.parametrize("removed_first", [False, True])
def test_advice_in_a_locked_class_names_nobody_else_and_no_barred_name(
    lesson, browser, both_left, removed_first
):
    lesson.controls().submit("#lock-form")
    for label in ["Remove"] * removed_first + ["Let back in"]:
        lesson.change(1, label)

    for name, same in [("Cy", "new"), ("Bob", 2)]:
        assert lesson.join(name, browser, same=same).error == (
            "This class is locked: only those whom your teacher lets in can join."
        )
    back = lesson.join("Anna" if removed_first else "", browser, same=1)
    assert back.text("#own-name").startswith("Ann")


def test_play_on_is_bright_the_next_student_is_in_sight_and_renaming_says_whose_name(
    lesson, browser
):
    summary = lesson.join("Ann", browser).stand().again("no")
    renaming = summary.follow("#change-name")
    assert renaming.text("h1") == "Change Ann's name"
    assert [each.text for each in summary.soup.select("button:not(.quiet)")] == ["Play on"]
    for page in (summary, renaming):
        assert not page.find("#next-student-form").find_parent("details")

    form = renaming.submit("#next-student-form")
    assert "Ann has left" in form.text("#gone")
    form.submit("#name-form", name="Bob", same="new").stand()
    assert [row["name"] for row in lesson.export()] == ["Ann", "Bob"]


def test_after_the_end_the_seated_students_summary_leads_to_the_others(lesson, browser, both_left):
    lesson.join("", browser, same=1)
    lesson.controls().submit("#end-form")

    assert browser.open(lesson.url).follow(".summary-link").text("h1").endswith("Bob")


@pytest.mark.parametrize("shared_computer", [False, True])
@pytest.mark.parametrize("form", ["#turn-form", "#coach-form"])
def test_a_move_that_does_not_say_whose_it_is_changes_nothing(
    lesson, browser, form, shared_computer
):
    if shared_computer:
        lesson.join("Ann", browser).submit("#leave-form")
    if form == "#turn-form":
        lesson.deal()
    page = lesson.join("Bob", browser, same="new")
    page.find(form)["action"] = re.sub(r"\?.*", "", page.find(form)["action"])
    answer = page.stand() if form == "#turn-form" else page.submit(form)

    assert "changed nothing" in answer.text("#notice")
    assert (answer.transcript, answer.soup.select("#odds")) == (page.transcript, [])


@pytest.mark.parametrize("control", ["#coach-form", "#hard-form"])
def test_no_page_of_a_class_links_to_odds_that_are_hidden(lesson, browser, control):
    def linking():
        paths = ("", "/name", "/board", "/summary/9", "/teacher")
        return [bool(browser.open(lesson.url + path).soup.select(ODDS)) for path in paths]

    lesson.join("Rude", browser)
    lesson.change(1, "Remove")
    assert linking() == [True] * 5

    assert lesson.controls().submit(control).soup.select(ODDS)
    assert linking() == [False] * 5
