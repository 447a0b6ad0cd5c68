"""Every state of every page, by name. Snapshots, validity, accessibility and fuzzing use them."""

from itertools import count
from unittest import mock

from werkzeug.test import Client

from lesson import Lesson, play_hands
from samples import TIFFANY_CARDS
from webapp.testing import Browser

ELEVEN_CARDS = "AS AH KD JC AD AC 2S 2H 2D 2C 3S 3H 3D"
LONGEST_NAME = "W" * 32


def alone(app):
    browser = Browser(app)
    yield "welcome", (page := browser.open("/"))
    yield "name error", page.submit("#name-form", name="Bob Brown")
    yield "practice link", browser.open("/?seed=5")
    yield "bad practice link", browser.open("/?cards=7C,7C")
    yield "dealt", (page := browser.start("Tiffany", seed=5, cards=TIFFANY_CARDS))
    yield "move error", page.submit("#typed-form", choice="h")
    yield "hit", (page := page.hit())
    yield "bust", (page := page.hit())
    yield "again error", page.submit("#typed-form", choice="y")
    yield "summary", (page := page.again("no"))
    yield "change name", page.follow("#change-name")
    yield "win", browser.start("Bob", cards="KS 9S KH 6H QH").stand()
    yield "draw", browser.start("Bob", cards="KS 9S KH 9H").stand()
    yield "loss", browser.start("Bob", cards="KS 9S KH QH").stand()
    yield "coach", (page := browser.start(LONGEST_NAME, cards=ELEVEN_CARDS).submit("#coach-form"))
    for _ in range(9):
        page = page.hit()
    yield "review of eleven cards", (page := page.stand())
    yield "summary with accuracy", page.again("no")

    yield "rounds", (page := browser.open("/rounds?seed=8"))
    yield "rounds error", page.submit("#rounds-form", n="0")
    yield "rounds played", (page := page.submit("#rounds-form", n=2))
    yield "rounds refused", (page := page.submit("#rounds-form", n=20))
    yield "rounds declared", page.submit("#declare-form")

    yield "odds", browser.open("/odds")
    yield "odds of a position", browser.open("/odds?player=10S,6H&dealer=KD,7C")
    yield "odds error", browser.open("/odds?player=KS,QS,5S&dealer=KD,7C")
    yield "lab", browser.open("/lab?seed=1&strategy=best,stand,17,21")
    yield "lab of one hand", browser.open("/lab?seed=1&hands=1")
    yield "lab error", browser.open("/lab?strategy=11")
    yield "not found", browser.open("/nowhere")
    browser.client = Client(app, use_cookies=False)
    yield "cookies blocked", browser.start("Bob")


def in_class(app):
    browser = Browser(app)
    yield "lobby", (page := browser.open("/class"))
    yield "lobby error", page.submit("#join-form", code="nope")
    lesson = Lesson(app)
    yield "teacher of nobody", lesson.controls()
    yield "empty board", lesson.board()
    yield "join", browser.open(lesson.url)
    yield "class table", (page := lesson.join(LONGEST_NAME, browser))
    yield "class summary", (page := play_hands(page, 12)[0].again("no"))
    yield "lobby of a member", browser.open("/class")
    other = play_hands(lesson.join("Sam"), 4)[0]
    yield "board", lesson.board()
    yield "deal error", lesson.deal("10S")
    yield "teacher asking", lesson.deal()
    yield "shared hand", (page := page.follow("#refresh"))
    yield "shared hand answered", (page := page.stand())
    yield "board asking", lesson.board()
    yield "board revealed", lesson.board().submit("#reveal-form")
    yield "shared hand revealed", page.follow("#refresh")
    yield "class table after the reveal", other.follow("#refresh")
    yield "teacher", lesson.controls().submit("#remove-form", student=2)
    yield "removed", other.follow("#refresh")
    app.config["CLASS_PASSWORD"] = "secret"
    yield "lobby with a password", lesson.teacher.open("/class")
    app.config["CLASS_PASSWORD"] = None
    yield "not the teacher", browser.open(f"{lesson.url}/teacher")
    lesson.controls().submit("#delete-form")
    yield "class ended", browser.open("/")


def all_states():
    app, tokens = Browser().app, count()
    pages = dict(alone(app))
    # A class's code and decks are random by nature.
    with (
        mock.patch("secrets.token_urlsafe", side_effect=lambda _: f"token-{next(tokens)}"),
        mock.patch("webapp.classroom.rooms.new_code", return_value="K7MP4X"),
    ):
        return pages | dict(in_class(app))


if __name__ == "__main__":
    print(ascii([page.html for page in all_states().values()]))
