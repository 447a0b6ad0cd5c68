"""A class's students, votes and hands as an Excel workbook."""

import io
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any

from xlsxwriter import Workbook
from xlsxwriter.worksheet import Worksheet

from webapp.classroom import deals, export, rooms, students
from webapp.classroom.export import Row
from webapp.classroom.records import Room
from webapp.classroom.store import Store
from webapp.game.classic import Move
from webapp.game.notation import write_cards

MAX_HANDS = 50_000

# Programs read these columns by name and by place, so a new one goes at the end.
STUDENT_COLUMNS = [
    "name", "student", "status", "hands", "wins", "draws", "losses", "best_streak",
    "best_moves", "moves", "accuracy", "score", "expected", "mistakes", "luck",
]  # fmt: skip
VOTE_COLUMNS = [
    "name", "student", "deal", "player_cards", "dealer_cards", "first_move", "better_move",
    "before_reveal", "outcome", "win_chance", "draw_chance", "loss_chance",
]  # fmt: skip
HAND_COLUMNS = [*export.COLUMNS, "since_shared"]


def student_rows(room: Room) -> Iterator[Row]:
    for student in students.roster(room):
        tally, split, accuracy = student.sitting().tally, student.split(), student.accuracy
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
        }


def vote_rows(room: Room) -> Iterator[Row]:
    sql = """
        SELECT student, first_move, NOT late AS before_reveal, outcome FROM votes
        WHERE class_id = :id AND deal = :deal ORDER BY student
    """
    for deal in deals.every(room):
        start = deal.start
        for vote in room.store.rows(sql, id=room.id, deal=deal.number):
            chances = start.odds.after(Move(vote["first_move"]))
            yield {
                **vote,
                "deal": deal.number,
                "player_cards": write_cards(start.player),
                "dealer_cards": write_cards(start.dealer),
                "better_move": start.odds.best.value if start.odds.margin else "either",
                "win_chance": round(chances.win, 6),
                "draw_chance": round(chances.draw, 6),
                "loss_chance": round(chances.loss, 6),
            }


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
    with live.snapshot() as store, Workbook(file, {"in_memory": True}) as book:
        room = rooms.require(store, code)
        names = export.names(room, with_names)
        book.set_properties({"created": datetime.fromtimestamp(store.sources.now(), UTC)})
        for title, columns, rows in [
            ("Students", STUDENT_COLUMNS, student_rows(room)),
            ("Votes", VOTE_COLUMNS, vote_rows(room)),
            ("Hands", HAND_COLUMNS, export.hand_rows(room)),
        ]:
            sheet = add_sheet(book, title, columns)
            if title == "Hands" and has_too_many_hands(room):
                note = f"This class has more than {MAX_HANDS:,} hands. Download the CSV for them."
                sheet.write(1, 0, note)
                continue
            for number, row in enumerate(rows, start=1):
                row["name"] = names[row["student"]]
                sheet.write_row(number, 0, [row[column] for column in columns])
    return file.getvalue()
