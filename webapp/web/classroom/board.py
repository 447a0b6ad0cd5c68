"""The projector's page. Anyone with the code may watch it, as anyone in the room can."""

from flask import Blueprint, render_template

from webapp.classroom import votes
from webapp.classroom.board import MOVES_TO_BE_RANKED, read_board
from webapp.web.classroom.controls import controls
from webapp.web.classroom.current import room
from webapp.web.classroom.links import links
from webapp.web.classroom.permissions import is_teacher
from webapp.web.plot import Plot

bp = Blueprint("board", __name__, url_prefix="/<code>/board")


@bp.get("")
def page() -> str:
    board = read_board(room())
    question = votes.present_question(room())
    return render_template(
        "class/board.html",
        room=room(),
        board=board,
        plot=board.run and Plot([board.run]),
        question=question,
        unanswered=len(votes.unanswered(room())) if room().awaits_reveal else 0,
        controls=controls(room(), question),
        recap=votes.recap(room()) if room().ended else None,
        moves_to_be_ranked=MOVES_TO_BE_RANKED,
        links=links(room()),
        is_teacher=is_teacher(),
    )
