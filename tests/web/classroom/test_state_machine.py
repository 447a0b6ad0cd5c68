"""Two classes share a server. Whatever is sent or sent again, each must equal a plain model."""

from collections import Counter
from dataclasses import dataclass, field
from unittest import mock

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from lesson import Lesson
from webapp.classroom import export
from webapp.testing import Browser

pytestmark = pytest.mark.slow

OUTCOMES = ("win", "draw", "loss")
# Low cards, so that a hit never ends the shared hand and a second tap could draw another card.
DEALS = ["2S 3S KH 7H", "4D 2D 9C 6C"]
either_class = st.integers(0, 1)
anyone = st.integers(0, 2)


@dataclass
class Pupil:
    name: str
    browser: Browser
    is_here: bool = True
    hands: int = 0
    moves: list = field(default_factory=list)
    sent: list = field(default_factory=list)


@dataclass
class Vote:
    moves: list
    in_time: bool
    outcome: str | None = None


class Model:
    def __init__(self, app, letter):
        self.lesson, self.letter = Lesson(app), letter
        self.pupils, self.rows, self.votes = [], [], {}
        self.deal, self.stage = 0, "closed"

    def join(self):
        pupil = Pupil(f"{self.letter}{len(self.pupils) + 1}", Browser(self.lesson.app))
        self.lesson.join(pupil.name, pupil.browser)
        self.pupils.append(pupil)

    def move(self, pupil, choice):
        page, vote = pupil.browser.open("/"), self.votes.get((self.deal, pupil.name))
        is_shared = self.stage != "closed" and not (vote and vote.outcome)
        assert bool(page.soup.select("#shared")) == is_shared
        if page.result:
            pupil.moves = []
            return self.send(pupil, page, "#again-form", "yes")
        if is_shared and not vote:
            vote = self.votes[self.deal, pupil.name] = Vote([], self.stage == "open")
        moves = vote.moves if is_shared else pupil.moves
        assert len(page.soup.select("#player .card")) == 2 + len(moves)
        moves.append(choice)
        after = self.send(pupil, page, "#turn-form", choice)
        if after.result:
            outcome = after.find("#result")["class"][0]
            if is_shared:
                vote.outcome = outcome
            else:
                pupil.hands += 1
            number = ("shared", self.deal) if is_shared else ("free", pupil.hands)
            totals = [seat.total.split()[1] for seat in (after.player, after.dealer)]
            self.rows.append([pupil.name, *map(str, number), *totals, " ".join(moves), outcome])
        return after

    def send(self, pupil, page, form, choice):
        pupil.sent.append((page, form, choice))
        after = page.submit(form, choice=choice)
        assert not after.soup.select("#notice")
        return after

    def check_board(self):
        outcomes = Counter(row[-1] for row in self.rows if row[1] == "free")
        assert list(self.lesson.totals().values()) == [
            sum(pupil.is_here for pupil in self.pupils),
            outcomes.total(),
            *(outcomes[outcome] for outcome in OUTCOMES),
        ]
        votes = [v for (deal, _), v in self.votes.items() if deal == self.deal and v.in_time]
        if self.stage == "open":
            assert self.lesson.board().text("#answers") == str(len(votes))
        elif self.stage == "revealed":
            for move, shown in self.lesson.split().items():
                ended = [vote.outcome for vote in votes if vote.moves[0] == move]
                assert shown == [len(ended), *map(ended.count, OUTCOMES)]

    def check_exports(self):
        columns = ("name", "kind", "hand", "player_total", "dealer_total", "moves", "outcome")
        with mock.patch.object(export, "HANDS_A_BATCH", 2):
            sheets, exported = self.lesson.sheets(), self.lesson.export()
        for rows in (exported, sheets["Hands"]):
            assert [[str(row[column]) for column in columns] for row in rows] == self.rows
        assert [(row["name"], row["hands"]) for row in sheets["Students"]] == [
            (pupil.name, pupil.hands) for pupil in self.pupils
        ]
        assert {
            (row["deal"], row["name"]): (row["first_move"], row["before_reveal"], row["outcome"])
            for row in sheets["Votes"]
        } == {key: (v.moves[0], v.in_time, v.outcome) for key, v in self.votes.items()}


class TwoClasses(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.classes = []

    @initialize(seed=st.integers(0, 1000))
    def open_both(self, seed):
        app = Browser(seed=seed).app
        self.classes = [Model(app, letter) for letter in "AB"]
        for model in self.classes * 2:
            model.join()

    def pick(self, which, who):
        model = self.classes[which]
        return model, model.pupils[who % len(model.pupils)]

    @rule(which=either_class)
    def join(self, which):
        self.classes[which].join()

    @rule(
        which=either_class,
        who=anyone,
        taps=st.lists(
            st.tuples(st.sampled_from(["hit", "stand"]), st.booleans()), min_size=1, max_size=4
        ),
    )
    def play(self, which, who, taps):
        model, pupil = self.pick(which, who)
        for choice, is_double in taps if pupil.is_here else []:
            model.move(pupil, choice)
            if is_double:
                self.resend(which, who, 0)

    @rule(which=either_class, who=anyone, age=st.integers(0, 5))
    def resend(self, which, who, age):
        _, pupil = self.pick(which, who)
        if pupil.sent:
            page, form, choice = pupil.sent[-1 - age % len(pupil.sent)]
            assert page.submit(form, choice=choice).soup.select("#notice")

    @rule(which=either_class, cards=st.sampled_from(DEALS))
    def deal(self, which, cards):
        model = self.classes[which]
        model.lesson.deal(cards)
        model.deal, model.stage = model.deal + 1, "open"

    @rule(which=either_class)
    def go_on(self, which):
        model = self.classes[which]
        if model.stage != "closed":
            form, model.stage = {
                "open": ("#reveal-form", "revealed"),
                "revealed": ("#close-form", "closed"),
            }[model.stage]
            model.lesson.controls().submit(form)

    @rule(which=either_class, who=anyone)
    def remove_or_undo(self, which, who):
        model, pupil = self.pick(which, who)
        number = model.pupils.index(pupil) + 1
        model.lesson.change(number, "Remove" if pupil.is_here else "Undo")
        pupil.is_here = not pupil.is_here
        if pupil.is_here:
            model.lesson.join(pupil.name, pupil.browser, same=number)

    @invariant()
    def boards_equal_the_model(self):
        for model in self.classes:
            model.check_board()

    def teardown(self):
        for model in self.classes:
            model.check_exports()


TestTwoClasses = TwoClasses.TestCase
TestTwoClasses.settings = settings(max_examples=20, stateful_step_count=25)
