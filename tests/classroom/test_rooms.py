"""A full server refuses a new class, and erases nothing to make room."""

import pytest

from lesson import Lesson
from webapp.classroom import rooms


@pytest.mark.parametrize("form", ["#open-class-form", "#rehearse-form"])
def test_classes_and_rehearsals_share_one_limit_and_none_gives_way(app, browser, monkeypatch, form):
    monkeypatch.setattr(rooms, "MAX_CLASSES", 2)
    unused = [Lesson(app), Lesson(app, rehearsal=True)]
    lobby = browser.open("/class")
    refused = lobby.submit(form)

    assert refused.status == 403
    assert "it holds 2 classes and rehearsals" in refused.text("#problem")
    assert [each.board().status for each in unused] == [200, 200]
    unused[0].controls().submit("#delete-form")
    assert lobby.submit(form).soup.select("#class-code")


def test_an_expired_class_makes_room(lesson, browser, monkeypatch, clock):
    monkeypatch.setattr(rooms, "MAX_CLASSES", 1)
    form = browser.open("/class")

    for days, status in [(364, 403), (2, 200)]:
        clock.skip(days=days)
        assert form.submit("#open-class-form").status == status


def test_opening_and_listing_take_as_many_queries_however_many_classes(lesson, app, monkeypatch):
    store, queries = app.extensions["class_store"], []
    rows = store.rows
    monkeypatch.setattr(
        store, "rows", lambda sql, **values: queries.append(1) or rows(sql, **values)
    )
    counts = []
    for _ in range(4):
        queries.clear()
        lesson.teacher.open("/class").submit("#open-class-form")
        counts.append(len(queries))

    assert counts == [counts[0]] * 4
