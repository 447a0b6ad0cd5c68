import io
import re

import ifaddr
import pytest
from openpyxl import load_workbook

from lesson import Lesson, play_hands
from webapp import network
from webapp.classroom import rooms, students, workbook
from webapp.testing import Browser


def test_one_click_opens_one_class(browser):
    form = browser.open("/class")
    page = form.submit("#open-class-form")
    code = page.text("#class-code")

    assert re.fullmatch(r"[^0OQ1IL2Z5S6G8BUV]{6}", code)
    assert page.find("#join-link")["href"] == f"http://localhost/class/{code}"
    assert page.follow("#board-link").text("#class-code") == code
    assert form.submit("#open-class-form").text("#class-code") == code
    assert browser.open("/class").submit("#open-class-form").text("#class-code") != code
    assert len(browser.open("/class").soup.select("#taught > a")) == 2


@pytest.mark.parametrize(
    ("came_by", "shared", "link"),
    [
        ("http://127.0.0.1:8000", False, None),
        ("http://localhost:8000", False, None),
        ("http://0.0.0.0:8000", False, None),
        ("http://localhost:8000", True, "http://192.0.2.7:8000"),
        ("https://school.example", False, "https://school.example"),
    ],
)
def test_the_join_link_works_from_a_phone_or_says_that_it_cannot(
    app, browser, monkeypatch, came_by, shared, link
):
    monkeypatch.setattr(network, "lan_addresses", lambda: ["192.0.2.7"])
    app.config["ON_ALL_INTERFACES"] = shared
    app.config["CLASS_PASSWORD"] = "secret"
    page = browser.open(f"{came_by}/class").submit("#open-class-form", password="secret")

    assert page.text("#join-link").startswith(f"{link or came_by}/class/")
    for shown in (page, page.follow("#board-link")):
        assert bool(shown.soup.select("#loopback")) == (link is None)


def test_the_private_link_restores_control_and_does_not_linger(lesson, browser):
    link = lesson.controls().find("#private-link")["href"]
    key = link.rpartition("/")[2]
    assert key not in lesson.board().html
    assert browser.open(link[:-1] + "é").status == 403

    restored = browser.open(link)
    assert key not in restored.url
    assert restored.submit("#lock-form").text("#lock-form") == "Unlock joining"


def test_only_this_classs_teacher_has_control(lesson, app, browser):
    lesson.join("Sam", browser)
    lesson.deal()
    before = lesson.controls().html
    requests = [
        (method, url.replace("<code>", lesson.code))
        for rule in app.url_map.iter_rules()
        if rule.endpoint.startswith(("class.teacher.", "class.private_link."))
        for method in rule.methods & {"GET", "POST"}
        for choice in "".join(re.findall(r"<any\((.*)\)", rule.rule)).replace("'", "").split(", ")
        for url in [re.sub(r"<any.*>", choice, rule.rule)]
    ]
    assert len(requests) == 22

    for stranger in (browser, Browser(app), Lesson(app).teacher):
        assert not stranger.open(f"{lesson.url}/board").soup.select("form")
        for method, url in requests:
            data = {"step": 1, "student": 1, "switch": "on"}
            assert stranger.client.open(url, method=method, data=data).status_code == 403
    assert lesson.controls().html == before


def test_hidden_names_leave_the_board(lesson):
    own_number = play_hands(lesson.join("Zebedee"), 10)[0].again("no").text("#own-number")
    lesson.controls().submit("#names-form")
    assert "Zebedee" not in lesson.board().html
    assert lesson.board().text("#top-moves bdi") == f"Student {own_number}"

    lesson.controls().submit("#names-form")
    assert lesson.board().text("#top-moves bdi") == "Zebedee"


def test_locking_stops_only_newcomers(lesson, browser):
    member, form = lesson.join("Ann"), browser.open(lesson.url)
    lesson.controls().submit("#lock-form")
    refused = form.submit("#name-form", name="Bob")
    assert (refused.status, "locked" in refused.text("#problem")) == (403, True)
    assert member.stand().result

    lesson.controls().submit("#lock-form")
    assert refused.follow("#refresh").submit("#name-form", name="Bob").status == 200


def test_the_teacher_can_pick_another_address_for_phones(app, lesson, monkeypatch):
    addresses = ["192.0.2.7", "198.51.100.9"]
    monkeypatch.setattr(network, "lan_addresses", lambda: addresses)
    app.config["ON_ALL_INTERFACES"] = True
    form = lesson.controls()

    assert "198.51.100.9" in form.submit("#address-form", address=addresses[1]).text("#join-link")
    assert "198.51.100.9" in lesson.board().text("#join-address")
    assert "no longer has" in form.submit("#address-form", address="elsewhere").text("#notice")
    addresses.pop()
    assert "192.0.2.7" in lesson.controls().text("#join-link")


@pytest.mark.parametrize(("default", "first"), [("203.0.113.5", "203.0.113.5"), ("", "192.0.2.7")])
def test_the_default_routes_address_comes_first(monkeypatch, default, first):
    def adapter(name, *addresses):
        return ifaddr.Adapter(name, name, [ifaddr.IP(address, 24, name) for address in addresses])

    adapters = [
        adapter("lo", "127.0.0.1"),
        adapter("docker0", "198.51.100.1"),
        adapter("TAP-Windows Adapter V9", "169.254.0.9", ("fe80::1", 0, 2), "192.0.2.7"),
        adapter("Intel(R) Wi-Fi 6", "203.0.113.5"),
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    monkeypatch.setattr(network, "default_route_address", lambda: default)

    assert (network.lan_addresses()[0], len(network.lan_addresses())) == (first, 3)


def test_a_long_roster_comes_in_pages_and_can_be_searched(lesson):
    for number in range(1, 46):
        page = lesson.controls()
        assert bool(page.soup.select("#find-form")) == (number > 41)
        # A new shape has the poll fetch the whole page, and so the form.
        assert page.find(".controls")["data-shape"] == f"0 {number > 41}"
        lesson.join(f"Pupil{number}" if number > 1 else "Zoë")
    first = lesson.controls()
    second = first.follow("#next-students").submit("#remove-form", student=44)
    found = first.submit("#find-form", find=" PUPIL4 ")

    assert len(first.soup.select("#roster li")) == 40
    assert len(first.html) < 30_000
    assert [len(page.soup.select("#roster li")) for page in (second, found)] == [5, 7]
    assert "removed" in second.text("#seat-44")
    assert first.submit("#find-form", find="ZOE\u0308").text("#roster bdi") == "Zoë"
    assert first.submit("#find-form", find="45").text("#roster bdi").startswith("Pupil45")


def test_a_long_search_comes_in_pages_too(lesson):
    for number in range(1, 46):
        lesson.join("Ann" if number == 3 else "Sam")
    first = lesson.controls().submit("#find-form", find="sam")
    second = first.follow("#next-students")

    def numbers(page):
        return [int(line["id"].removeprefix("seat-")) for line in page.soup.select("#roster li")]

    assert (numbers(first), numbers(second)) == ([1, 2, *range(4, 42)], [42, 43, 44, 45])
    assert not second.soup.select("#next-students")
    assert numbers(second.follow("#previous-students")) == numbers(first)


def test_names_stay_text_in_the_export_and_on_the_board(lesson):
    names = ["Zoë", "=1+1", "+x", "-x", "@x", "\uff1dx", "007", 'a,"b";=c', "<b>x</b>"]
    names += ["{=1+1}", "<r>&</r>", "#N/A", "http://x.test"]
    for name in names:
        lesson.join(name).stand()

    assert [row["name"] for row in lesson.export()] == [
        "Zoë",
        *(f"'{name}" for name in names[1:7]),
        *names[7:],
    ]
    for rows in lesson.sheets()["Students"], lesson.sheets()["Hands"]:
        assert [row["name"] for row in rows] == names
    book = load_workbook(io.BytesIO(lesson.controls().follow("#workbook-link").data))
    assert {cell.data_type for cell in book["Students"]["A"]} == {"s"}
    assert [name.text for name in lesson.board().soup.select("#joined bdi")] == names[::-1]


def test_the_log_tells_what_happened_without_names_or_keys(
    app, browser, caplog, monkeypatch, clock
):
    monkeypatch.setattr(rooms, "MAX_CLASSES", 2)
    monkeypatch.setattr(students, "MAX_STUDENTS", 1)
    old, new = Lesson(app), Lesson(app)
    old.join("Eve")
    new.join("Ann")
    new.join("Bob")
    browser.open("/class").submit("#open-class-form")
    new.controls().submit("#end-form").submit("#delete-form")
    app.config["CLASS_PASSWORD"] = "secret"
    browser.open("/class").submit("#open-class-form", password="guess")
    clock.skip(days=366)
    old.board()

    assert caplog.messages == [
        f"Class {old.code} opened",
        f"Class {new.code} opened",
        f"Class {new.code} has reached the limit of 1 students",
        "The limit of 2 classes and rehearsals is reached",
        f"Class {new.code} ended",
        f"Class {new.code} deleted",
        "A wrong teachers' password was given",
        f"Class {old.code} expired after 365 days without use",
    ]


def test_a_student_who_only_joined_is_in_the_workbook(lesson):
    lesson.join("Quiet")

    (row,) = lesson.sheets()["Students"]
    assert (row["name"], row["hands"], row["accuracy"], row["luck"]) == ("Quiet", 0, None, 0)


def test_past_its_limit_the_workbook_points_to_the_csv(lesson, monkeypatch):
    monkeypatch.setattr(workbook, "MAX_HANDS", 2)
    page = play_hands(lesson.join("Sam"), 2)[0]
    assert len(lesson.sheets()["Hands"]) == 2

    play_hands(page, 1)
    (only,) = lesson.sheets()["Hands"]
    assert "more than 2 hands, so only its CSV" in only["name"]


def test_the_roster_marks_who_has_not_answered(lesson):
    lesson.deal()
    lesson.join("Quick").hit()
    lesson.join("Slow")
    controls = lesson.controls()

    assert [mark.parent.bdi.text for mark in controls.soup.select(".unanswered")] == ["Slow"]
    assert not controls.submit("#close-form").soup.select(".unanswered")


def test_a_second_look_comes_before_whatever_would_lose_a_reveal_or_a_hand(lesson):
    def folded():
        return [form["id"] for form in lesson.controls().soup.select(".doubt:not([open]) form")]

    assert folded() == []
    lesson.deal()
    assert folded() == ["reveal-form", "close-form", "end-form"]
    page = lesson.join("Sam").hit()
    assert folded() == ["close-form", "end-form"]
    lesson.controls().submit("#reveal-form")
    assert folded() == ["end-form"]
    page.stand()
    assert folded() == []


def test_the_second_look_at_ending_says_what_is_open_and_ending_closes_it(lesson):
    lesson.deal()
    page = lesson.join("Sam").hit()
    assert "not revealed" in lesson.controls().text("#end-form-doubt")

    revealed = lesson.controls().submit("#reveal-form")
    assert "Not everyone has finished" in revealed.text("#end-form-doubt")

    assert revealed.submit("#end-form").submit("#reopen-form").text("#news") == "Free play"
    assert not page.follow("#refresh").soup.select("#shared")


def test_an_ended_class_keeps_only_the_controls_that_apply(lesson):
    lesson.join("Sam")
    ended = lesson.controls().submit("#end-form")

    forms = [form["id"] for form in ended.soup.select("form")]
    assert forms == ["reopen-form", "sign-out-form", "label-form", "new-link-form", "delete-form"]
    assert not ended.soup.select("#join-link, #roster button")


def test_no_control_touches_another_class(lesson, app):
    other = Lesson(app)
    lesson.join("Sam")
    bystander = other.join("Ann")
    other.deal()

    def state():
        return [other.controls().html, other.board().html, bystander.follow("#refresh").html]

    before = state()
    for form in ("coach", "lock", "names", "hard", "reveal", "close", "remove", "end", "delete"):
        lesson.controls().submit(f"#{form}-form", **({"student": 1} if form == "remove" else {}))
        assert state() == before


def test_a_phones_pulse_changes_with_each_control_that_changes_its_page(lesson, browser):
    page = lesson.join("Sam", browser)
    for form in ("coach", "hard", "reveal", "hard", "close", "end", "reopen"):
        lesson.controls().submit(f"#{form}-form")
        pulse = browser.open(page.find("[data-source]")["data-source"]).html
        assert pulse != page.find("[data-pulse]")["data-pulse"]

        page = page.follow("#refresh")
        assert pulse == page.find("[data-pulse]")["data-pulse"]


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("jose", ["José", "Jose"]),
        ("JOSÉ", ["José", "Jose"]),
        *[(f"d{mark}arcy", ["D\u2019Arcy"]) for mark in ("'", "\u2019", "\u00b4", "")],
        ("lukasz", ["Łukasz"]),
        ("3", ["D\u2019Arcy"]),
        ("%25", []),
    ],
)
def test_find_folds_accents_and_apostrophes_but_names_keep_them(lesson, typed, found):
    for name in ("José", "Jose", "D\u2019Arcy", "Łukasz"):
        lesson.join(name)
    page = lesson.teacher.open(f"{lesson.url}/teacher?find={typed}")

    assert [name.text for name in page.soup.select("#roster bdi")] == found


def test_with_names_hidden_those_who_are_level_are_not_listed_in_the_order_of_joining(lesson):
    numbers = [lesson.join("Sam").stand().again("no").text("#own-number") for _ in range(12)]
    with lesson.app.extensions["class_store"].transaction() as db:
        db.execute("UPDATE students SET best_moves = 9, all_moves = 10")
    lesson.controls().submit("#names-form")

    listed = [name.text for name in lesson.board().soup.select("#top-moves bdi")]
    assert listed == [f"Student {number}" for number in sorted(numbers)[:5]]
