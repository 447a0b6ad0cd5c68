"""A full server makes room, but never at the cost of a student."""

import pytest

from lesson import Lesson
from webapp.classroom import rooms


@pytest.mark.parametrize("rehearsal", [False, True])
def test_the_longest_unused_one_that_nobody_joined_gives_way(app, clock, monkeypatch, rehearsal):
    monkeypatch.setattr(rooms, "MAX_CLASSES", 3)
    other_kind = Lesson(app, rehearsal=not rehearsal)
    joined, in_use, unused = (Lesson(app, rehearsal=rehearsal) for _ in range(3))
    joined.join("Sam").submit("#leave-form")
    clock.skip(days=1)
    in_use.controls().submit("#lock-form")
    assert "may erase it sooner" in unused.controls().text("#keeping")
    assert "may erase it sooner" not in joined.controls().text("#keeping")
    new = Lesson(app, rehearsal=rehearsal)

    statuses = [each.board().status for each in (other_kind, joined, in_use, unused, new)]
    assert statuses == [200, 200, 200, 404, 200]


def test_a_class_with_students_goes_only_when_it_expires(lesson, browser, monkeypatch, clock):
    monkeypatch.setattr(rooms, "MAX_CLASSES", 1)
    lesson.join("Sam")
    form = browser.open("/class")

    for days, status in [(364, 403), (2, 200)]:
        clock.skip(days=days)
        assert form.submit("#open-class-form").status == status
