"""The README's sample runs, from the links beside them."""

import re

from samples import ROUNDS, TIFFANY
from support import ROOT


def test_each_link_gives_the_run_that_is_printed_under_it(browser):
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    (classic, rounds), printed = zip(
        *re.findall(r"Open <(\S+)>.*\n\n```text\n([^`]*)```", readme), strict=True
    )
    pages = [
        browser.open(classic).submit("#name-form", name="Tiffany").hit().hit(),
        browser.open(rounds).submit("#rounds-form", n=2).submit("#declare-form"),
    ]

    assert printed == (TIFFANY, ROUNDS[5])
    assert [page.transcript for page in pages] == [run.splitlines() for run in printed]
