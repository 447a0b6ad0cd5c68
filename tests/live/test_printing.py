"""What a teacher prints."""

import re

import pytest


@pytest.mark.parametrize("paper", ["A4", "Letter"])
@pytest.mark.parametrize("page", ["/lesson", "/homework"])
def test_each_page_prints_on_one_sheet(new_tab, page, paper):
    tab = new_tab()
    tab.goto(page)

    assert len(re.findall(rb"/Type /Page\b", tab.pdf(format=paper))) == 1
