"""What users' programs rely on. A line of public_api.txt may be added, and never taken out."""

import inspect
import re
from importlib import import_module
from pathlib import Path

import click
import pytest

import pacproof
from pacproof.cli import pacproof as commands

DOCS = Path(__file__).parents[1] / "docs"
PAGE = (DOCS / "api.md").read_text(encoding="utf-8")
MODULES = re.findall(r"`(pacproof[.a-z]*)`", PAGE[PAGE.index("| Module") : PAGE.index("\n## ")])
RESULTS = ("Shattering", "TripletVC")
MANUAL = "".join(page.read_text(encoding="utf-8") for page in DOCS.glob("*.md"))


def parameters(name, function):
    """One line each, so that adding an optional one takes out no line."""
    yield name
    listed = [p for p in inspect.signature(function).parameters.values() if p.name != "self"]
    for position, parameter in enumerate(listed):
        by_position = parameter.kind not in (parameter.KEYWORD_ONLY, parameter.VAR_KEYWORD)
        optional = parameter.default is not parameter.empty
        yield f"{name}({parameter.name}{'?' * optional}{f' at {position}' * by_position})"


def surface():
    for module in map(import_module, MODULES):
        for name in module.__all__:
            value, path = getattr(module, name), f"{module.__name__}.{name}"
            received = name.endswith("Error") or name in RESULTS
            if received or not (inspect.isclass(value) or inspect.isfunction(value)):
                yield path
                continue
            yield from parameters(path, value)
            for member, function in inspect.getmembers(value, inspect.isfunction):
                if member[0] != "_" and re.search(rf"[.`]{member}\b", MANUAL):
                    yield from parameters(f"{path}.{member}", function)
    for name, command in commands.commands.items():
        yield f"pacproof {name}"
        options = (p for p in command.params if isinstance(p, click.Option))
        yield from (f"pacproof {name} {flag}" for option in options for flag in option.opts)


def test_the_public_names_arguments_and_flags_are_the_recorded_ones():
    recorded = Path(__file__).with_name("public_api.txt").read_text().splitlines()
    assert set(surface()) == set(recorded)


@pytest.mark.parametrize("module", MODULES)
def test_each_public_name_is_in_the_manual(module):
    names = import_module(module).__all__
    assert [name for name in names if not re.search(rf"\b{name}\b", MANUAL)] == []


def test_results_have_the_attributes_that_the_manual_lists():
    t = pacproof.Theorem("Mine")
    t.unspecified("c")
    t.cite("c > 0", source="Folklore")
    theorem = t.check()
    bracket = pacproof.tighten("x <= C", "x <= 1", minimize="C")
    results = (theorem.steps[0], theorem, bracket, theorem.rests_on[0])
    rows = re.findall(r"(?m)^\| (?:Of|An entry) [^|]*\|([^|]*)", PAGE)
    for result, row in zip(results, rows, strict=True):
        assert [name for name in re.findall(r"`(\w+)`", row) if not hasattr(result, name)] == []
