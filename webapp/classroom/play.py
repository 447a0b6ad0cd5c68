"""Recording students' decisions, each exactly once.

The hand is replayed and graded first, so that the write lock is never held while the solver
runs. The write then succeeds only if the student's row is still as it was read.
"""

import json
import sqlite3
from typing import NamedTuple

from webapp.analysis.coach import Accuracy, judge_moves
from webapp.analysis.convergence import CHECKPOINTS
from webapp.analysis.record import Record
from webapp.classroom.models import NOT_SEATED, Deal, Room, Stage, Student
from webapp.classroom.rooms import touch
from webapp.classroom.students import SEAT
from webapp.game.classic import Move, Outcome
from webapp.game.notation import read_cards, read_moves, write_cards, write_moves
from webapp.game.sitting import Sitting
from webapp.outdated import Outdated

TOTAL_COLUMN = {Outcome.WIN: "wins", Outcome.DRAW: "draws", Outcome.LOSS: "losses"}


class Played(NamedTuple):
    """A student and their game after a move, so that the next page need not read them again."""

    student: Student
    sitting: Sitting


def move(room: Room, student: Student, chosen: Move, coach_on: bool) -> Played:
    """Play a move of free play. One that ends the hand also adds it to the class's totals."""
    sitting = student.sitting().with_coach(coach_on).after_move(chosen)
    graded = Record().counting(sitting)
    after = advanced(room, student, sitting, graded)
    with room.store.transaction() as db:
        save(db, after)
        if ending := sitting.hand.ending:
            since_shared = add_to_totals(room, db, ending.outcome, graded)
            hand = {"kind": "free", "number": sitting.hand_number, "since_shared": since_shared}
            keep_hand(room, db, student, sitting, graded, outcome=ending.outcome, **hand)
    return Played(after, sitting)


def again(room: Room, student: Student, wanted: bool, coach_on: bool) -> Played:
    """Deal the student's next hand, or pause at their summary."""
    sitting = student.sitting().after_again(wanted).with_coach(coach_on)
    after = advanced(room, student, sitting, Record())
    with room.store.transaction() as db:
        save(db, after)
    return Played(after, sitting)


def switch_coach(room: Room, student: Student, was_on: bool, on: bool) -> None:
    """Switch the coach on or off. The step stays, so open forms remain valid."""
    coached = student.sitting().with_coach(was_on or on).coached
    sql = f"UPDATE students SET coach = :on, coached = :coached WHERE {SEAT} AND step = :step"
    with room.store.transaction() as db:
        values = student.seat | {"on": on, "coached": coached, "step": student.step}
        if not db.execute(sql, values).rowcount:
            raise Outdated


def shared_sitting(room: Room, deal: Deal, student: Student) -> Sitting:
    """Return a student's copy of a deal, with the moves that they have made on it."""
    sql = (
        "SELECT moves FROM votes WHERE class_id = :class_id AND deal = :deal AND student = :number"
    )
    made = room.store.rows(sql, **student.seat, deal=deal.number)
    return deal.sitting(student, made[0]["moves"] if made else "")


def shared_move(room: Room, student: Student, before: Sitting, chosen: Move) -> None:
    """Play on in the hand dealt to everyone, which stays out of the class's totals."""
    sitting = before.after_move(chosen)
    graded = Record().counting(sitting)
    ending = sitting.hand.ending
    vote = student.seat | {
        "deal": room.deal_number,
        "move": chosen,
        "moves_before": write_moves(before.moves),
        "moves": write_moves(sitting.moves),
        "outcome": ending and ending.outcome,
    }
    with room.store.transaction() as db:
        now = touch(room, db)
        if now.deal_number != room.deal_number or not now.is_dealing:
            raise Outdated(now.closed_deal)
        sql = f"UPDATE students SET used_at = :now WHERE {SEAT} AND status = 'here'"
        if not db.execute(sql, student.seat | {"now": now.used_at}).rowcount:
            raise Outdated(NOT_SEATED)
        revealed = now.deal_stage == Stage.REVEALED
        voted = db.execute(
            """
            INSERT INTO votes (class_id, deal, student, first_move, late, moves, outcome)
            VALUES (:class_id, :deal, :number, :move, :late, :moves, :outcome)
            ON CONFLICT (class_id, deal, student) DO UPDATE
            SET moves = :moves, outcome = :outcome
            WHERE moves = :moves_before
            """,
            vote | {"late": revealed},
        )
        if not voted.rowcount:
            raise Outdated
        if ending:
            hand = {"kind": "shared", "number": now.deal_number, "since_shared": True}
            hand |= {"outcome": ending.outcome, "coached": revealed}
            keep_hand(room, db, student, sitting, graded, **hand)


def advanced(room: Room, student: Student, sitting: Sitting, graded: Record) -> Student:
    """Return the student at their next step, with `graded` added to their totals."""
    return student._replace(
        step=student.step + 1,
        used_at=room.store.sources.now(),
        moves=write_moves(sitting.moves),
        paused=sitting.paused,
        coached=sitting.coached,
        earlier=json.dumps(sitting.earlier),
        best_streak=sitting.tally.best_streak,
        mistakes=student.mistakes + graded.mistakes,
        best_moves=student.best_moves + graded.accuracy.best_moves,
        all_moves=student.all_moves + graded.accuracy.moves,
        best_coached=student.best_coached + graded.coached.best_moves,
        all_coached=student.all_coached + graded.coached.moves,
    )


def save(db: sqlite3.Connection, student: Student) -> None:
    """Write a student's next step, unless their row has left the step before it."""
    sql = f"""
        UPDATE students SET step = :step, used_at = :used_at,
            moves = :moves, paused = :paused, coached = :coached, earlier = :earlier,
            best_streak = :best_streak, mistakes = :mistakes,
            best_moves = :best_moves, all_moves = :all_moves,
            best_coached = :best_coached, all_coached = :all_coached
        WHERE {SEAT} AND step = :step - 1 AND NOT (SELECT ended FROM classes WHERE id = class_id)
    """
    if not db.execute(sql, student._asdict()).rowcount:
        raise Outdated


def keep_hand(
    room: Room,
    db: sqlite3.Connection,
    student: Student,
    sitting: Sitting,
    graded: Record,
    **columns: object,
) -> None:
    """Add a finished hand to the class's records, with these other columns."""
    hand = sitting.hand
    row = {
        "class_id": student.class_id,
        "student": student.number,
        "player_cards": write_cards(hand.player.get_hand()),
        "player_total": hand.player.get_hand_value(),
        "dealer_cards": write_cards(hand.dealer.get_hand()),
        "dealer_total": hand.dealer.get_hand_value(),
        "moves": write_moves(hand.moves),
        "best_moves": graded.accuracy.best_moves + graded.coached.best_moves,
        "mistakes": graded.mistakes,
        "coached": sitting.coached,
        "finished_at": room.store.sources.now(),
        **columns,
    }
    db.execute(f"INSERT INTO hands ({', '.join(row)}) VALUES (:{', :'.join(row)})", row)


def add_to_totals(room: Room, db: sqlite3.Connection, outcome: Outcome, graded: Record) -> bool:
    """Add a hand to the class's totals, and tell whether a shared hand came before it."""
    totals = "SELECT wins + draws + losses, wins, deal_number > 0 FROM classes WHERE id = :id"
    hands, wins, since_shared = db.execute(totals, {"id": room.id}).fetchone()
    column = TOTAL_COLUMN[outcome]
    period = "since" if since_shared else "before"
    db.execute(
        f"""
        UPDATE classes SET {column} = {column} + 1, mistakes = mistakes + :mistakes, used_at = :now,
            best_{period} = best_{period} + :best_moves, moves_{period} = moves_{period} + :moves
        WHERE id = :id
        """,
        {
            "id": room.id,
            "now": room.store.sources.now(),
            "mistakes": graded.mistakes,
            "best_moves": graded.accuracy.best_moves,
            "moves": graded.accuracy.moves,
        },
    )
    if hands + 1 in CHECKPOINTS:
        db.execute(
            "INSERT INTO trend (class_id, hands, wins) VALUES (:id, :hands, :wins)",
            {"id": room.id, "hands": hands + 1, "wins": wins + (outcome is Outcome.WIN)},
        )
    return bool(since_shared)


def record_of(room: Room, student: Student) -> Record:
    """Return the record of a student's free play."""
    flawed = room.store.rows(
        "SELECT player_cards, dealer_cards, moves FROM hands WHERE class_id = :class_id"
        " AND student = :number AND kind = 'free' AND mistakes ORDER BY number",
        **student.seat,
    )
    verdicts = (
        verdict
        for player, dealer, moves in flawed
        for verdict in judge_moves(read_cards(player), read_cards(dealer), read_moves(moves))
    )
    coached = Accuracy(student.best_coached, student.all_coached)
    return Record(student.split(), student.accuracy, coached).noting(verdicts)
