"""The whole lesson in a real browser: a teacher, a projector and three students."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from lesson import HARD_HAND, Lesson, play_hands
from support import join, press, tap

EXTENT = "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"


def test_the_lesson(new_tab):
    teacher = new_tab()
    teacher.goto("/class")
    tap(teacher, "Open a class")
    code, link = teacher.text_content("#class-code"), teacher.get_attribute("#join-link", "href")
    with teacher.expect_popup() as opened:
        teacher.click("#board-link")
    board = opened.value

    scanner, typist = new_tab(360, 640), new_tab(360, 640)
    no_script = new_tab(360, 640, java_script_enabled=False)
    students = [scanner, typist, no_script]
    scanner.goto(link)
    no_script.goto(link)
    typist.goto("/class")
    typist.fill("[name=code]", f" {code.lower()}")
    tap(typist, "Join")
    for student, name in zip(students, ["Sam", "Sam", "Zoë"], strict=True):
        student.fill("[name=name]", name)
        for label in ("Play", "Stand", "Yes"):
            tap(student, label)
    expect(board.locator("#board")).to_have_attribute("data-hands", "3")
    expect(board.locator("#joined bdi")).to_have_text(["Zoë", "Sam (2)", "Sam"])
    assert board.evaluate("document.documentElement.scrollHeight") == 720
    own_hands = [student.text_content("#transcript") for student in students]

    typist.context.set_offline(True)
    teacher.fill("[name=cards]", HARD_HAND)
    tap(teacher, "Deal to everyone")
    expect(scanner.locator("#shared")).to_be_visible()
    expect(typist.locator("#offline")).to_be_visible()
    typist.context.set_offline(False)
    no_script.click("#refresh")
    for student, label in zip(students, ["Hit", "Stand", "Stand"], strict=True):
        expect(student.locator("#shared")).to_be_visible()
        tap(student, label)
    expect(board.locator("#answers")).to_have_text("3")

    tap(teacher, "Reveal")
    expect(board.locator("[data-vote]")).to_have_text(["Hit 1 (33%)", "Stand 2 (67%)"])
    expect(board.locator("#odds")).to_contain_text("Hit is better")
    expect(typist.locator("#review")).to_contain_text("Hitting was better")

    tap(board, "Back to free play")
    no_script.click("#refresh")
    for student, transcript in zip(students, own_hands, strict=True):
        expect(student.locator("#transcript")).to_have_text(transcript)

    tap(teacher, "Remove Sam (2)")
    expect(typist.locator("#problem")).to_contain_text("removed you")
    with teacher.expect_download() as download:
        teacher.click("#export-link")
    assert len(download.value.path().read_text(encoding="utf-8-sig").splitlines()) == 1 + 3 + 2

    tap(teacher, "End the class")
    expect(board.locator("#score")).to_have_attribute("data-hands", "3")
    expect(scanner.locator("#score")).to_have_attribute("data-hands", "1")

    teacher.click("text=Delete this class")
    tap(teacher, "Delete the class and its records")
    expect(scanner.locator("h1")).to_have_text(f"Class {code} has ended")
    expect(board.locator("h1")).to_have_text(f"Class {code} has ended")


@pytest.fixture
def served(server):
    return Lesson(server.app)


def controls(tab, lesson):
    tab.goto(urlsplit(lesson.controls().find("#private-link")["href"]).path)
    return tab


def test_a_second_device_deals_and_shows_the_switches_as_they_are(new_tab, served):
    second = controls(new_tab(), served)
    second.fill("[name=cards]", "9 9 5 5")
    served.deal()
    served.controls().submit("#lock-form").submit("#names-form")
    expect(second.locator("#deal")).to_contain_text("10S 6H")
    expect(second.locator("#names-form")).to_have_text("Show names on the board")

    tap(second, "Unlock joining")
    tap(second, "Deal to everyone")
    expect(second.locator("#deal")).to_contain_text("Shared hand 2")
    assert served.board().text("#player .total") == "Total: 18"
    assert second.input_value("[name=cards]") == ""


def test_a_phone_that_wakes_after_the_reveal_goes_to_the_dealt_hand(new_tab, served):
    playing, resting = (join(new_tab(360, 640), served.url, name) for name in ("Ann", "Bob"))
    tap(resting, "Stand")
    tap(resting, "No")
    for phone in (playing, resting):
        phone.context.set_offline(True)
    served.deal().submit("#reveal-form")

    for phone in (playing, resting):
        phone.context.set_offline(False)
        expect(phone.locator("#shared")).to_be_visible()
        expect(phone.locator("#player .total")).to_have_text("Total: 16")


def test_a_student_whose_tap_was_not_sent_still_follows_the_class(new_tab, served):
    phone = join(new_tab(360, 640), served.url, "Ann")
    phone.context.set_offline(True)
    phone.click("[value=stand]")
    expect(phone.locator("#notice")).to_contain_text("“Stand” was not sent")
    served.deal()
    phone.context.set_offline(False)

    expect(phone.locator("#shared")).to_be_visible()
    assert served.totals()["hands"] == 0


def test_a_key_meant_for_the_own_hand_does_not_land_on_the_shared_one(new_tab, served):
    phone = join(new_tab(), served.url, "Ann")
    phone.evaluate("""addEventListener("pageswapped", () => setTimeout(() => {
        document.body.dispatchEvent(new KeyboardEvent("keydown", {key: "s", bubbles: true}));
    }), {once: true})""")
    served.deal()
    expect(phone.locator("#shared")).to_be_visible()
    phone.wait_for_timeout(600)
    tap(phone, "Hit")

    assert [row["first_move"] for row in served.sheets()["Votes"]] == ["hit"]


def test_buttons_work_from_the_moment_that_they_can_be_tapped(new_tab, served):
    phone = join(new_tab(), served.url, "Ann")
    phone.evaluate("""addEventListener("pageswapped", () => new MutationObserver((_, observer) => {
        if (document.querySelector(".resting")) return;
        observer.disconnect();
        document.querySelector("[value=stand]").click();
    }).observe(document.documentElement, {attributes: true}), {once: true})""")
    served.deal()

    expect(phone.locator("#own-hand")).to_be_visible(timeout=10_000)


@pytest.fixture
def undecided(new_tab, served):
    """A phone at a shared hand, with its buttons ready, and the teacher about to reveal."""
    asking = served.deal()
    phone = join(new_tab(), served.url, "Ann")
    expect(phone.locator(".busy, .resting")).to_have_count(0)
    return phone, asking


def test_a_tap_counts_while_the_news_is_being_fetched_and_the_older_news_is_dropped(undecided):
    phone, asking = undecided
    before_the_tap, held = phone.content(), []
    phone.route("**/shared?playing=1", lambda route: held.append(route))
    with phone.expect_request("**/shared?playing=1"):
        asking.submit("#reveal-form")
    tap(phone, "Stand")
    held[0].fulfill(body=before_the_tap, content_type="text/html")
    phone.wait_for_timeout(300)

    assert phone.locator("#result").count() == 1


def test_news_that_leaves_the_question_as_it_is_interrupts_nothing(undecided):
    phone, asking = undecided
    phone.focus("#choice-field")
    phone.keyboard.type("sta")
    phone.evaluate("""addEventListener("pageswapped", () => setTimeout(() => {
        window.paused = document.querySelector(".busy, .resting") !== null;
    }))""")
    asking.submit("#reveal-form")
    expect(phone.locator("#odds")).to_be_visible()
    phone.keyboard.type("nd")

    assert phone.input_value("#choice-field") == "stand"
    assert phone.evaluate("window.paused") is False


@pytest.fixture
def typing(new_tab, served):
    """A laptop whose clock stands still, with half an answer typed as a hand is dealt."""
    laptop = new_tab()
    laptop.clock.install(time=0)
    join(laptop, served.url, "Ann")
    laptop.clock.pause_at(60_000)
    laptop.focus("#choice-field")
    laptop.keyboard.type("sta")
    served.deal()
    return laptop


def test_a_deal_waits_for_someone_who_is_typing(typing, served):
    typing.evaluate("poll()")
    typing.keyboard.type("nd")
    press(typing, "Enter")

    expect(typing.locator("#shared")).to_be_visible()
    assert [(row["kind"], row["moves"]) for row in served.export()] == [("free", "stand")]


def test_a_deal_takes_nobody_out_of_the_answer_box(typing, served):
    typing.clock.run_for(1100)
    typing.evaluate("poll()")
    expect(typing.locator("#shared")).to_be_visible()
    typing.clock.run_for(500)
    typing.keyboard.type("s")
    typing.clock.run_for(500)

    assert (typing.input_value("#choice-field"), served.sheets()["Votes"]) == ("s", [])


@pytest.mark.parametrize("scripts", [True, False])
def test_remove_keeps_its_place_in_a_long_roster(new_tab, served, scripts):
    for number in range(30):
        served.join(f"S{number + 1}")
    tab = controls(new_tab(360, 640, java_script_enabled=scripts), served)
    assert tab.locator("#student-28").bounding_box()["height"] >= 44
    tap(tab, "Remove S28")

    expect(tab.locator("#seat-28")).to_contain_text("removed")
    expect(tab.locator("#seat-28")).to_be_in_viewport()


def test_the_private_link_folds_itself_away(new_tab, served):
    tab = new_tab()
    tab.clock.install()
    controls(tab, served)
    expect(tab.locator("#private .qr")).to_be_hidden()
    tab.evaluate("addEventListener('toggle', () => document.title = 'toggled', true)")
    tab.click("text=Private link")
    expect(tab).to_have_title("toggled")
    expect(tab.locator("#private .qr")).to_be_visible()

    tab.clock.fast_forward(31_000)
    expect(tab.locator("#private .qr")).to_be_hidden()


def test_without_scripts_who_and_where_and_refresh_are_in_view_but_not_leave(new_tab, served):
    served.join("Sam")
    phone = join(new_tab(360, 640, java_script_enabled=False), served.url, "Sam")

    expect(phone.locator("#membership")).to_contain_text(f"Sam (2) in class {served.code}")
    for part in ("#own-name", "#refresh", "[value=stand]"):
        expect(phone.locator(part)).to_be_in_viewport(ratio=1)
    expect(phone.locator("#leave-form button")).to_be_hidden()


@pytest.mark.parametrize("size", [(1024, 768), (1280, 720)])
def test_the_board_fits_the_projector_at_every_stage(new_tab, served, size):
    pages = [play_hands(served.join(f"Student{number}"), 10)[0] for number in range(6)]
    board = controls(new_tab(*size), served)

    def check():
        board.goto(f"{served.url}/board")
        assert board.evaluate(EXTENT) == list(size)
        assert board.evaluate("document.getAnimations().length") == 0

    check()
    for cards in [HARD_HAND, "10 2 10 6 2"] * 4:
        asking = served.deal(cards)
        for page in pages[:3]:
            page.follow("#refresh").hit().stand()
        check()
        asking.submit("#reveal-form")
        check()
    served.controls().submit("#close-form")
    check()
    served.controls().submit("#end-form")
    check()
