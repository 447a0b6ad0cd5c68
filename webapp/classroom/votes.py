"""What the class chose on its shared hands, and how those hands ended."""

from typing import NamedTuple

from webapp.analysis import Counts, experiment
from webapp.analysis.coach import Verdict
from webapp.analysis.experiment import Trials
from webapp.classroom import deals
from webapp.classroom.models import Deal, Room, Student
from webapp.game.classic import Move, Outcome

COUNTS = """
    SELECT count(*) AS votes,
        count(CASE outcome WHEN 'win' THEN 1 END) AS wins,
        count(CASE outcome WHEN 'draw' THEN 1 END) AS draws,
        count(CASE outcome WHEN 'loss' THEN 1 END) AS losses
    FROM votes
    WHERE class_id = :id AND deal = :deal AND first_move = :move AND late IS NOT 1
"""


class Question(NamedTuple):
    """A deal with its two sides: those who chose each first move before the reveal."""

    deal: Deal
    sides: dict[Move, Trials]

    @property
    def answers(self) -> int:
        return sum(side.hands for side in self.sides.values())

    @property
    def finished(self) -> int:
        return sum(side.ended.hands for side in self.sides.values())

    @property
    def better_and_worse(self) -> tuple[Trials, Trials]:
        best = self.deal.start.odds.best
        return self.sides[best], self.sides[best.other]

    @property
    def has_a_better_move(self) -> bool:
        return self.deal.start.odds.margin > 0

    @property
    def worse_moves(self) -> int:
        _, worse = self.better_and_worse
        return worse.hands if self.has_a_better_move else 0

    @property
    def is_upset(self) -> bool:
        better, worse = self.better_and_worse
        is_experiment = self.deal.has_random_draws and self.has_a_better_move
        return is_experiment and worse.won_more_often_than(better)


class Recap(NamedTuple):
    """The deals that someone answered. Its figures cover those that had random draws.

    The two moves are never pooled apart: an easy deal with poor cards would fill the better side.
    """

    questions: list[Question]

    @property
    def with_random_draws(self) -> list[Question]:
        return [question for question in self.questions if question.deal.has_random_draws]

    @property
    def pooled(self) -> Trials:
        sides = [side for question in self.with_random_draws for side in question.sides.values()]
        return experiment.pooled(sides)

    @property
    def worse_moves(self) -> int:
        return sum(question.worse_moves for question in self.with_random_draws)

    @property
    def cost(self) -> float:
        """The average score that the first moves gave away, in all."""
        return sum(
            each.worse_moves * each.deal.start.odds.margin for each in self.with_random_draws
        )


class OwnVote(NamedTuple):
    """A student's first move on a deal. The outcome is None if they did not finish the hand."""

    number: int
    verdict: Verdict
    outcome: Outcome | None
    is_late: bool


def question(room: Room, deal: Deal) -> Question:
    odds = deal.start.odds

    def side(move: Move) -> Trials:
        ((hands, *ended),) = room.store.rows(COUNTS, id=room.id, deal=deal.number, move=move)
        chances = odds.after(move)
        usual = experiment.usual_range((hands, chances.win)) if deal.has_random_draws else None
        return Trials(hands, Counts(*ended), chances, usual)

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


def own_vote(room: Room, deal: Deal, student: Student) -> OwnVote | None:
    sql = """
        SELECT first_move, outcome, late FROM votes
        WHERE class_id = :class_id AND deal = :deal AND student = :number
    """
    for move, outcome, late in room.store.rows(sql, **student.seat, deal=deal.number):
        start = deal.start
        verdict = Verdict(start.player, start.dealer, Move(move))
        return OwnVote(deal.number, verdict, outcome and Outcome(outcome), bool(late))
    return None


def of_student(room: Room, student: Student) -> list[OwnVote]:
    """Look up a student's vote on each deal. One query for all would read every student's votes."""
    return [vote for deal in deals.every(room) if (vote := own_vote(room, deal, student))]
