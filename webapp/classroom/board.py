"""What the projector shows. It reads totals and students, never the hands."""

from typing import NamedTuple

from webapp.analysis.convergence import Point, Run
from webapp.classroom.models import STUDENTS, Room, Student
from webapp.classroom.rooms import head_count

NEWEST_SHOWN = 24
TOP_SHOWN = 5
MOVES_TO_BE_RANKED = 10
HANDS_TO_BE_PLOTTED = 30  # Until then the board shows the rules.

# Those who left stay in the rankings. A name that the teacher removed does not.
RANKED = "status != 'removed' AND folded_name != barred_name"


class Ranking(NamedTuple):
    top: list[Student]
    more: int  # How many others are level with the last of those.


class Board(NamedTuple):
    room: Room
    students: int
    newest: list[Student]
    by_moves: Ranking
    by_streak: Ranking
    run: Run | None

    def name(self, student: Student) -> str:
        return student.anonymous_label if self.room.names_hidden else student.label


def read_board(room: Room) -> Board:
    enough_moves = f"all_moves >= {MOVES_TO_BE_RANKED}"
    return Board(
        room,
        students=head_count(room, only_here=True),
        newest=first(room, NEWEST_SHOWN, "status = 'here' ORDER BY number DESC"),
        by_moves=ranking(room, "1.0 * best_moves / all_moves", enough_moves),
        by_streak=ranking(room, "best_streak", "best_streak"),
        run=class_run(room),
    )


def first(room: Room, how_many: int, clauses: str) -> list[Student]:
    sql = f"{STUDENTS} WHERE class_id = :id AND {clauses} LIMIT :most"
    return [Student(*row) for row in room.store.rows(sql, id=room.id, most=how_many)]


def ranking(room: Room, measure: str, condition: str) -> Ranking:
    """Rank the students who meet a condition. Both arguments are SQL."""
    ranked = f"{RANKED} AND {condition}"
    if_level = "alias" if room.names_hidden else "number"
    top = first(room, TOP_SHOWN, f"{ranked} ORDER BY {measure} DESC, all_moves DESC, {if_level}")
    among = f"FROM students WHERE class_id = :id AND {ranked}"
    last_shown = f"SELECT {measure} {among} ORDER BY 1 DESC LIMIT 1 OFFSET {TOP_SHOWN - 1}"
    sql = f"SELECT count(*) {among} AND {measure} >= ({last_shown})"
    return Ranking(top, max(room.store.rows(sql, id=room.id)[0][0] - TOP_SHOWN, 0))


def class_run(room: Room) -> Run | None:
    """Return the class's running win rate, from its first hand, once it is really playing."""
    hands = room.counts.hands
    if hands < HANDS_TO_BE_PLOTTED:
        return None
    sql = "SELECT hands, wins FROM trend WHERE class_id = :id AND hands < :last ORDER BY hands"
    rows = room.store.rows(sql, id=room.id, last=hands)
    return Run("best", room.counts, [*(Point(*row) for row in rows), Point(hands, room.wins)])
