"""The strategy chart and the lab's plot can be read on a phone and on a projector."""

import pytest

COLLIDING_LABELS = """() => {
    const labels = [...document.querySelectorAll(".plot text")].filter(text => text.textContent);
    const touch = (a, b) =>
        a.left < b.right && b.left < a.right && a.top + 2 < b.bottom && b.top + 2 < a.bottom;
    return labels.flatMap((label, place) => labels.slice(0, place)
        .filter(other => touch(label.getBoundingClientRect(), other.getBoundingClientRect()))
        .map(other => [other.textContent, label.textContent]));
}"""

SMALLEST_TYPE = """cells => Math.min(...cells.map(c => parseFloat(getComputedStyle(c).fontSize)))"""
CRAMPED = """cells => cells.filter(c => c.scrollWidth > c.clientWidth).map(c => c.textContent)"""


@pytest.mark.parametrize("width", [320, 390])
def test_axis_labels_never_collide(new_tab, width):
    tab = new_tab(width, 640)
    for hands in (1, 11, 99, 101, 260, 2_600, 10_999, 30_000, 45_000, 55_000, 99_999, 100_000):
        tab.goto(f"/lab?hands={hands}&seed=1&strategy=stand")

        assert tab.evaluate(COLLIDING_LABELS) == []
        assert tab.locator(".plot .across").last.text_content() == f"{max(hands, 10):,}"


@pytest.mark.parametrize(("width", "least_type"), [(320, 13), (390, 15), (1280, 17)])
def test_the_chart_is_legible(new_tab, width, least_type):
    tab = new_tab(width, 720)
    tab.goto("/odds?player=10,6&dealer=6,4")

    assert tab.locator(".chart td").evaluate_all(SMALLEST_TYPE) >= least_type
    assert tab.locator("#chart, #reasons").locator("th, td").evaluate_all(CRAMPED) == []
    assert tab.locator(".charts").bounding_box()["width"] > 0.85 * width
