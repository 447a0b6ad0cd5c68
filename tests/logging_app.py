"""The site under the real server, logging a line at start-up and one for each visit to /log."""

import logging
import multiprocessing
import os
import sys

from webapp import create_app
from webapp.cli import server

log = logging.getLogger("webapp.classroom")


def make_app():
    app = create_app()
    app.logger.setLevel(logging.INFO)
    log.info("Started.")

    @app.get("/log")
    def visit():
        log.info("Visited.")
        return "ok"

    return app


if __name__ == "__main__":
    multiprocessing.set_start_method(sys.argv[1])
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Only stderr is left.
    make_app()  # The main process may log before Granian sets up its own logging.
    server.run(make_app, "127.0.0.1", int(sys.argv[2]), 1)
