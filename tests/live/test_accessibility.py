"""Every page state is valid HTML, passes axe-core, and fits a 320 px screen."""

import subprocess

import pytest

from support import each_state, node_file, program

AXE = """async () => {
    const tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"];
    const { violations } = await axe.run({ runOnly: tags });
    return violations.flatMap(rule => rule.nodes.map(node => `${rule.id}: ${node.html}`));
}"""

OVERFLOWING = """() => [...document.querySelectorAll("body *")]
    .filter(element => !element.matches("svg *, .unseen, .card *, #review *"))
    .filter(element => {
        const box = element.getBoundingClientRect();
        const felt = element.parentElement.closest(".felt")?.getBoundingClientRect();
        return box.width && (box.left < 0 || box.right > innerWidth || box.bottom > felt?.bottom);
    })
    .map(element => element.outerHTML.slice(0, 80))
    .concat(document.documentElement.scrollWidth > innerWidth ? ["the page scrolls sideways"] : [])
"""

INVISIBLE = """() => [...document.querySelectorAll("body *:not(svg *)")]
    .filter(each => getComputedStyle(each).color === getComputedStyle(each).backgroundColor)
    .map(element => element.outerHTML.slice(0, 80))
"""

# Of the folds that share a name, only one could be open.
UNFOLD_ALL = """() => document.querySelectorAll("details")
    .forEach(each => { each.removeAttribute("name"); each.open = true })
"""


def findings(tab, states, *scripts):
    found = {}
    for name in each_state(tab, states):
        tab.evaluate(UNFOLD_ALL)
        found[name] = [tab.evaluate(script) for script in scripts][-1]
    return {name: problems for name, problems in found.items() if problems}


@pytest.mark.parametrize("size", [(360, 640), (1280, 720)], ids=["phone", "projector"])
def test_axe_finds_nothing(new_tab, states, size):
    axe = node_file("axe-core/axe.min.js").read_text(encoding="utf-8")

    assert findings(new_tab(*size, reduced_motion="reduce"), states, axe, AXE) == {}


@pytest.mark.parametrize("size", [(320, 568), (640, 360)], ids=["upright", "sideways"])
def test_nothing_overflows_a_small_phone(new_tab, states, size):
    assert findings(new_tab(*size, reduced_motion="reduce"), states, OVERFLOWING) == {}


def test_in_forced_colours_nothing_is_filled_with_its_texts_colour(new_tab, states):
    assert findings(new_tab(forced_colors="active"), states, INVISIBLE) == {}


def test_the_html_is_valid(states, tmp_path):
    checker = [program("java"), "-jar", node_file("vnu-jar/build/dist/vnu.jar"), "--errors-only"]
    for name, page in states.items():
        (tmp_path / f"{name}.html").write_text(page.html, encoding="utf-8")
    run = subprocess.run([*checker, *tmp_path.iterdir()], capture_output=True, text=True)

    assert run.returncode == 0, run.stderr
