"""A class's students, votes and hands as an Excel workbook."""

import io
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime
from itertools import chain
from typing import Any

from xlsxwriter import Workbook
from xlsxwriter.worksheet import Worksheet

from webapp.analysis.coach import advice
from webapp.classroom import deals, export, students
from webapp.classroom.records import Room, label
from webapp.classroom.store import Store
from webapp.game.notation import write_cards

MAX_HANDS = 50_000

STUDENT_COLUMNS = [
    *("name", "student", "status", "hands", "wins", "draws", "losses", "best_streak"),
    *("best_moves", "moves", "accuracy", "score", "expected", "mistakes", "luck"),
]
VOTE_COLUMNS = [
    *("name", "student", "deal", "player_cards", "dealer_cards"),
    *("first_move", "better_move", "before_reveal", "outcome"),
]
HAND_COLUMNS = [*export.COLUMNS, "since_shared"]

Rows = Iterable[Sequence[object]]


def student_rows(store: Store, room: Room) -> Iterator[list[object]]:
    for student in students.roster(store, room):
        tally, split, accuracy = student.sitting().tally, student.split(), student.accuracy
        yield [
            *(student.label, student.number, student.status),
            *(tally.hands, tally.wins, tally.draws, tally.losses, tally.best_streak),
            *(*accuracy, round(accuracy.rate, 6) if accuracy.moves else None),
            *(round(part, 6) for part in (split.score, split.expected, split.mistakes, split.luck)),
        ]


def vote_rows(store: Store, room: Room) -> Iterator[list[object]]:
    for deal in deals.every(store, room):
        hand, odds = deal.hand, advice(deal.hand)
        cards = [write_cards(side.get_hand()) for side in (hand.player, hand.dealer)]
        better = odds.best.value if odds.margin else "either"
        for name, twin, number, move, in_time, outcome in store.rows(
            "SELECT name, twin, student, first_move, NOT late, outcome FROM votes"
            " JOIN students ON students.class_id = votes.class_id AND number = student"
            " WHERE votes.class_id = ? AND deal = ? ORDER BY student",
            *(room.id, deal.number),
        ):
            yield [label(name, twin), number, deal.number, *cards, move, better, in_time, outcome]


def hand_rows(store: Store, room: Room) -> Rows:
    sql = "SELECT 1 FROM hands WHERE class_id = ? LIMIT 1 OFFSET ?"
    if store.rows(sql, room.id, MAX_HANDS):
        return [[f"This class has more than {MAX_HANDS:,} hands. Download the CSV file for them."]]
    return chain.from_iterable(export.hand_batches(store, room))


def write_text(sheet: Worksheet, row: int, column: int, text: str, *_: object) -> Any:
    """Left to itself, XlsxWriter takes some texts for formulas, links or its own markup."""
    if text.startswith("<r>"):
        return sheet.write_rich_string(row, column, text[0], text[1], text[2:])
    return sheet.write_string(row, column, text)


def export_workbook(store: Store, room: Room) -> bytes:
    file = io.BytesIO()
    with Workbook(file, {"constant_memory": True}) as book:
        book.set_properties({"created": datetime.fromtimestamp(store.sources.now(), UTC)})
        for title, columns, rows in [
            ("Students", STUDENT_COLUMNS, student_rows(store, room)),
            ("Votes", VOTE_COLUMNS, vote_rows(store, room)),
            ("Hands", HAND_COLUMNS, hand_rows(store, room)),
        ]:
            sheet = book.add_worksheet(title)
            sheet.write_row(0, 0, columns, book.add_format({"bold": True}))
            sheet.freeze_panes(1, 1)
            for place, column in enumerate(columns):
                is_long = column.endswith(("name", "cards", "utc"))
                sheet.set_column(place, place, 20 if is_long else 13)
            sheet.add_write_handler(str, write_text)
            for number, row in enumerate(rows, start=1):
                sheet.write_row(number, 0, row)
    return file.getvalue()
