"""Imports point one way."""

import re

import pytest

from support import ROOT

WEB = "flask|werkzeug|webapp.web"


@pytest.mark.parametrize(
    ("files", "forbidden"),
    [
        ("game/*.py", f"{WEB}|webapp.analysis|webapp.classroom"),
        ("analysis/*.py", f"{WEB}|webapp.classroom"),
        ("classroom/*.py", WEB),
        ("web/*.py", "webapp.classroom|webapp.web.classroom"),
    ],
)
def test_a_layer_knows_nothing_of_those_above_it(files, forbidden):
    source = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "webapp").glob(files))
    imported = re.findall(r"^\s*(?:from|import) (\S+)", source, re.MULTILINE)

    assert imported
    assert [name for name in imported if re.match(forbidden, name)] == []
