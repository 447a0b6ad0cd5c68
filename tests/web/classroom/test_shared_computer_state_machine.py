"""Students take turns at one browser. Whatever is sent or sent again, each keeps their own."""

from dataclasses import dataclass

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from lesson import Lesson
from webapp.testing import Browser

pytestmark = pytest.mark.slow

anyone = st.integers(0, 2)


@dataclass
class Pupil:
    number: int
    name: str
    status: str = "here"
    must_rename: bool = False
    coach: bool = False
    hands: int = 0


class OneBrowser(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.lesson = Lesson(Browser(seed=1).app)
        self.browser = Browser(self.lesson.app)
        self.pupils, self.votes, self.old_pages = [], set(), []
        self.locked, self.is_dealing, self.deal = False, False, 0
        self.join(0)
        self.leave()
        self.join(0)

    @property
    def present(self):
        return next((pupil for pupil in self.pupils if pupil.status == "here"), None)

    @property
    def is_asked(self):
        return self.is_dealing and (self.deal, self.present.number) not in self.votes

    def options(self):
        """List the answers to "Who are you?" that the rule allows."""
        is_barred = self.locked or any(pupil.status == "removed" for pupil in self.pupils)
        allowed = ["invited"] if self.locked else ["invited", "left"]
        returning = [str(pupil.number) for pupil in self.pupils if pupil.status in allowed]
        return ["new"] * (not is_barred) + returning

    def page(self):
        return self.browser.open(self.lesson.url)

    def send(self, form, **fields):
        answer = self.page().submit(form, **fields)
        assert not answer.soup.select("#notice, .error")

    @precondition(lambda self: not self.present and self.options())
    @rule(choice=anyone)
    def join(self, choice):
        same = self.options()[choice % len(self.options())]
        if same == "new":
            self.pupils.append(Pupil(len(self.pupils) + 1, f"P{len(self.pupils) + 1}"))
        pupil = self.pupils[-1 if same == "new" else int(same) - 1]
        pupil.name += "x" * pupil.must_rename
        pupil.status, pupil.must_rename = "here", False
        self.send("#name-form", name=pupil.name, same=same)

    @precondition(lambda self: self.present)
    @rule()
    def leave(self):
        self.old_pages += [(self.present, self.page())]
        self.send("#leave-form")
        self.present.status = "left"

    @precondition(lambda self: self.present)
    @rule()
    def play(self):
        if self.is_asked:
            self.votes.add((self.deal, self.present.number))
        else:
            if self.page().result:
                self.send("#again-form", choice="yes")
            self.present.hands += 1
        self.send("#turn-form", choice="stand")

    @precondition(lambda self: self.present and not self.is_asked)
    @rule()
    def switch_the_coach(self):
        self.send("#coach-form")
        self.present.coach = not self.present.coach

    @rule()
    def send_the_others_old_forms(self):
        answers = {"turn-form": {"choice": "stand"}, "again-form": {"choice": "yes"}}
        for owner, page in self.old_pages[-3:]:
            for form in page.soup.select("form:not(#typed-form)") * (owner is not self.present):
                answer = page.submit(f"#{form['id']}", **answers.get(form["id"], {}))
                assert answer.soup.select("#notice")

    @rule(who=anyone, second=st.booleans())
    def use_the_roster(self, who, second):
        pupil = self.pupils[who % len(self.pupils)]
        if pupil.status == "removed":
            label = "Let back in" if second else "Undo"
            pupil.must_rename |= second
        else:
            label = "Let back in" if second and self.locked and pupil.status == "left" else "Remove"
        watched = self.page().soup.select_one("[data-pulse]")
        self.lesson.change(pupil.number, label)
        pupil.status = "removed" if label == "Remove" else "invited"
        if watched or label != "Remove":
            assert self.browser.open(watched["data-source"]).html != watched["data-pulse"]

    @rule()
    def lock_or_unlock(self):
        self.lesson.controls().submit("#lock-form")
        self.locked = not self.locked

    @rule()
    def deal_or_close(self):
        self.lesson.controls().submit("#close-form" if self.is_dealing else "#hard-form")
        self.is_dealing = not self.is_dealing
        self.deal += self.is_dealing

    @invariant()
    def the_page_equals_the_model(self):
        page = self.page()
        if not self.present:
            offered = [field["value"] for field in page.soup.select("[name=same]")]
            assert sorted(offered) == sorted(self.options())
            return
        assert page.text("#own-name") == self.present.name
        assert bool(page.soup.select("#shared")) == self.is_asked
        assert self.is_asked or bool(page.soup.select("[aria-pressed=true]")) == self.present.coach

    def teardown(self):
        sheets = self.lesson.sheets()
        assert [(row["name"], row["status"], row["hands"]) for row in sheets["Students"]] == [
            (pupil.name, pupil.status, pupil.hands) for pupil in self.pupils
        ]
        assert {(row["deal"], row["student"]) for row in sheets["Votes"]} == self.votes


TestOneBrowser = OneBrowser.TestCase
TestOneBrowser.settings = settings(max_examples=40, stateful_step_count=30)
