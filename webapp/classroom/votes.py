"""What the class chose on its shared hands, and how those hands ended."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from webapp.analysis import Counts, experiment
from webapp.analysis.coach import Verdict
from webapp.analysis.experiment import Trials, Upset
from webapp.classroom import deals
from webapp.classroom.records import Deal, Room, Student
from webapp.game.classic import Move, Outcome

COUNTS = """
    SELECT count(*) AS votes, total(wins_missed) AS wins_missed,
        count(CASE outcome WHEN 'win' THEN 1 END) AS wins,
        count(CASE outcome WHEN 'draw' THEN 1 END) AS draws,
        count(CASE outcome WHEN 'loss' THEN 1 END) AS losses
    FROM votes
    WHERE class_id = :id AND deal = :deal AND first_move = :move AND late IS NOT 1
"""


class Side(NamedTuple):
    """Those who chose one first move before the reveal."""

    move: Move
    votes: int
    trials: Trials

    @property
    def unfinished(self) -> int:
        return self.votes - self.trials.ended.hands


class Question(NamedTuple):
    """A deal with its two sides."""

    deal: Deal
    sides: dict[Move, Side]

    @property
    def answers(self) -> int:
        return sum(side.votes for side in self.sides.values())

    @property
    def finished(self) -> int:
        return sum(side.trials.ended.hands for side in self.sides.values())

    @property
    def better_and_worse(self) -> tuple[Trials, Trials]:
        best = self.deal.start.odds.best
        return self.sides[best].trials, self.sides[best.other].trials

    @property
    def upset(self) -> Upset | None:
        return experiment.upset(*self.better_and_worse) if self.deal.start.odds.margin else None


@dataclass(frozen=True)
class Recap:
    """The deals that someone answered. Those that tested a better move against luck are pooled."""

    questions: list[Question]

    @cached_property
    def experiments(self) -> list[Question]:
        return [
            question
            for question in self.questions
            if question.deal.has_random_draws and question.deal.start.odds.margin
        ]

    @cached_property
    def better_and_worse(self) -> tuple[Trials, Trials]:
        better, worse = zip(*(each.better_and_worse for each in self.experiments), strict=True)
        return experiment.pooled(better), experiment.pooled(worse)

    @property
    def upset(self) -> Upset | None:
        return experiment.upset(*self.better_and_worse)


class OwnVote(NamedTuple):
    """A student's first move on a deal. The outcome is None if they did not finish the hand."""

    number: int
    verdict: Verdict
    outcome: Outcome | None


def question(room: Room, deal: Deal) -> Question:
    odds = deal.start.odds

    def side(move: Move) -> Side:
        (row,) = room.store.rows(COUNTS, id=room.id, deal=deal.number, move=move)
        ended, chances = Counts(row["wins"], row["draws"], row["losses"]), odds.after(move)
        usual = experiment.usual_range((ended.hands, chances.win))
        trials = Trials(
            ended, chances, usual if deal.has_random_draws else None, row["wins_missed"]
        )
        return Side(move, row["votes"], trials)

    return Question(deal, {move: side(move) for move in Move})


def present_question(room: Room) -> Question | None:
    return question(room, deals.latest(room)) if room.is_dealing else None


def recap(room: Room) -> Recap:
    questions = (question(room, deal) for deal in deals.every(room))
    return Recap([each for each in questions if each.answers])


def unanswered(room: Room) -> set[int]:
    """Return the numbers of the students who are here, and have not moved in the latest deal."""
    sql = """
        SELECT number FROM students WHERE class_id = :id AND status = 'here'
        EXCEPT SELECT student FROM votes WHERE class_id = :id AND deal = :deal
    """
    return {row["number"] for row in room.store.rows(sql, id=room.id, deal=room.deal_number)}


def of_student(room: Room, student: Student) -> list[OwnVote]:
    """Look up a student's vote on each deal. One query for all would read every student's votes."""
    sql = """
        SELECT first_move, outcome FROM votes
        WHERE class_id = :class_id AND deal = :deal AND student = :number
    """
    own = []
    for deal in deals.every(room):
        for move, outcome in room.store.rows(sql, **student.key, deal=deal.number):
            start = deal.start
            verdict = Verdict(start.player, start.dealer, Move(move))
            own.append(OwnVote(deal.number, verdict, outcome and Outcome(outcome)))
    return own
