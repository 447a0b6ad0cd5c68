"""The whole lesson in a real browser: a teacher, a projector and three students."""

from itertools import pairwise
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from lesson import HARD_HAND, Lesson
from support import ROOT, SMALLEST_TYPE, each_state, join, press, record_forms, tap, wait_until
from webapp.testing import Browser

EXTENT = "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"
SPILLING = """[...document.querySelectorAll("#board, #board .panel")]
    .filter(part => part.scrollHeight > part.clientHeight + 2).map(part => part.id)"""
LONGEST_WORDS = """() => {
    for (const told of document.querySelectorAll(".told")) {
        told.textContent = `190 of 400 won, 120 unfinished. Of all 400, we expected about 236, and
            217 to 255 is usual.`;
    }
    for (const hit of document.querySelectorAll("#recap [data-vote=hit]")) {
        hit.textContent = "★ Hit: 90 of 200 won, 12 unfinished";
    }
    for (const hand of document.querySelectorAll(".dealt.open .hand")) {
        hand.textContent = "Player's hand: Queen of Diamonds, King of Diamonds";
    }
    document.querySelector("#upset")?.remove();
    document.querySelector("#split")?.insertAdjacentHTML("beforeend", `<p id="upset">Standing won
        57% (expected 44%), and hitting 36% (expected 60%). Hitting still scores 17.5 more in 100
        hands, on average.</p>`);
}"""


def type_cards(tab, cards):
    tab.click("#own-cards summary")
    tab.fill("[name=cards]", cards)


def test_the_lesson(new_tab, served):
    teacher = new_tab()
    teacher.goto("/class")
    teacher.fill("#open-class-form [name=password]", served.password())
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
    type_cards(teacher, HARD_HAND)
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

    teacher.click("#seat-2 summary")
    tap(teacher, "Remove Sam (2)")
    expect(typist.locator("#problem")).to_contain_text("removed Sam (2)")
    tap(teacher, "Undo Sam (2)")
    expect(typist.locator("#who")).to_contain_text("I am Sam (2)")
    teacher.click("#exports summary")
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


def poll(tab):
    tab.evaluate("dispatchEvent(new Event('online'))")


def controls(tab, lesson):
    tab.goto(urlsplit(lesson.private_link()).path)
    tab.fill("[name=password]", lesson.password())
    tap(tab, "Sign in")
    tab.wait_for_selector("#deal")
    return tab


def test_an_open_board_loses_its_controls_when_its_browser_is_signed_out(new_tab, server):
    lesson = Lesson(server.app)
    board = controls(new_tab(), lesson)
    board.goto(board.get_attribute("#board-link", "href"))
    expect(board.locator("#hard-form")).to_be_visible()
    lesson.controls().submit("#new-link-form")

    expect(board.locator("form")).to_have_count(0)
    expect(board.locator("#class-code")).to_have_text(lesson.code)


def test_a_second_device_deals_and_shows_the_switches_as_they_are(new_tab, served):
    second = controls(new_tab(), served)
    type_cards(second, "9 9 5 5")
    second.click("#switches summary")
    served.deal().submit("#reveal-form")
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


@pytest.mark.parametrize("status", [200, 401])
def test_a_proxys_sign_in_page_is_no_news(new_tab, served, status):
    phone = join(new_tab(360, 640, routed=True), served.url, "Ann")
    phone.route(
        "**/class/**",
        lambda route: route.fulfill(status=status, body="<h1>Sign in", content_type="text/html"),
    )
    phone.click("[value=stand]")
    poll(phone)
    expect(phone.locator("#offline")).to_be_visible()
    expect(phone.locator("#refresh")).to_be_in_viewport()

    phone.unroute_all()
    with phone.expect_request("**/pulse") as asked:
        poll(phone)
    assert "blackjack=" in asked.value.all_headers()["cookie"]
    expect(phone.locator("#offline")).to_be_hidden()
    expect(phone.locator("#notice")).to_have_text(
        "“Stand” was not sent, or its reply was lost. Try again."
    )


TRANSLATE = """() => {
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
        const text = texts.currentNode;
        if (text.parentElement.closest("[translate=no]")) continue;
        text.data = text.data.replace(/\\w/g, "x");
    }
}"""


def test_a_poll_leaves_a_translated_page_as_it_is(new_tab, served):
    tab = controls(new_tab(), served)
    tab.evaluate(TRANSLATE)
    served.join("Ann")
    expect(tab.locator("#roster bdi")).to_have_text("Ann")

    expect(tab.locator("#lock-form")).to_have_text("xxxx xxxxxxx")
    expect(tab.locator("#news")).to_have_text("xxxx xxxx")
    expect(tab.locator("#join-link")).to_contain_text(served.url)


def test_translation_leaves_names_codes_and_the_words_to_type(new_tab, served):
    phone = join(new_tab(), served.url, "Rose")
    tap(phone, "Stand")
    phone.evaluate(TRANSLATE)

    expect(phone.locator("#membership p").first).to_have_text(f"Rose xx xxxxx {served.code}")
    expect(phone.locator("#player .hand")).to_contain_text("Rose'x xxxx")
    expect(phone.locator(".prompt")).to_contain_text("xxxxx (yes/no)")


@pytest.mark.parametrize("page", ["teacher", "board"])
def test_each_control_moves_the_focus_to_its_news(new_tab, server, page):
    rehearsal = Lesson(server.app, rehearsal=True)
    tab = controls(new_tab(), rehearsal)
    tab.goto(f"{rehearsal.url}/{page}")
    steps = {
        "Deal a hard hand": "Shared hand 1",
        "Reveal": "Shared hand 1, revealed",
        "Back to free play": "Free play",
    }
    if page == "teacher":
        steps |= {"End the class": "This class has ended", "Reopen the class": "Free play"}
    for label, news in steps.items():
        tap(tab, label)

        expect(tab.locator(":focus")).to_have_text(news)
        expect(tab.locator(":focus")).to_be_in_viewport()


@pytest.mark.parametrize("form", ["#hard-form", "#deal-form"])
def test_a_second_click_on_deal_does_nothing(new_tab, server, form):
    tab = controls(new_tab(), Lesson(server.app, rehearsal=True))
    type_cards(tab, "")
    box, sent = tab.locator(f"{form} button").bounding_box(), record_forms(tab)
    for _ in range(2):
        expect(tab.locator(".busy, .resting")).to_have_count(0)
        tab.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

    assert len(sent()) == 1
    expect(tab.locator("#reveal-form")).to_be_visible()


def test_a_second_enter_deals_no_random_hand_over_the_typed_one(new_tab, served):
    tab = controls(new_tab(), served)
    sent = record_forms(tab)
    type_cards(tab, HARD_HAND)
    press(tab, "Enter")
    tab.keyboard.press("Enter")

    assert len(sent()) == 1
    expect(tab.locator("#progress")).to_contain_text("10S 6H")


def test_a_phone_announces_the_reveals_verdict(undecided):
    phone, asking = undecided
    tap(phone, "Stand")
    asking.submit("#reveal-form")

    expect(phone.locator("#spoken")).to_contain_text("Hitting was better")


def test_a_stale_press_leaves_the_projector_when_the_board_moves_on(new_tab, served):
    asking = served.deal()
    student = served.join("Ann")
    board = controls(new_tab(), served)
    board.goto(f"{served.url}/board")
    asking.submit("#reveal-form")
    expect(board.locator("#split")).to_be_visible()
    board.evaluate("document.querySelector('#hard-form [name=step]').value = 0")
    tap(board, "Deal a hard hand")
    expect(board.locator("#notice")).to_be_visible()

    served.deal()
    student.follow("#refresh").stand()
    expect(board.locator("#notice")).to_have_count(0)


LINES = """address => {
    const lines = {};
    for (const text of [...address.childNodes].filter(node => node.data)) {
        for (let place = 0; place < text.length; place++) {
            const range = new Range();
            range.setStart(text, place);
            range.setEnd(text, place + 1);
            const top = Math.round(range.getBoundingClientRect().top);
            lines[top] = (lines[top] ?? "") + text.data[place];
        }
    }
    return Object.values(lines);
}"""


def test_the_join_address_breaks_only_between_its_parts(new_tab):
    lesson = Lesson(Browser(seed=1).app)
    host, tab = "blackjack.mathematics.northbridge.example:8000", new_tab(1024, 768)
    next(each_state(tab, {"board": Browser(lesson.app).open(f"http://{host}{lesson.url}/board")}))
    lines = tab.eval_on_selector("#join-address strong", LINES)

    assert "".join(lines) == f"{host}/class"
    assert len(lines) > 1
    assert all(line.endswith(".") or below.startswith("/") for line, below in pairwise(lines))


def test_only_the_board_keeps_the_screen_awake(new_tab, served):
    tab = new_tab()
    tab.add_init_script("navigator.wakeLock = { request: async (kind) => (window.awake = kind) }")
    assert controls(tab, served).evaluate("window.awake") is None

    tab.goto(f"{served.url}/board")
    assert tab.evaluate("window.awake") == "screen"
    tab.evaluate("window.awake = 'refused without a gesture'")
    tab.click("h1")
    assert tab.evaluate("window.awake") == "screen"


def test_a_new_student_does_not_scroll_a_browser_that_ignores_prevent_scroll(new_tab, served):
    served.join("Ann")
    tab = new_tab(360, 640)
    tab.add_init_script("""const focus = HTMLElement.prototype.focus;
        HTMLElement.prototype.focus = function () { focus.call(this) }""")
    controls(tab, served).click("#seat-1 summary")
    tab.focus("#student-1")
    tab.evaluate("scrollTo(0, 0)")
    served.join("Bob")

    expect(tab.locator("#seat-2")).to_be_attached()
    assert tab.evaluate("[scrollY, document.activeElement.id]") == [0, "student-1"]


def test_a_key_meant_for_the_own_hand_does_not_land_on_the_shared_one(new_tab, served):
    phone = join(new_tab(), served.url, "Ann")
    sent = record_forms(phone)
    phone.evaluate("""addEventListener("pageswapped", () => setTimeout(() => {
        document.body.dispatchEvent(new KeyboardEvent("keydown", {key: "2", bubbles: true}));
    }), {once: true})""")
    served.deal()
    expect(phone.locator("#shared")).to_be_visible()
    tap(phone, "Hit")

    assert sent() == ["hit"]
    assert [row["first_move"] for row in served.sheets()["Votes"]] == ["hit"]


def test_buttons_work_from_the_moment_that_they_can_be_tapped(new_tab, served):
    phone = join(new_tab(), served.url, "Ann")
    phone.evaluate("""addEventListener("pageswapped", () => new MutationObserver((_, observer) => {
        if (document.querySelector(".resting")) return;
        observer.disconnect();
        document.querySelector("[value=stand]").click();
    }).observe(document.documentElement, {attributes: true}), {once: true})""")
    served.deal()

    expect(phone.locator("#own-hand")).to_be_visible()


@pytest.fixture
def undecided(new_tab, served):
    """A phone at a shared hand, with its buttons ready, and the teacher about to reveal."""
    asking = served.deal()
    phone = join(new_tab(routed=True), served.url, "Ann")
    expect(phone.locator(".busy, .resting")).to_have_count(0)
    return phone, asking


def test_a_tap_counts_while_the_news_is_being_fetched_and_the_older_news_is_dropped(undecided):
    phone, asking = undecided
    before_the_tap, held = phone.content(), []
    phone.route("**/shared?playing=1", lambda route: held.append(route))
    with phone.expect_request("**/shared?playing=1"):
        asking.submit("#reveal-form")
    tap(phone, "Stand")
    phone.evaluate("addEventListener('pageswapped', () => window.wasSwapped = true)")
    phone.evaluate("""() => {
        const parse = DOMParser.prototype.parseFromString;
        DOMParser.prototype.parseFromString = function (...page) {
            setTimeout(() => (window.wasHandled = true));
            return parse.apply(this, page);
        };
    }""")
    held[0].fulfill(body=before_the_tap, content_type="text/html")
    wait_until(lambda: phone.evaluate("window.wasHandled"))

    assert phone.evaluate("window.wasSwapped") is None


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
    laptop.keyboard.insert_text("sta")  # As a phone's keyboard does: with no keydown.
    served.deal()
    return laptop


def test_a_deal_waits_for_someone_who_is_typing(typing, served):
    with typing.expect_request_finished(lambda request: request.url.endswith("/shared")):
        poll(typing)
    typing.evaluate("fetch('/healthz').then(answer => answer.text())")  # The news came before this.
    typing.keyboard.type("nd")
    press(typing, "Enter")

    expect(typing.locator("#shared")).to_be_visible()
    assert [(row["kind"], row["moves"]) for row in served.export()] == [("free", "stand")]


def test_a_deal_takes_nobody_out_of_the_answer_box(typing, served):
    typing.clock.run_for(1100)
    poll(typing)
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
    tab.click("#seat-28 summary")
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


@pytest.mark.parametrize("size", [(1024, 768), (1280, 720), (1920, 1080)])
def test_the_board_fits_the_projector_at_every_stage(new_tab, size):
    rehearsal, board = Lesson(Browser(seed=1).app, rehearsal=True), new_tab(*size)
    board.route(
        "**/board", lambda to: to.fulfill(body=rehearsal.board().html, content_type="text/html")
    )
    board.route("**/static/*", lambda to: to.fulfill(path=ROOT / urlsplit(to.request.url).path[1:]))
    board.route("**/live.js", lambda to: to.fulfill(body="", content_type="text/javascript"))

    def check():
        board.goto(f"{rehearsal.url}/board")
        board.evaluate(LONGEST_WORDS)
        assert board.evaluate(EXTENT) == list(size)
        assert board.evaluate(SPILLING) == []
        assert board.evaluate("document.getAnimations().length") == 0

    check()
    rehearsal.simulate()
    check()
    for number in range(1, 18):
        asking = rehearsal.deal(["A 6 A 5", "10 2 A 4", "7 7 9 2", HARD_HAND][number % 4])
        if number < 3:
            check()
        asking.submit("#reveal-form")
        if number in (1, 2, 3, 6, 12, 17):
            check()
            ended = rehearsal.controls().submit("#end-form")
            check()
            assert board.locator("#recap p").evaluate_all(SMALLEST_TYPE) >= 13
            ended.submit("#reopen-form")
    check()
