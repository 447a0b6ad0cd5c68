"""The projector's page. Anyone with the code may watch it, as anyone in the room can."""

from flask import Blueprint, render_template

from webapp.classroom import deals
from webapp.classroom.board import read_board
from webapp.web.classroom.links import links
from webapp.web.classroom.visitor import is_teacher, room, store
from webapp.web.plot import Plot

bp = Blueprint("board", __name__, url_prefix="/<code>/board")


@bp.get("")
def page() -> str:
    board = read_board(store(), room())
    return render_template(
        "class/board.html",
        room=room(),
        board=board,
        plot=board.run and Plot([board.run]),
        question=deals.question(store(), room()),
        links=links(),
        is_teacher=is_teacher(),
    )
