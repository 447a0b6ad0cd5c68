"""The lesson's plan and its homework, for screen and paper."""

from flask import Blueprint, render_template

from webapp.analysis import exact
from webapp.web.classroom import password

bp = Blueprint("lesson", __name__)


@bp.get("/lesson")
def page() -> str:
    return render_template("class/lesson.html", best=exact("best"), password=password)


@bp.get("/homework")
def homework() -> str:
    return render_template("class/homework.html")
