"""Taking turns at the database, and answering a request only once its writes are on the disk."""

from flask import Blueprint, Response, current_app, make_response

from webapp.classroom.database.log_sync import NotOnDisk
from webapp.web.classroom import current, problems
from webapp.web.classroom.request_lock import RequestLock


def register_on(bp: Blueprint) -> None:
    bp.before_request(take_a_turn)
    bp.after_request(answer_once_on_the_disk)
    bp.teardown_request(end_the_turn)


def lock() -> RequestLock:
    found: RequestLock = current_app.extensions["request_lock"]
    return found


def take_a_turn() -> None:
    lock().acquire()


def end_the_turn(_: BaseException | None = None) -> None:
    lock().release()


def answer_once_on_the_disk(response: Response) -> Response:
    """Hold back the answer to a request that wrote. The next student need not wait."""
    end_the_turn()
    try:
        current.store().wait_for_the_disk()
    except NotOnDisk as error:
        return make_response(problems.not_on_disk(error))
    return response
