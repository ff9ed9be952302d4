"""A rule that nobody documents or tests is one that nobody has audited."""

import ast
from functools import cache
from pathlib import Path
from pkgutil import resolve_name

import pytest

import pacproof.theories  # noqa: F401 (for the subjects' rules)
from pacproof.kernel.derivation import RULES

ROOT = Path(__file__).parents[2]


def calls(source):
    """The full name of each function that is imported from pacproof and called."""
    nodes = list(ast.walk(ast.parse(source)))
    imported = {
        alias.asname or alias.name: f"{node.module}.{alias.name}"
        for node in nodes
        if isinstance(node, ast.ImportFrom) and node.module.partition(".")[0] == "pacproof"
        for alias in node.names
    }
    for node in nodes:
        match node:
            case ast.Call(ast.Name(name)) if name in imported:
                yield imported[name]
            case ast.Call(ast.Attribute(ast.Name(name), attribute)) if name in imported:
                yield f"{imported[name]}.{attribute}"


@cache
def called_in_tests():
    files = (ROOT / "tests").rglob("test_*.py")
    return {name for file in files for name in calls(file.read_bytes())}


@pytest.mark.parametrize("name", RULES)
def test_a_rule_is_documented(name):
    assert f"`{name}`" in (ROOT / "docs" / "trust.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("name", RULES)
def test_a_rule_is_called_in_a_test(name):
    namesakes = [full for full in called_in_tests() if full.endswith(f".{name}")]
    assert RULES[name] in map(resolve_name, namesakes)


def test_neither_a_mention_nor_a_method_of_the_same_name_is_a_call():
    source = "from pacproof.theories.sums.rules import reindex, split\n'a b'.split(), reindex"
    assert not list(calls(source))
