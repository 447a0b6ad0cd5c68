"""The whole lesson in a real browser: a teacher, a projector and three students."""

from playwright.sync_api import expect

from lesson import HARD_HAND
from support import tap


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
    expect(typist.locator("#review")).to_contain_text("hit was best")

    tap(board, "Back to free play")
    no_script.click("#refresh")
    for student, transcript in zip(students, own_hands, strict=True):
        expect(student.locator("#transcript")).to_have_text(transcript)

    tap(teacher, "Remove Sam (2)")
    expect(typist.locator("#problem")).to_contain_text("removed you")
    with teacher.expect_download() as download:
        teacher.click("#export-link")
    assert len(download.value.path().read_text(encoding="utf-8-sig").splitlines()) == 1 + 3 + 2

    teacher.click("text=Delete this class")
    tap(teacher, "Delete the class and its records")
    expect(scanner.locator("h1")).to_have_text("This class has ended")
    expect(board.locator("h1")).to_have_text("No such class")
