"""What the projector shows. It reads totals and students, never the hands."""

from typing import NamedTuple

from webapp.analysis.convergence import Point, Run, first_shown
from webapp.classroom.records import STUDENTS, Room, Status, Student
from webapp.classroom.rooms import head_count
from webapp.classroom.store import Store

NEWEST_SHOWN = 24
TOP_SHOWN = 5
MOVES_TO_BE_RANKED = 10

HERE = f"{STUDENTS} WHERE class_id = ? AND status = '{Status.HERE}'"
BY_SKILL = (
    f"AND all_moves >= {MOVES_TO_BE_RANKED}"
    " ORDER BY 1.0 * best_moves / all_moves DESC, all_moves DESC, number"
)


class Board(NamedTuple):
    room: Room
    students: int
    newest: list[Student]
    by_moves: list[Student]
    by_streak: list[Student]
    run: Run | None

    def name(self, student: Student) -> str:
        return f"Student {student.number}" if self.room.names_hidden else student.label


def read_board(store: Store, room: Room) -> Board:
    def first(how_many: int, clauses: str) -> list[Student]:
        rows = store.rows(f"{HERE} {clauses} LIMIT ?", room.id, how_many)
        return [Student(*row) for row in rows]

    return Board(
        room,
        students=head_count(store, room, only_here=True),
        newest=first(NEWEST_SHOWN, "ORDER BY number DESC"),
        by_moves=first(TOP_SHOWN, BY_SKILL),
        by_streak=first(TOP_SHOWN, "AND best_streak ORDER BY best_streak DESC, number"),
        run=class_run(store, room),
    )


def class_run(store: Store, room: Room) -> Run | None:
    """The class's running win rate, to be drawn against best play."""
    hands = room.counts.hands
    if not hands:
        return None
    rows = store.rows(
        "SELECT hands, wins FROM trend WHERE class_id = ? AND hands BETWEEN ? AND ? ORDER BY hands",
        room.id,
        first_shown(hands),
        hands - 1,
    )
    return Run("best", room.counts, [*(Point(*row) for row in rows), Point(hands, room.wins)])
