"""A teacher tries a lesson with simulated students."""

import threading

import pytest

from lesson import Lesson
from webapp.classroom import rehearsal as simulation
from webapp.classroom.database.connection import StoreBusy, StoreUnavailable
from webapp.testing import Browser


def test_they_play_only_when_asked_and_with_mixed_skill(rehearsal):
    threads = threading.active_count()
    assert (rehearsal.totals()["students"], rehearsal.totals()["hands"]) == (28, 0)
    rehearsal.simulate()
    students = rehearsal.sheets()["Students"]

    assert [row["hands"] for row in students] == [20] * 28
    assert rehearsal.totals()["hands"] == len(rehearsal.export()) == 560
    assert len({row["accuracy"] for row in students}) > 3
    assert threading.active_count() <= threads


def test_they_answer_each_deal_beside_the_teachers_phone():
    rehearsal = Lesson(Browser(seed=1).app, rehearsal=True)
    phone = rehearsal.join("Teacher")
    rehearsal.deal("10 3 K 6")
    phone.follow("#refresh").stand()
    rehearsal.controls().submit("#reveal-form")
    hit, stand = rehearsal.split().values()

    assert min(hit[0], stand[0]) > 5
    assert hit[0] + stand[0] == sum(hit[1:] + stand[1:]) == 29


def test_every_page_and_export_says_that_it_is_simulated(rehearsal, browser):
    pages = [rehearsal.controls(), rehearsal.board(), browser.open(rehearsal.url)]
    pages.append(own := rehearsal.join("Teacher", browser))
    rehearsal.deal()
    pages += [own.follow("#refresh"), rehearsal.board()]
    pages += [rehearsal.controls().submit("#end-form"), rehearsal.board(), own.follow("#refresh")]
    pages.append(pages[-1].submit("#leave-form"))

    for page in pages:
        assert "simulated" in page.text("#rehearsal")
    for rows in [rehearsal.export(), *rehearsal.sheets().values()]:
        assert len({row["name"] for row in rows if row["name"].startswith("Simulated")}) == 28
    for link in ("#export-link", "#workbook-link", "#nameless-link"):
        assert "simulated" in rehearsal.controls().follow(link).headers["Content-Disposition"]


def test_a_real_class_has_no_simulated_students(lesson):
    assert not lesson.controls().soup.select("#simulate-form, #rehearsal")
    assert lesson.teacher.client.post(f"{lesson.url}/teacher/simulate").status_code == 404


def test_it_stops_at_its_stated_limit(rehearsal, monkeypatch):
    assert "3,000 hands" in rehearsal.controls().text("#simulation")
    monkeypatch.setattr(simulation, "MAX_HANDS", 40)
    form = rehearsal.deal()
    assert "reached its limit" in form.submit("#simulate-form").text("#simulation")

    assert "reached its limit" in form.submit("#simulate-form").text("#notice")
    rehearsal.deal()
    assert len(rehearsal.export()) == 40


@pytest.mark.parametrize("fault", [StoreBusy, StoreUnavailable])
@pytest.mark.parametrize("form", ["#hard-form", "#simulate-form", "#rehearse-form"])
@pytest.mark.parametrize("commits", [0, 1, 3])
def test_only_a_press_that_changed_nothing_says_so(rehearsal, monkeypatch, fault, form, commits):
    def state():
        return rehearsal.controls().html, rehearsal.board().html

    def failing_later():
        if not next(allowed, False):
            raise fault("locked")
        return transaction()

    store, allowed = rehearsal.app.extensions["class_store"], iter([True] * commits)
    transaction, before = store.transaction, state()
    page = rehearsal.teacher.open("/class") if form == "#rehearse-form" else rehearsal.controls()
    with monkeypatch.context() as patch:
        patch.setattr(store, "transaction", failing_later)
        told = page.submit(form).text("#problem")

    if commits:
        assert ("done in part" in told, "nothing was changed" in told) == (True, False)
    else:
        assert ("nothing was changed" in told, state()) == (True, before)


def test_a_double_tap_opens_one_rehearsal_apart_from_the_real_class(browser):
    form = browser.open("/class")
    forms = ("#open-class-form", "#rehearse-form", "#rehearse-form")
    real, first, second = (form.submit(each).text("#class-code") for each in forms)

    assert real != first == second


def test_removal_and_return_work_on_simulated_students(rehearsal):
    for number in (1, 2, 3):
        rehearsal.change(number, "Remove")
    rehearsal.change(2, "Undo")
    rehearsal.change(3, "Let back in")
    rehearsal.deal()

    assert [row["student"] for row in rehearsal.sheets()["Votes"]] == list(range(2, 29))


def test_a_real_move_lands_in_the_middle_of_a_press(rehearsal, lesson, monkeypatch):
    waiting, choose = [lesson.join("Sam")], simulation.choose

    def interrupted(*arguments):
        if waiting:
            thread = threading.Thread(target=waiting.pop().stand)
            thread.start()
            thread.join()
        return choose(*arguments)

    monkeypatch.setattr(simulation, "choose", interrupted)
    rehearsal.simulate()

    assert lesson.totals()["hands"] == 1


def test_the_log_marks_it_and_its_board_does_not_warn_about_phones(app, caplog):
    rehearsal = Lesson(app, rehearsal=True)
    assert not rehearsal.board().soup.select("#loopback")
    rehearsal.controls().submit("#end-form").submit("#delete-form")

    assert caplog.messages == [
        f"Class {rehearsal.code} {event} (rehearsal)" for event in ("opened", "ended", "deleted")
    ]
