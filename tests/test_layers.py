"""Imports point one way."""

import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions
from importlib.util import resolve_name

import pytest

from support import ROOT

WEB = r"flask|werkzeug|webapp\.(web|cli|create_app|testing)"
CLASS_IN_A_TEMPLATE = r"\b(?:class[./]\w[\w./]*|(?:g|room|student|session)\.\w+|membership)"


def imported(source, package):
    """Name all that is imported in full: `from webapp import web` gives "webapp.web"."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{alias.name}" for alias in node.names)


@pytest.mark.parametrize(
    "source", ["from webapp import game, web", "from .. import web", "def f():\n import os, flask"]
)
def test_every_form_of_import_is_seen(source):
    assert any(re.match(WEB, name) for name in imported(source, "webapp.game"))


@pytest.mark.parametrize(
    ("layer", "forbidden"),
    [
        ("game", rf"{WEB}|webapp\.(analysis|check|classroom|words)"),
        ("check", rf"{WEB}|webapp\.(analysis|classroom|words)"),
        ("analysis", rf"{WEB}|webapp\.(check|classroom|words)"),
        ("words", rf"{WEB}|webapp\.(check|classroom)"),
        ("classroom", rf"{WEB}|webapp\.(check|words)"),
        ("classroom/database", rf"{WEB}|webapp\.(check|words|classroom\.(?!database|aliases))"),
        ("check/child", rf"{WEB}|webapp\.(analysis|classroom|words)"),
        ("web", r"webapp\.(web\.)?classroom"),
    ],
)
def test_a_layer_knows_nothing_of_those_above_it(layer, forbidden):
    files = set((ROOT / "webapp" / layer).glob("*.py")) - {ROOT / "webapp/web/__init__.py"}
    names = [name for path in files for name in imported(path.read_bytes(), f"webapp.{layer}")]

    assert names
    assert [name for name in names if re.match(forbidden, name)] == []


def test_the_site_never_runs_a_students_program():
    files = (ROOT / "webapp" / "web").rglob("*.py")
    names = [name for path in files for name in imported(path.read_bytes(), "webapp.web")]

    assert [name for name in names if name.startswith("webapp.check")] == []


def test_solo_templates_know_of_classes_only_a_link_and_one_block():
    knowing = [
        (path.name, found)
        for path in (ROOT / "templates").glob("*.html")
        for found in re.findall(CLASS_IN_A_TEMPLATE, path.read_text(encoding="utf-8"))
    ]

    assert knowing == [("base.html", "class.lobby.page"), ("base.html", "class/_way_back.html")]


def test_every_package_that_the_source_imports_is_declared():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    needs = project["dependencies"] + project["optional-dependencies"]["testing"]
    declared = {re.match(r"[\w-]+", need)[0] for need in needs}
    modules = {
        name.partition(".")[0]
        for path in (ROOT / "webapp").rglob("*.py")
        for name in imported(path.read_bytes(), "webapp")
    }
    providers = packages_distributions()
    used = {providers[name][0].lower() for name in modules - sys.stdlib_module_names - {"webapp"}}

    assert used == declared - {"jinja2"}  # The templates are written for it.


def test_no_template_has_an_overlong_line():
    overlong = [
        f"{path.name}:{number}"
        for path in (ROOT / "templates").rglob("*.html")
        for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1)
        if len(line) > 160
    ]

    assert overlong == []
