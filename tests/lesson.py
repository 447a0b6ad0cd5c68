"""A class, driven through its pages."""

import csv
import io

from support import move_on
from webapp.testing import Browser

HARD_HAND = "10S 6H 6D 4C 2S KH"


class Lesson:
    def __init__(self, app):
        self.app = app
        self.teacher = Browser(app)
        opened = self.teacher.open("/class").submit("#open-class-form")
        self.code = opened.text("#class-code")
        self.url = f"/class/{self.code}"

    def controls(self):
        return self.teacher.open(f"{self.url}/teacher")

    def board(self):
        return self.teacher.open(f"{self.url}/board")

    def totals(self):
        board = self.board().find("#board")
        names = ("students", "hands", "wins", "draws", "losses")
        return {name: int(board[f"data-{name}"]) for name in names}

    def join(self, name, browser=None):
        return (browser or Browser(self.app)).open(self.url).submit("#name-form", name=name)

    def deal(self, cards=HARD_HAND):
        return self.controls().submit("#deal-form", cards=cards)

    def export(self):
        text = self.controls().follow("#export-link").html
        assert text.startswith("\ufeff")
        return list(csv.DictReader(io.StringIO(text[1:])))


def play_hands(page, hands):
    """Finish some hands, and return the last page and their outcomes."""
    outcomes = []
    while len(outcomes) < hands:
        if (page := move_on(page)).result:
            outcomes.append(page.find("#result")["class"][0])
    return page, outcomes
