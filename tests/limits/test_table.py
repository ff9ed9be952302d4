"""The table of limits says what the code does."""

import re
from importlib import import_module
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs" / "limits.md").read_text(encoding="utf-8")
STATED = {name: value for value, name in re.findall(r"(?m)\| (\d[^|]*) \|[^|]*\| `(.*)` \|$", PAGE)}
READERS = [
    "syntax/*.py",
    "tex/**/*.py",
    "cli/**/*.py",
    "proofs/**/*.py",
    "vc/*.py",
    "vc/search/*.py",
]


@pytest.mark.parametrize(("constant", "value"), STATED.items())
def test_the_stated_value_is_the_constant(constant, value):
    module, _, name = constant.rpartition(".")
    digits, _, exponent = value.replace(",", "").replace(" MB", "000000").partition("^")
    assert getattr(import_module(f"pacproof.{module}"), name) == int(digits) ** int(exponent or 1)


def test_every_limit_of_a_reader_is_stated():
    package = ROOT / "pacproof"
    limits = {
        ".".join([*path.relative_to(package).with_suffix("").parts, name])
        for pattern in READERS
        for path in package.glob(pattern)
        for name in re.findall(r"(?m)^(MAX_\w+) =", path.read_text(encoding="utf-8"))
    }
    assert limits
    assert limits <= STATED.keys()
