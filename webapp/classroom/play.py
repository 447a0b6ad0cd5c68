"""Recording decisions, each exactly once.

The hand is replayed and graded first, so that the write lock is never held while the solver
runs. The write then succeeds only if the student's row is still as it was read.
"""

import json
import sqlite3
import time

from webapp.analysis.coach import Accuracy, review
from webapp.analysis.convergence import CHECKPOINTS
from webapp.classroom.records import Room, Stage, Status, Student
from webapp.classroom.rooms import reread
from webapp.classroom.store import Store
from webapp.game.classic import Hand, Move, Outcome, OutOfTurn
from webapp.game.notation import write_cards, write_moves
from webapp.game.sitting import Sitting

TOTAL_COLUMN = {Outcome.WIN: "wins", Outcome.DRAW: "draws", Outcome.LOSS: "losses"}


def move(store: Store, student: Student, chosen: Move) -> None:
    sitting = student.sitting().after_move(chosen)
    hand, graded = sitting.hand, grade(sitting.hand)
    with store.transaction() as db:
        save(db, student, sitting, graded)
        if hand.ending:
            record(db, student, "free", sitting.hand_number, hand, hand.ending.outcome, graded)
            pool(db, student.class_id, hand.ending.outcome)


def again(store: Store, student: Student, wanted: bool) -> None:
    sitting = student.sitting().after_again(wanted)
    with store.transaction() as db:
        save(db, student, sitting, Accuracy())


def shared_move(store: Store, room: Room, student: Student, chosen: Move) -> None:
    """Play on in the hand dealt to everyone, which stays out of the class's totals."""
    hand = student.shared_sitting(room).after_move(chosen).hand
    graded = grade(hand)
    with store.transaction() as db:
        now = reread(db, room)
        if now.deal_number != room.deal_number or now.deal_stage == Stage.CLOSED:
            raise OutOfTurn
        first_vote = chosen if now.deal_stage == Stage.OPEN else None
        vote = first_vote if len(hand.moves) == 1 else student.vote
        seat = (student.class_id, student.number, Status.HERE)
        as_read = (student.deal_number, student.deal_moves)
        changed = db.execute(
            "UPDATE students SET deal_number = ?, deal_moves = ?, vote = ?"
            " WHERE class_id = ? AND number = ? AND status = ?"
            " AND deal_number = ? AND deal_moves = ?",
            (now.deal_number, write_moves(hand.moves), vote, *seat, *as_read),
        )
        if not changed.rowcount:
            raise OutOfTurn
        if hand.ending:
            record(db, student, "shared", now.deal_number, hand, hand.ending.outcome, graded)


def grade(hand: Hand) -> Accuracy:
    """A hand's moves count once it is over."""
    return Accuracy().counting(review(hand) if hand.ending else [])


def save(db: sqlite3.Connection, student: Student, sitting: Sitting, graded: Accuracy) -> None:
    state = (write_moves(sitting.moves), sitting.paused, json.dumps(sitting.earlier))
    changed = db.execute(
        "UPDATE students SET step = step + 1, moves = ?, paused = ?, earlier = ?,"
        " best_streak = ?, best_moves = best_moves + ?, all_moves = all_moves + ?"
        " WHERE class_id = ? AND number = ? AND step = ?",
        (
            *state,
            sitting.tally.best_streak,
            *graded,
            student.class_id,
            student.number,
            student.step,
        ),
    )
    if not changed.rowcount:
        raise OutOfTurn


def record(
    db: sqlite3.Connection,
    student: Student,
    kind: str,
    number: int,
    hand: Hand,
    outcome: Outcome,
    graded: Accuracy,
) -> None:
    row = {
        "class_id": student.class_id,
        "student": student.number,
        "kind": kind,
        "number": number,
        "player_cards": write_cards(hand.player.get_hand()),
        "player_total": hand.player.get_hand_value(),
        "dealer_cards": write_cards(hand.dealer.get_hand()),
        "dealer_total": hand.dealer.get_hand_value(),
        "moves": write_moves(hand.moves),
        "best_moves": graded.best_moves,
        "outcome": outcome,
        "finished_at": int(time.time()),
    }
    db.execute(f"INSERT INTO hands ({', '.join(row)}) VALUES (:{', :'.join(row)})", row)


def pool(db: sqlite3.Connection, class_id: int, outcome: Outcome) -> None:
    column = TOTAL_COLUMN[outcome]
    db.execute(
        f"UPDATE classes SET {column} = {column} + 1, used_at = ? WHERE id = ?",
        (int(time.time()), class_id),
    )
    totals = "SELECT wins + draws + losses, wins FROM classes WHERE id = ?"
    hands, wins = db.execute(totals, (class_id,)).fetchone()
    if hands in CHECKPOINTS:
        db.execute("INSERT INTO trend VALUES (?, ?, ?)", (class_id, hands, wins))
