"""Simulated students, for a teacher who wants to try a lesson alone.

They join and play through the same functions as real ones, a short transaction for each move, so
other classes' moves fit in between.
"""

from contextlib import suppress

from webapp.analysis.thumb import move_by_rule
from webapp.classroom import deals, play, students
from webapp.classroom.models import CLASS_ENDED, SIMULATED, Room, Student
from webapp.game.classic import Hand, Move
from webapp.game.player import values
from webapp.outdated import Outdated

STUDENTS = 28
HANDS_A_PRESS = 20  # About ten minutes of free play.
MAX_HANDS = 3000
IS_FULL = f"This rehearsal has reached its limit of {MAX_HANDS:,} hands"

# The totals that they hit below, and how often they use the four rules instead.
THRESHOLDS = (17, 15, 17, 12, 16, 17, 18)
SKILLS = (0.0, 0.1, 0.3, 0.7)
LEARNED_FROM_A_DEAL = 0.08
MOST_LEARNED = 0.4


def by_threshold(total: int, hit_below: int) -> Move:
    return Move.HIT if total < hit_below else Move.STAND


def choose(room: Room, student: Student, hand: Hand) -> Move:
    """Pick a simulated student's move. Each deal makes them likelier to use the rules."""
    learned = min(LEARNED_FROM_A_DEAL * room.deal_number, MOST_LEARNED)
    skill = SKILLS[student.number % len(SKILLS)] + learned
    if room.store.sources.rng.random() < skill:
        return move_by_rule(values(hand.player.get_hand()), values(hand.dealer.get_hand()))
    return by_threshold(hand.player.get_hand_value(), THRESHOLDS[student.number % len(THRESHOLDS)])


def seat(room: Room, how_many: int = STUDENTS) -> None:
    for number in range(1, how_many + 1):
        students.join(room, f"{SIMULATED}{number}", f"Simulated-{number}", 0, None)


def attending(room: Room) -> list[Student]:
    """List the simulated students who are here, once those who were let back in have rejoined."""
    for student in students.roster(room):
        if student.is_simulated and student.is_invited:
            name = f"Simulated-{student.number}.{student.step}"
            name = name if student.must_rename else student.name
            students.join(room, student.browser, name, student.step, student)
    return [each for each in students.roster(room) if each.is_simulated and each.is_here]


def hands_left(room: Room) -> int:
    sql = "SELECT max(:most - count(*), 0) FROM hands WHERE class_id = :id"
    return int(room.store.rows(sql, id=room.id, most=MAX_HANDS)[0][0])


def play_freely(room: Room) -> None:
    """Let each simulated student play a few hands, as far as the limit allows."""
    if room.ended or not hands_left(room):
        raise Outdated(CLASS_ENDED if room.ended else IS_FULL)
    for student in (attending(room) * HANDS_A_PRESS)[: hands_left(room)]:
        play_hand(room, student.browser)


def play_hand(room: Room, browser: str) -> None:
    """Finish one hand of free play for whoever sits at this browser."""
    with suppress(Outdated):  # Another press got to this student first.
        student = students.desk(room, browser).present
        if student and student.sitting().hand.ending:
            play.again(room, student, wanted=True, coach_on=False)
        while student := students.desk(room, browser).present:
            if (hand := student.sitting().hand).ending:
                return
            play.move(room, student, choose(room, student, hand), coach_on=False)


def answer_the_deal(room: Room) -> None:
    """Let each simulated student play the latest deal to its end, as far as the limit allows."""
    deal = deals.latest(room)
    with suppress(Outdated):  # The teacher has moved on from another device.
        for student in attending(room)[: hands_left(room)]:
            while not (sitting := play.shared_sitting(room, deal, student)).hand.ending:
                move = choose(room, student, sitting.hand)
                play.shared_move(room, student, sitting, move)
