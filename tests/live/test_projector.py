"""On a projector a practice game's table and text are side by side, with no scrolling."""

import pytest

from samples import ROUNDS, TIFFANY, TIFFANY_CARDS
from states import ELEVEN_CARDS, LONGEST_NAME
from support import press, start, tap

# The smallest, with and without scripts, then the squarest and the largest.
SCREENS = [((1280, 720), True), ((1280, 720), False), ((1280, 1024), True), ((1920, 1080), True)]

LAYOUT = """() => {
    const [felt, screen, text] = [".felt", ".terminal", "#transcript"].map(
        (part) => document.querySelector(part));
    const newest = document.querySelector("#present-prompt") ?? text;
    const box = (part) => part.getBoundingClientRect();
    const { fontSize, lineHeight } = getComputedStyle(text);
    const page = document.documentElement;
    return {
        fits: page.scrollHeight <= innerHeight && page.scrollWidth <= innerWidth && !scrollY,
        sideBySide: box(felt).right <= box(screen).left,
        isLarge: parseFloat(fontSize) >= innerHeight / 36,
        newestInView: box(newest).bottom <= box(screen).bottom
            && box(text).bottom - parseFloat(lineHeight) >= box(screen).top,
        linesShown: Math.round(box(text).height / parseFloat(lineHeight)),
    };
}"""


@pytest.fixture(params=SCREENS, ids=str)
def projector(request, new_tab):
    size, scripts = request.param
    return new_tab(*size, java_script_enabled=scripts, reduced_motion="reduce")


def lines_shown(tab):
    """Check the layout, and count the lines that the text takes up."""
    layout = tab.evaluate(LAYOUT)
    lines = layout.pop("linesShown")
    assert [name for name, holds in layout.items() if not holds] == []
    return lines


def test_a_long_hand_ends_with_its_prompt_and_its_error(projector):
    start(projector, ELEVEN_CARDS, LONGEST_NAME)
    for label in ["Hit"] * 9 + ["Stand"]:
        lines_shown(projector)
        tap(projector, label)
    transcript = projector.text_content("#transcript")
    projector.click("#choice-field")
    projector.keyboard.type("y")
    press(projector, "Enter")

    assert lines_shown(projector) > 30
    assert projector.text_content("#transcript") == transcript
    last_lines = projector.locator("#typed-form :is(.echo, .error, #present-prompt)")
    assert last_lines.all_inner_texts() == [
        "Would you like to play again (yes/no): y",
        "ERROR: Only enter 'yes' or 'no'",
        "Would you like to play again (yes/no): ",
    ]


def test_a_whole_deck_of_rounds(projector):
    projector.goto("/rounds?seed=1081")
    for rounds in ("1", "4", "20", "8"):
        projector.click("[name=n]")
        projector.keyboard.type(rounds)
        tap(projector, "Play")
        lines_shown(projector)
    tap(projector, "Declare the winner")

    assert lines_shown(projector) > 40


@pytest.mark.parametrize("size", [(1280, 720), (1920, 1080)])
def test_no_line_of_the_sample_runs_wraps(new_tab, size):
    tab = start(new_tab(*size), TIFFANY_CARDS, "Tiffany")
    tap(tab, "Hit")
    tap(tab, "Hit")
    assert lines_shown(tab) == len(TIFFANY.splitlines())

    for seed, run in ROUNDS.items():
        tab.goto(f"/rounds?seed={seed}")
        tab.click("[name=n]")
        tab.keyboard.type("2")
        tap(tab, "Play")
        tap(tab, "Declare the winner")
        assert lines_shown(tab) == len(run.splitlines())


def test_at_1024_by_768_a_two_card_line_does_not_wrap(new_tab):
    tab = start(new_tab(1024, 768), "QD 10D KD JD")

    assert tab.evaluate(LAYOUT)["linesShown"] == 4


def test_the_rules_come_first_and_then_stay_one_press_away(new_tab):
    tab = new_tab()
    for url in ("/?seed=5", "/rounds?seed=5"):
        tab.goto(url)
        assert tab.locator("#game-rules ul").bounding_box()["y"] < 300
        if url == "/?seed=5":
            tab.fill("[name=name]", "Bob")
        tap(tab, "Play")
        tab.click("#game-rules summary")

        assert tab.is_visible("#game-rules li:last-child")
        lines_shown(tab)
