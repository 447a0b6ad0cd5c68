"""The projector's page."""

import pytest

from lesson import Lesson, play_hands
from oracles import plain_range
from webapp.analysis import odds
from webapp.game.classic import Move
from webapp.testing import Browser


def test_the_board_and_the_recap_agree_with_the_workbook(rehearsal):
    boards = []
    for cards in ("10 6 10 2", "10 3 K 6"):
        boards.append(rehearsal.deal(cards).submit("#reveal-form").follow("#board-link"))
    rehearsal.controls().submit("#end-form")
    votes = rehearsal.sheets()["Votes"]

    for deal, board in enumerate(boards, start=1):
        for side in board.soup.select("#split [data-vote]"):
            rows = [v for v in votes if (v["deal"], v["first_move"]) == (deal, side["data-vote"])]
            exactly = odds(board.player.hand[15:], board.dealer.hand[15:]).after(
                Move(side["data-vote"])
            )
            assert side["data-expected-wins"] == f"{len(rows) * exactly.win:.6f}"
            assert (int(side["data-low"]), int(side["data-high"])) == plain_range(
                (len(rows), exactly.win)
            )
            for row in rows:
                chances = [row[f"{outcome}_chance"] for outcome in ("win", "draw", "loss")]
                assert chances == pytest.approx(exactly, abs=1e-6)
    wins = sum(vote["outcome"] == "win" for vote in votes)
    expected = round(sum(vote["win_chance"] for vote in votes))
    told = rehearsal.board().text("#pooled .told")
    assert told.startswith(f"{wins} of {len(votes)} won")
    assert f"We expected about {expected}," in told


def test_typed_draws_are_no_experiment_and_unanswered_deals_are_left_out(lesson):
    lesson.deal()
    lesson.join("Sam").stand()
    board = lesson.board().submit("#reveal-form")
    lesson.deal("10 3 K 6").submit("#end-form")

    assert not board.soup.select("[data-expected-wins], [data-low], [data-high]")
    assert "fixed the next card, so there is no usual range" in board.text("#split")
    assert [deal["data-deal"] for deal in lesson.board().soup.select("[data-deal]")] == ["1"]


def test_the_rules_stay_on_the_board_for_the_first_hands_beside_any_ranking(lesson):
    page = lesson.join("Teacher").stand()
    assert [each["id"] for each in lesson.board().soup.select("#board [id]")] == ["game-rules"]

    page = play_hands(page, 28)[0]
    assert lesson.board().soup.select("#game-rules ~ * #top-moves li")
    play_hands(page, 1)
    assert lesson.board().soup.select_one("#game-rules, .plot").name == "figure"


def test_the_board_shows_the_rules_and_then_every_hand_inside_its_plot():
    rehearsal = Lesson(Browser(seed=1).app, rehearsal=True)
    assert rehearsal.board().soup.select("#game-rules")
    for _ in range(2):
        board = rehearsal.simulate().follow("#board-link")
        drawn = " ".join(shape["points"] for shape in board.soup.select(".plot [points]"))

        assert all(0 <= float(place) <= 100 for place in drawn.replace(",", " ").split())
        assert [tick.text for tick in board.soup.select(".plot .across")][:2] == ["1", "10"]


def test_the_recap_pools_only_deals_with_random_draws(lesson):
    page = lesson.join("Sam")
    for cards in ("10 3 K 6", "10 3 K 6 Q"):
        lesson.deal(cards)
        page.follow("#refresh").stand()
    recap = lesson.controls().submit("#end-form").follow("#board-link")

    assert " of 1 won" in recap.text("#pooled .told")


def test_the_recap_has_room_for_the_last_16_deals(lesson):
    student = lesson.join("Sam")
    for _ in range(17):
        lesson.deal()
        student.follow("#refresh").stand()
        lesson.controls().submit("#reveal-form").submit("#close-form")
    lesson.controls().submit("#end-form")

    assert "These are the last 16 of 17 hands" in lesson.board().text("main")
