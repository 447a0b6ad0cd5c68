"""A class's students, votes and hands as an Excel workbook."""

import io
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from operator import itemgetter
from typing import Any

from xlsxwriter import Workbook
from xlsxwriter.worksheet import Worksheet

from webapp.classroom import deals, export, rooms, students
from webapp.classroom.export import Row
from webapp.classroom.models import Room, Student
from webapp.classroom.store import Store
from webapp.game.classic import Move
from webapp.game.notation import write_cards

MAX_HANDS = 50_000
OPTIONS = {"in_memory": True, "default_date_format": "yyyy-mm-dd hh:mm:ss", "remove_timezone": True}

# Programs read these columns by name and by place, so a new one goes at the end.
STUDENT_COLUMNS = [
    "name", "student", "status", "hands", "wins", "draws", "losses", "best_streak",
    "best_moves", "moves", "accuracy", "score", "expected", "mistakes", "luck", "shared_hands",
]  # fmt: skip
VOTE_COLUMNS = [
    "name", "student", "deal", "player_cards", "dealer_cards", "first_move", "better_move",
    "before_reveal", "outcome", "win_chance", "draw_chance", "loss_chance", "cost", "random_draws",
]  # fmt: skip
HAND_COLUMNS = [*export.COLUMNS, "since_shared"]


def student_rows(room: Room) -> Iterator[Row]:
    sql = "SELECT student, count(*) AS answers FROM votes WHERE class_id = :id GROUP BY student"
    answered = {row["student"]: row["answers"] for row in room.store.rows(sql, id=room.id)}
    for student in students.roster(room):
        tally = student.sitting().tally
        split = student.split()
        accuracy = student.accuracy
        yield {
            "student": student.number,
            "status": student.status,
            "hands": tally.hands,
            "wins": tally.wins,
            "draws": tally.draws,
            "losses": tally.losses,
            "best_streak": tally.best_streak,
            "best_moves": accuracy.best_moves,
            "moves": accuracy.moves,
            "accuracy": round(accuracy.rate, 6) if accuracy.moves else None,
            "score": split.score,
            "expected": round(split.expected, 6),
            "mistakes": round(split.mistakes, 6),
            "luck": round(split.luck, 6),
            "shared_hands": answered.get(student.number, 0),
        }


def vote_rows(room: Room) -> Iterator[Row]:
    sql = """
        SELECT student, first_move, NOT late AS before_reveal, outcome FROM votes
        WHERE class_id = :id AND deal = :deal ORDER BY student
    """
    for deal in deals.every(room):
        start = deal.start
        for vote in room.store.rows(sql, id=room.id, deal=deal.number):
            move = Move(vote["first_move"])
            chances = start.odds.after(move)
            yield {
                **vote,
                "deal": deal.number,
                "player_cards": write_cards(start.player),
                "dealer_cards": write_cards(start.dealer),
                "better_move": start.odds.best.value if start.odds.margin else "either",
                "win_chance": round(chances.win, 6),
                "draw_chance": round(chances.draw, 6),
                "loss_chance": round(chances.loss, 6),
                "cost": round(start.odds.cost_of(move), 6),
                "random_draws": int(deal.has_random_draws),
            }


def hand_rows(room: Room) -> Iterator[Row]:
    for row in export.hand_rows(room):
        yield row | {"finished_utc": datetime.fromtimestamp(row["finished_at"], UTC)}


def named(rows: Iterable[Row], roster: dict[int, Student]) -> Iterator[Row]:
    return (row | {"name": roster[row["student"]].label} for row in rows)


def nameless(rows: Iterable[Row], roster: dict[int, Student]) -> list[Row]:
    """Put aliases for names and numbers, and hide the order of joining, which the board showed.

    The time of a first hand would give that order too, so times are cut to the hour.
    """
    hidden = []
    for row in rows:
        student = roster[row["student"]]
        changed = {"name": student.anonymous_label, "student": student.alias}
        if "finished_utc" in row:
            changed["finished_utc"] = row["finished_utc"].replace(minute=0, second=0)
        hidden.append(row | changed)
    return sorted(hidden, key=itemgetter("student"))


def has_too_many_hands(room: Room) -> bool:
    sql = "SELECT 1 FROM hands WHERE class_id = :id LIMIT 1 OFFSET :most"
    return bool(room.store.rows(sql, id=room.id, most=MAX_HANDS))


def write_text(sheet: Worksheet, row: int, column: int, text: str, *_: object) -> Any:
    """Write text as text. XlsxWriter would take some for formulas, links or its own markup."""
    if text.startswith("<r>"):
        return sheet.write_rich_string(row, column, text[0], text[1], text[2:])
    return sheet.write_string(row, column, text)


def add_sheet(book: Workbook, title: str, columns: list[str]) -> Worksheet:
    sheet = book.add_worksheet(title)
    sheet.write_row(0, 0, columns, book.add_format({"bold": True}))
    sheet.freeze_panes(1, 1)
    for place, column in enumerate(columns):
        sheet.set_column(place, place, 20 if column.endswith(("name", "cards", "utc")) else 13)
    sheet.add_write_handler(str, write_text)
    return sheet


def export_workbook(live: Store, code: str, with_names: bool) -> bytes:
    """Make the workbook of one moment's records. It is built in memory, so no file is left."""
    file = io.BytesIO()
    with live.snapshot() as store, Workbook(file, OPTIONS) as book:
        room = rooms.require(store, code)
        roster = {student.number: student for student in students.roster(room)}
        identify = named if with_names else nameless
        book.set_properties({"created": datetime.fromtimestamp(store.sources.now(), UTC)})
        for title, columns, rows in [
            ("Students", STUDENT_COLUMNS, student_rows(room)),
            ("Votes", VOTE_COLUMNS, vote_rows(room)),
            ("Hands", HAND_COLUMNS, hand_rows(room)),
        ]:
            sheet = add_sheet(book, title, columns)
            if title == "Hands" and has_too_many_hands(room):
                note = f"This class has more than {MAX_HANDS:,} hands. Download the CSV for them."
                sheet.write(1, 0, note)
                continue
            for number, row in enumerate(identify(rows, roster), start=1):
                sheet.write_row(number, 0, [row[column] for column in columns])
    return file.getvalue()
