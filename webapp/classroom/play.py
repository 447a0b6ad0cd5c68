"""Recording decisions, each exactly once.

The hand is replayed and graded first, so that the write lock is never held while the solver
runs. The write then succeeds only if the student's row is still as it was read.
"""

import json
import sqlite3

from webapp.analysis.coach import Accuracy, judge_moves
from webapp.analysis.convergence import CHECKPOINTS
from webapp.analysis.record import Record, worst_of
from webapp.classroom.records import DEAL_OVER, NOT_SEATED, Deal, Room, Stage, Status, Student
from webapp.classroom.rooms import reread
from webapp.classroom.store import Store
from webapp.game.classic import Move, Outcome, OutOfTurn
from webapp.game.notation import read_cards, read_moves, write_cards, write_moves
from webapp.game.sitting import Sitting

SEAT = "class_id = :class_id AND number = :number AND step = :step"
TOTAL_COLUMN = {Outcome.WIN: "wins", Outcome.DRAW: "draws", Outcome.LOSS: "losses"}


def move(store: Store, student: Student, chosen: Move, coach_on: bool) -> None:
    sitting = student.sitting().with_coach(coach_on).after_move(chosen)
    graded = Record().counting(sitting)
    with store.transaction() as db:
        save(store, db, student, sitting, graded)
        if ending := sitting.hand.ending:
            since_shared = pool(store, db, student.class_id, ending.outcome, graded)
            hand = {"kind": "free", "number": sitting.hand_number, "since_shared": since_shared}
            keep_hand(store, db, student, sitting, graded, outcome=ending.outcome, **hand)


def again(store: Store, student: Student, wanted: bool, coach_on: bool) -> None:
    sitting = student.sitting().after_again(wanted).with_coach(coach_on)
    with store.transaction() as db:
        save(store, db, student, sitting, Record())


def switch_coach(store: Store, student: Student, was_on: bool, on: bool) -> None:
    """This is no step: the hand's forms stay good."""
    coached = student.sitting().with_coach(was_on or on).coached
    sql = f"UPDATE students SET coach = :coach, coached = :coached WHERE {SEAT}"
    with store.transaction() as db:
        if not db.execute(sql, student._replace(coach=on, coached=coached)._asdict()).rowcount:
            raise OutOfTurn


def shared_sitting(store: Store, deal: Deal, student: Student) -> Sitting:
    sql = "SELECT moves FROM votes WHERE class_id = ? AND deal = ? AND student = ?"
    made = store.rows(sql, student.class_id, deal.number, student.number)
    return deal.sitting(student, made[0]["moves"] if made else "")


def shared_move(store: Store, room: Room, student: Student, before: Sitting, chosen: Move) -> None:
    """Play on in the hand dealt to everyone, which stays out of the class's totals."""
    sitting = before.after_move(chosen)
    graded, ending = Record().counting(sitting), sitting.hand.ending
    with store.transaction() as db:
        now = reread(store, db, room)
        if now.deal_number != room.deal_number or not now.is_dealing:
            raise OutOfTurn(DEAL_OVER)
        seat = (room.id, student.number, Status.HERE)
        sql = "UPDATE students SET used_at = ? WHERE class_id = ? AND number = ? AND status = ?"
        if not db.execute(sql, (now.used_at, *seat)).rowcount:
            raise OutOfTurn(NOT_SEATED)
        revealed = now.deal_stage == Stage.REVEALED
        vote = (room.id, now.deal_number, student.number, chosen, revealed)
        voted = db.execute(
            "INSERT INTO votes (class_id, deal, student, first_move, late, moves, outcome)"
            " VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (class_id, deal, student)"
            " DO UPDATE SET moves = excluded.moves, outcome = excluded.outcome WHERE moves = ?",
            (
                *vote,
                write_moves(sitting.moves),
                ending and ending.outcome,
                write_moves(before.moves),
            ),
        )
        if not voted.rowcount:
            raise OutOfTurn
        if ending:
            hand = {"kind": "shared", "number": now.deal_number, "since_shared": True}
            hand |= {"outcome": ending.outcome, "coached": revealed}
            keep_hand(store, db, student, sitting, graded, **hand)


def save(
    store: Store, db: sqlite3.Connection, student: Student, sitting: Sitting, graded: Record
) -> None:
    best_streak = sitting.tally.best_streak if sitting.moves else student.best_streak
    changed = db.execute(
        "UPDATE students SET step = step + 1, used_at = ?,"
        " moves = ?, paused = ?, coached = ?, earlier = ?, best_streak = ?,"
        " best_moves = best_moves + ?, all_moves = all_moves + ?,"
        " best_coached = best_coached + ?, all_coached = all_coached + ?, mistakes = mistakes + ?"
        " WHERE class_id = ? AND number = ? AND step = ?"
        " AND NOT (SELECT ended FROM classes WHERE id = class_id)",
        (
            store.sources.now(),
            *(write_moves(sitting.moves), sitting.paused, sitting.coached),
            *(json.dumps(sitting.earlier), best_streak),
            *(*graded.accuracy, *graded.coached, graded.split.mistakes),
            *(student.class_id, student.number, student.step),
        ),
    )
    if not changed.rowcount:
        raise OutOfTurn


def keep_hand(
    store: Store,
    db: sqlite3.Connection,
    student: Student,
    sitting: Sitting,
    graded: Record,
    **columns: object,
) -> None:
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
        "mistakes": graded.split.mistakes,
        "coached": sitting.coached,
        "finished_at": store.sources.now(),
        **columns,
    }
    db.execute(f"INSERT INTO hands ({', '.join(row)}) VALUES (:{', :'.join(row)})", row)


def pool(
    store: Store, db: sqlite3.Connection, class_id: int, outcome: Outcome, graded: Record
) -> bool:
    """Add a hand to the class's totals, and tell whether a shared hand came before it."""
    totals = "SELECT wins + draws + losses, wins, deal_number > 0 FROM classes WHERE id = ?"
    hands, wins, since_shared = db.execute(totals, (class_id,)).fetchone()
    column, period = TOTAL_COLUMN[outcome], "since" if since_shared else "before"
    db.execute(
        f"UPDATE classes SET {column} = {column} + 1, mistakes = mistakes + ?, used_at = ?,"
        f" best_{period} = best_{period} + ?, moves_{period} = moves_{period} + ? WHERE id = ?",
        (graded.split.mistakes, store.sources.now(), *graded.accuracy, class_id),
    )
    if hands + 1 in CHECKPOINTS:
        point = (class_id, hands + 1, wins + (outcome is Outcome.WIN))
        db.execute("INSERT INTO trend (class_id, hands, wins) VALUES (?, ?, ?)", point)
    return bool(since_shared)


def record_of(store: Store, student: Student) -> Record:
    flawed = store.rows(
        "SELECT player_cards, dealer_cards, moves FROM hands"
        " WHERE class_id = ? AND student = ? AND kind = 'free' AND mistakes ORDER BY number",
        *(student.class_id, student.number),
    )
    verdicts = (
        verdict
        for player, dealer, moves in flawed
        for verdict in judge_moves(read_cards(player), read_cards(dealer), read_moves(moves))
    )
    coached = Accuracy(student.best_coached, student.all_coached)
    return Record(student.split(), student.accuracy, coached, worst_of(verdicts))
