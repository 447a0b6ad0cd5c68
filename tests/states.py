"""Every state of every page, by name. Snapshots, validity, accessibility and fuzzing use them."""

from functools import cache

from werkzeug.test import Client

from lesson import Lesson, play_hands
from samples import TIFFANY_CARDS
from support import ELSEWHERE, drilled
from webapp.testing import Browser

ELEVEN_CARDS = "AS AH KD JC AD AC 2S 2H 2D 2C 3S 3H 3D"
LONGEST_NAME = "W" * 32
LONGEST_VERDICT = "A 3 AD 3D 4 5 K"  # After two hits and a stand.
SEED_OF_SIX_WINS = 7


def alone(app):
    browser = Browser(app)
    yield "welcome", (page := browser.open("/"))
    yield "name error", page.submit("#name-form", name="Bob Brown")
    yield "practice link", browser.open("/?seed=5")
    yield "bad practice link", browser.open("/?cards=7C,7C")
    yield "dealt", (page := browser.start("Tiffany", seed=5, cards=TIFFANY_CARDS))
    yield "move error", page.submit("#typed-form", choice="h")
    yield "hit", (page := (older := page).hit())
    yield "stale move", older.stand()
    yield "bust", (page := page.hit())
    yield "again error", page.submit("#typed-form", choice="y")
    yield "summary", (page := page.again("no"))
    yield "new game", page.follow("#new-game")
    yield "win", browser.start("Bob", cards="KS 9S KH 6H QH").stand()
    yield "two mistakes", browser.start("Bob", cards="10S 3H KD 6C AS 4S 5S").hit().hit().stand()
    yield "a sure draw thrown away", browser.start("Bob", cards="KS 7H KD 7C 9S").hit()
    yield "exception and close call", browser.start("Bob", cards="7 7 9 2 A 10").hit().stand()
    yield "right move that loses", browser.start("Bob", cards="10 6 K 7 K").hit()
    yield "summary of one habit", browser.start("Bob", cards="10 3 K 6 9").hit().again("no")
    yield "longest verdict", browser.start("Bob", cards=LONGEST_VERDICT).hit().hit().stand()
    yield "on 21", browser.start("Bob", cards="7 4 K 7 Q").hit()
    yield "dealer draws three", browser.start("Bob", cards="10C,9S,2C,3S,4H,5H,6D").stand()
    yield "streak", play_hands(browser.start("Bob", seed=SEED_OF_SIX_WINS), 6)[0]
    yield "draw", browser.start("Bob", cards="KS 9S KH 9H").stand()
    yield "loss", browser.start("Bob", cards="KS 9S KH QH").stand()
    yield "coach", (page := browser.start(LONGEST_NAME, cards=ELEVEN_CARDS).submit("#coach-form"))
    for _ in range(9):
        page = page.hit()
    yield "review of eleven cards", (page := page.stand())
    yield "summary with the coach", (page := page.again("no"))
    page = browser.start("Ann", seed=3).submit("#coach-form")
    yield "summary of many hands", play_hands(page, 30)[0].again("no")
    yield "chosen cards", browser.open("/?cards=10,6,K,7")

    yield "drill", (page := browser.open("/drill?seed=5"))
    yield "drill error", page.submit("#typed-form", choice="x")
    yield "drill verdict", (page := page.hit())
    yield "odds from a drill", page.follow("#review a")
    page.submit("#next-form")
    yield "drill score", drilled(browser, 5, "s" * 9)
    yield "drill score with exceptions", (page := drilled(browser, 252, "hs" * 5))
    yield "drill exception", page.submit("#restart-form").hit()
    yield "drill to resume", browser.open("/drill?seed=6")
    yield "todays drill", Browser(app).open("/drill/today")
    drilled(browser, 20260105, "hs" * 5).submit("#restart-form")
    yield "todays score on a second try", drilled(browser, 20260105, "sh" * 5)
    yield "bad drill link", browser.open("/drill?seed=x")

    yield "rounds", (page := browser.open("/rounds?seed=8"))
    yield "rounds error", page.submit("#rounds-form", n="0")
    yield "rounds played", (page := page.submit("#rounds-form", n=2))
    yield "rounds refused", (page := page.submit("#rounds-form", n=20))
    yield "rounds declared", page.submit("#declare-form")
    yield "rounds tied", browser.open("/rounds?seed=5").submit("#rounds-form", n=2)
    yield "rounds link over a game", browser.open("/rounds?seed=5")

    page = browser.open("/rounds?seed=1081")
    yield "rounds used up", page.submit("#rounds-form", n=13).submit("#declare-form")

    yield "odds", browser.open("/odds")
    yield "odds of a position", browser.open("/odds?player=10S,6H&dealer=KD,7C")
    yield "odds of an exception", browser.open("/odds?player=10,6&dealer=6,4")
    yield "odds error", browser.open("/odds?player=KS,QS,5S&dealer=X,7")
    yield "odds error in the second hand", browser.open("/odds?player=10,6&dealer=X,7")
    yield "lab", browser.open("/lab?seed=1&strategy=best,stand,17,21")
    yield "lab of one hand", browser.open("/lab?seed=1&hands=1")
    yield "lab of one strategy", browser.open("/lab?hands=20&strategy=12")
    yield "lab error", browser.open("/lab?strategy=11")
    yield "lab errors", browser.open("/lab?hands=x&seed=y&strategy=z")
    yield (
        "odds from a game",
        browser.start("Bob", cards="10S 6H AD 2C 9S").hit().follow("#review a"),
    )
    yield "not found", browser.open("/nowhere")
    browser.client = Client(app, use_cookies=False)
    yield "cookies blocked", browser.start("Bob")


def in_class(app):
    browser = Browser(app)
    yield "lobby", (page := browser.open("/class"))
    yield "lesson", page.follow("#lesson-link")
    yield "homework", browser.open("/homework")
    yield "lobby error", page.submit("#join-form", code="nope")
    lesson = Lesson(app)
    yield "teacher of nobody", lesson.controls()
    yield "empty board", lesson.board()
    yield "join", browser.open(lesson.url)
    yield "class table", (page := lesson.join(LONGEST_NAME, browser))
    yield "class summary", (page := play_hands(page, 12)[0].again("no"))
    yield "rename", page.follow("#change-name")
    yield "lobby of a member", browser.open("/class")
    other = play_hands(lesson.join("Sam"), 9)[0]
    yield "board of a few hands", lesson.board()
    other = play_hands(other, 9)[0]
    yield "board", lesson.board()
    yield "deal error", lesson.deal("10S")
    yield "teacher asking", (stale := lesson.deal())
    yield "shared hand", (page := page.follow("#refresh"))
    yield "shared hand answered", (page := page.stand())
    yield "board asking", lesson.board()
    yield "board revealed", lesson.board().submit("#reveal-form")
    yield "shared hand revealed", page.follow("#refresh")
    yield "shared hand after the reveal", (other := other.follow("#refresh"))
    yield "shared hand answered late", other.stand()
    yield (
        "class table during a deal",
        page.follow("#own-hand").submit("#play-on-form", choice="yes"),
    )
    yield "teacher", lesson.controls().submit("#remove-form", student=2)
    yield "removed", other.follow("#refresh")
    lesson.change(2, "Let back in")
    yield "let back in", other.follow("#refresh")
    yield "next student", (left := lesson.join("Zoë").submit("#leave-form"))
    yield "next student who does not say who they are", left.submit("#name-form", name="Max")
    yield "summary of one who left", left.follow(".summary-link")
    left.submit("#name-form", name="Max", same="new").submit("#leave-form")
    lesson.change(4, "Remove")
    yield "shared computer after a removal", left.follow(".summary-link").follow("#summary .button")
    lesson.controls().submit("#hard-form")
    browser.open("/").hit()
    yield "stale deal", stale.submit("#deal-form", cards="10 6 6 4")
    lesson.controls().submit("#close-form")
    lesson.controls().submit("#coach-form")
    yield "class table without verdicts", (page := browser.open("/").stand())
    yield "class summary without verdicts", page.again("no")
    yield "label error", lesson.controls().submit("#label-form", label="W" * 41)
    lesson.controls().submit("#label-form", label="Year 11, period 3")
    yield "teacher after the end", lesson.controls().submit("#end-form")
    yield "recap", lesson.board()
    yield "summary after the end", browser.open(lesson.url)
    yield "alone after the end", browser.open("/")
    app.config["CLASS_PASSWORD"] = "secret"
    yield "lobby with a password", lesson.teacher.open("/class")
    app.config["CLASS_PASSWORD"] = None
    phone = Browser(app, address=ELSEWHERE)
    yield "rehearsal without the password", phone.open("/class").submit("#rehearse-form")
    yield "sign in", (page := phone.open(lesson.private_link()))
    yield "wrong password", page.submit("#sign-in-form", password="guess")
    yield "wrong private link", phone.open(lesson.private_link()[:-1])
    yield "not the teacher", browser.open(f"{lesson.url}/teacher")
    yield "lobby after deleting", lesson.controls().submit("#delete-form")
    yield "class deleted", browser.open(lesson.url)
    yield "alone after the deletion", browser.open("/")


def rehearsing(app):
    lesson = Lesson(app, rehearsal=True)
    yield "rehearsal", lesson.simulate()
    yield "rehearsal table", (page := lesson.join("Teacher"))
    for _ in range(2):
        lesson.controls().submit("#hard-form").submit("#reveal-form")
    yield "rehearsal revealed", lesson.board()
    lesson.deal("2 3 6 4")
    page.follow("#refresh").hit()
    yield "reveal with an unfinished hand", lesson.board().submit("#reveal-form")
    lesson.controls().submit("#end-form")
    yield "rehearsal recap", lesson.board()
    yield "left after the end", page.follow("#refresh").submit("#leave-form")
    yield "nobody seated after the end", Browser(app).open(lesson.url)
    yield "new link", (page := lesson.controls().submit("#new-link-form"))
    yield "signed out", page.submit("#sign-out-form")


@cache
def all_states():
    # A site each, so that a new state in one part leaves the other's random cards alone.
    parts = (alone, in_class, rehearsing)
    return {name: page for part in parts for name, page in part(Browser(seed=1).app)}


if __name__ == "__main__":
    print(ascii([page.html for page in all_states().values()]))
