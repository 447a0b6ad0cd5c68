import pytest
from werkzeug.test import Client

from lesson import Lesson, play_hands
from webapp.classroom import students
from webapp.testing import Browser


def cookie(browser):
    return browser.client.get_cookie("blackjack").value


def test_a_code_is_found_however_it_is_typed(lesson, browser):
    typed = f" {lesson.code[:3].lower()} {lesson.code[3:]} "
    form = browser.open("/class").submit("#join-form", code=typed)

    assert form.submit("#name-form", name="Sam Hill").error == "ERROR Must only be 1 word"
    assert form.submit("#name-form", name="Sam").player.hand.startswith("Sam's hand")
    assert browser.open(lesson.url.lower()).soup.select("#turn-form")


def test_an_unknown_code(browser):
    page = browser.open("/class").submit("#join-form", code="nope")

    assert (page.status, page.error) == (422, "No class has the code “nope”. Check the board.")
    assert page.find("[name=code]")["value"] == "nope"
    assert browser.open("/class/NOPE").status == 404


def test_the_board_counts_what_the_students_saw(lesson):
    seen = [outcome for name in "ABC" for outcome in play_hands(lesson.join(name), 5)[1]]

    assert lesson.totals() == {
        "students": 3,
        "hands": 15,
        "wins": seen.count("win"),
        "draws": seen.count("draw"),
        "losses": seen.count("loss"),
    }
    assert [row["outcome"] for row in lesson.export()] == seen
    assert f"{seen.count('win') / 15:.1%}" in lesson.board().text(".rate h2")


def test_the_top_lists_and_the_accuracy_agree_with_the_records(lesson):
    pages = {name: play_hands(lesson.join(name), 12)[0].again("no") for name in "AB"}
    best = dict.fromkeys(pages, 0)
    for row in lesson.export():
        best[row["name"]] += int(row["best_moves"])
    streaks = [int(page.soup.select("dd")[-1].text) for page in pages.values()]

    def listed(selector):
        return [int(span.text.split()[0]) for span in lesson.board().soup.select(selector)]

    assert listed("#top-moves span") == sorted(best.values(), reverse=True)
    assert listed("#top-streaks span") == sorted(filter(None, streaks), reverse=True)
    assert f"best move {best['A']} of" in pages["A"].text("#accuracy")


def test_two_sams_are_told_apart_on_the_board_only(lesson):
    lesson.join("Sam").stand()

    assert lesson.join("sam").stand().player.hand.startswith("sam's hand")
    assert [name.text for name in lesson.board().soup.select("#joined bdi")] == ["sam (2)", "Sam"]
    assert [row["name"] for row in lesson.export()] == ["Sam", "sam (2)"]


def test_a_double_tap_on_join_makes_one_student(lesson, browser):
    form = browser.open(lesson.url)
    before = cookie(browser)
    first = form.submit("#name-form", name="Sam")
    browser.client.set_cookie("blackjack", before)

    assert form.submit("#name-form", name="Sam").html == first.html
    assert lesson.totals()["students"] == 1


def test_an_old_cookie_and_an_old_form_take_nothing_back(lesson, browser):
    dealt = lesson.join("Sam", browser)
    before = cookie(browser)
    stood = dealt.stand()
    browser.client.set_cookie("blackjack", before)

    assert dealt.hit().html == dealt.stand().html == browser.open("/").html == stood.html
    assert lesson.totals()["hands"] == 1


def test_nothing_drops_a_bad_deal(lesson, app, browser):
    dealt = lesson.join("Sam", browser)

    assert browser.start("Sam", cards="AS KS 9H 9D").stand().result == ["Sam wins!"]
    assert browser.open("/class").follow("#my-class").html == dealt.html
    assert browser.start("Sam").html == dealt.html

    renamed = browser.open(f"{lesson.url}/name").submit("#name-form", name="Max")
    assert renamed.player.hand == dealt.player.hand.replace("Sam", "Max")

    assert "class" not in renamed.submit("#leave-form").url
    assert lesson.totals()["students"] == 0
    Lesson(app).join("Sam", browser)
    assert lesson.join("Sam", browser).transcript == dealt.transcript
    assert (lesson.totals()["students"], lesson.totals()["hands"]) == (1, 0)


def test_a_game_alone_waits_through_a_class(lesson, browser):
    alone = browser.start("Bob")

    assert lesson.join("Bob", browser).submit("#leave-form").html == alone.html


def test_the_coach_and_typed_answers_work_in_class(lesson):
    page = lesson.join("Sam").submit("#coach-form")

    assert page.soup.select("#odds")
    assert page.submit("#typed-form", choice="x").error == "ERROR: Only enter 'hit' or 'stand'"
    assert page.submit("#typed-form", choice="Stand").soup.select("#review")


def test_polls_never_write_the_session(lesson, app, browser):
    page = lesson.join("Sam", browser)
    source = page.find("[data-source]")["data-source"]
    assert browser.open(source).html == page.find("[data-pulse]")["data-pulse"]

    polls = [browser.open(source), Browser(app).open(source), lesson.board(), lesson.controls()]
    lesson.controls().submit("#delete-form")
    polls.append(browser.open(source))
    assert not any("Set-Cookie" in poll.headers for poll in polls)
    assert polls[-1].html != polls[0].html


@pytest.mark.parametrize(
    ("form", "fields", "told"),
    [("#remove-form", {"student": 1}, "removed you"), ("#delete-form", {}, "deleted this class")],
)
def test_a_student_who_is_put_out_is_told_and_can_play_alone(lesson, form, fields, told):
    page = lesson.join("Sam")
    lesson.controls().submit(form, **fields)

    notice = page.stand()
    assert told in notice.text("#problem")
    assert notice.follow("#play-alone").submit("#name-form", name="Sam").stand().result


def test_a_full_class(lesson, monkeypatch):
    monkeypatch.setattr(students, "MAX_STUDENTS", 1)
    lesson.join("Ann")

    assert "This class is full" in lesson.join("Bob").text("#problem")
    assert lesson.totals()["students"] == 1


def test_blocked_cookies_make_no_student(lesson, browser):
    browser.client = Client(browser.app, use_cookies=False)

    assert lesson.join("Sam", browser).text("h1") == "Cookies are blocked"
    assert lesson.totals()["students"] == 0
