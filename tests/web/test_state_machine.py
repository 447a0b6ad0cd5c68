"""Any page ever seen may be submitted at any time. The site must always equal a plain model."""

import numpy as np
import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

from webapp.game import BlackJack, Deck
from webapp.testing import Browser

pytestmark = pytest.mark.slow

APP = Browser().app
seeds = st.integers(0, 1000)
# How many pages back the form comes from: mostly the newest, as in real play.
ages = st.sampled_from([0, 0, 0, 0, 0, 1, 1, 2, 5])
taps = st.sampled_from(["single", "single", "again after the answer", "again before the answer"])


def total(cards):
    low = sum(min(card.rank, 10) for card in cards)
    return low + 10 if low < 12 and any(card.rank == 1 for card in cards) else low


class ClassicModel:
    def __init__(self, seed):
        self.seed, self.streak, self.hands = seed, 0, 0
        self.deal()

    def deal(self):
        order = np.random.RandomState(self.seed + self.hands).permutation(52)
        self.cards = [Deck().deck[position] for position in order[:20]]
        self.player = [self.cards.pop(0), self.cards.pop(0)]
        self.dealer = [self.cards.pop(0), self.cards.pop(0)]
        self.form = "#turn-form"

    def answer(self, choice):
        if choice == "yes":
            self.deal()
        elif choice == "no":
            self.form = "#play-on-form"
        elif choice == "hit":
            self.player.append(self.cards.pop(0))
            if total(self.player) > 21:
                self.finish(-1)
        else:
            while total(self.dealer) < 17:
                self.dealer.append(self.cards.pop(0))
            self.finish(1 if total(self.dealer) > 21 else total(self.player) - total(self.dealer))

    def finish(self, lead):
        self.streak = 0 if lead < 0 else self.streak + (lead > 0)
        self.hands += 1
        self.form = "#again-form"


class Visitor(RuleBasedStateMachine):
    CHOICES = (
        ("#turn-form", ["hit", "stand"]),
        ("#again-form", ["yes", "no"]),
        ("#play-on-form", ["yes", "yes"]),
    )

    def __init__(self):
        super().__init__()
        self.browser = Browser(APP)
        self.classic = None
        self.new_rounds(5)
        self.browser.open("/rounds").submit("#new-game-form", seed=5)
        self.changes = {"/": 0, "/rounds": 0}
        self.seen = {"/": [], "/rounds": []}
        self.name_forms = []
        self.open_practice_link(5)
        self.start(0, "single")

    def new_rounds(self, seed):
        self.printed, self.remark = [], []
        self.rounds = BlackJack(np.random.RandomState(seed), lambda line: self.remark.append(line))

    def look(self, path):
        page = self.browser.open(path)
        if not self.seen[path] or self.seen[path][-1][0] != self.changes[path]:
            self.seen[path].append((self.changes[path], page))
        return page

    def send(self, path, drawn_at, page, tap, form, **fields):
        """Submit a form, perhaps twice, and tell whether it should have counted."""
        cookie = self.browser.client.get_cookie("blackjack").value
        page.submit(form, **fields)
        if tap == "again before the answer":
            self.browser.client.set_cookie("blackjack", cookie)
        if tap != "single":
            page.submit(form, **fields)
        counts = drawn_at == self.changes[path]
        self.changes[path] += counts
        return counts

    @staticmethod
    def recall(pages, age):
        return pages[max(0, len(pages) - 1 - age)]

    @rule(seed=seeds)
    def open_practice_link(self, seed):
        self.browser.open(f"/rounds?seed={seed}")
        self.name_forms.append((self.changes["/"], self.browser.open(f"/?seed={seed}"), seed))

    @rule(age=ages, tap=taps)
    def start(self, age, tap):
        drawn_at, page, seed = self.recall(self.name_forms, age)
        if self.send("/", drawn_at, page, tap, "#name-form", name="Bob"):
            self.classic = ClassicModel(seed)

    @rule(answers=st.lists(st.tuples(ages, taps, st.booleans()), min_size=1, max_size=4))
    def answer(self, answers):
        for age, tap, second in answers:
            drawn_at, page = self.recall(self.seen["/"], age)
            form, choices = next(pair for pair in self.CHOICES if page.soup.select(pair[0]))
            if self.send("/", drawn_at, page, tap, form, choice=choices[second]):
                self.classic.answer(choices[second])
            self.classic_page_equals_the_model()

    @rule(age=ages)
    def mistype(self, age):
        drawn_at, page = self.recall(self.seen["/"], age)
        if page.soup.select("#typed-form"):
            refused = page.submit("#typed-form", choice="maybe").status == 422
            assert refused == (drawn_at == self.changes["/"])

    @rule(age=ages, tap=taps, n=st.integers(1, 8))
    def play_rounds(self, age, tap, n):
        drawn_at, page = self.recall(self.seen["/rounds"], age)
        has_cards = page.text("#cards-left") != "0"
        if has_cards and self.send("/rounds", drawn_at, page, tap, "#rounds-form", n=n):
            self.remark = []
            self.rounds.play_rounds(n)
            if len(self.remark) > 1:
                self.printed, self.remark = self.printed + self.remark, []

    @rule(age=ages, tap=taps)
    def declare(self, age, tap):
        if self.send("/rounds", *self.recall(self.seen["/rounds"], age), tap, "#declare-form"):
            self.remark = []
            self.rounds.declare_winner()

    @rule(age=ages, tap=taps, seed=seeds)
    def restart_rounds(self, age, tap, seed):
        drawn_at, page = self.recall(self.seen["/rounds"], age)
        if self.send("/rounds", drawn_at, page, tap, "#new-game-form", seed=seed):
            self.new_rounds(seed)

    @invariant()
    def classic_page_equals_the_model(self):
        page, model = self.look("/"), self.classic
        assert page.soup.select(model.form)
        assert page.streak == model.streak
        if model.form == "#play-on-form":
            assert page.text("#summary dd") == str(model.hands)
            return
        for seat, cards in [(page.player, model.player), (page.dealer, model.dealer)]:
            assert seat.hand.split(": ")[1] == ", ".join(card.long_name for card in cards)
            assert seat.total == f"Total: {total(cards)}"

    @invariant()
    def rounds_page_equals_the_model(self):
        assert self.look("/rounds").transcript == self.printed + self.remark


TestVisitor = Visitor.TestCase
TestVisitor.settings = settings(max_examples=25, stateful_step_count=25)
