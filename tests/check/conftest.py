from typing import NamedTuple

import pytest

from webapp import cli


class Result(NamedTuple):
    status: int
    text: str

    @property
    def lines(self):
        return self.text.splitlines()


@pytest.fixture
def check(tmp_path, capsys):
    """Save a program in `tmp_path`, and run `blackjack check` on it."""

    def run(game, source, *options, name="game.py", encoding="utf-8", newline=None):
        if source is not None:
            (tmp_path / name).write_text(source, encoding=encoding, newline=newline)
        status = 0
        try:
            cli.main(["check", game, str(tmp_path / name), *options])
        except SystemExit as leaving:
            status = leaving.code
        printed = capsys.readouterr()
        result = Result(status, printed.err if status == 2 else printed.out)
        assert len(result.lines) <= 24, "a report fits on one screen"
        return result

    return run
