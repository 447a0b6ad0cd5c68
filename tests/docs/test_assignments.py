"""The commands in docs/assignments.md, and the report that it shows."""

import io
import re
import shlex

import pytest
from check.programs import CLASSIC, changed

from samples import TIFFANY
from support import ROOT
from webapp import cli

PAGE = (ROOT / "docs" / "assignments.md").read_text(encoding="utf-8")


def test_the_report_is_a_real_one(tmp_path, monkeypatch, capsys):
    (tmp_path / "game.py").write_text(changed(CLASSIC, 'name, "busts!"', 'name, " busts!"'))
    monkeypatch.chdir(tmp_path)
    with pytest.raises(SystemExit, match="1"):
        cli.main(["check", "classic", "game.py"])

    assert f"```text\n{capsys.readouterr().out}```" in PAGE


def test_the_chosen_deal_is_the_last_sample(monkeypatch, capsys):
    answers, command = re.search(r"printf '%s\\n' (.*) \| blackjack (.*)", PAGE).groups()
    monkeypatch.setattr("sys.stdin", io.StringIO(answers.replace(" ", "\n")))
    cli.main(shlex.split(command))

    assert TIFFANY in capsys.readouterr().out
