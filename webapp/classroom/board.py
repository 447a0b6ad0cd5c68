"""What the projector shows. It reads totals and students, never the hands."""

from typing import NamedTuple

from webapp.analysis.convergence import Point, Run
from webapp.classroom.records import STUDENTS, Room, Student
from webapp.classroom.rooms import head_count

NEWEST_SHOWN = 24
TOP_SHOWN = 5
MOVES_TO_BE_RANKED = 10

# Those who left stay in the rankings. A name that the teacher removed does not.
RANKED = "status != 'removed' AND folded_name != barred_name"
BY_SKILL = (
    f"{RANKED} AND all_moves >= {MOVES_TO_BE_RANKED}"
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
        return student.anonymous_label if self.room.names_hidden else student.label


def read_board(room: Room) -> Board:
    def first(how_many: int, clauses: str) -> list[Student]:
        sql = f"{STUDENTS} WHERE class_id = :id AND {clauses} LIMIT :most"
        return [Student(*row) for row in room.store.rows(sql, id=room.id, most=how_many)]

    return Board(
        room,
        students=head_count(room, only_here=True),
        newest=first(NEWEST_SHOWN, "status = 'here' ORDER BY number DESC"),
        by_moves=first(TOP_SHOWN, BY_SKILL),
        by_streak=first(TOP_SHOWN, f"{RANKED} AND best_streak ORDER BY best_streak DESC, number"),
        run=class_run(room),
    )


def class_run(room: Room) -> Run | None:
    """Return the class's running win rate, from its first hand."""
    hands = room.counts.hands
    if not hands:
        return None
    sql = "SELECT hands, wins FROM trend WHERE class_id = :id AND hands < :last ORDER BY hands"
    rows = room.store.rows(sql, id=room.id, last=hands)
    return Run("best", room.counts, [*(Point(*row) for row in rows), Point(hands, room.wins)])
