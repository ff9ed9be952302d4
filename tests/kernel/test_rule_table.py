"""A rule that nobody documents or tests is one that nobody has audited."""

import inspect
import pkgutil
import re
from importlib import import_module
from pathlib import Path

import pytest

from pacproof import kernel

HERE = Path(__file__).parent
RESULTS = {"Fact", "list[Fact]", "Proved", "Counterexample", "Family"}
RULES = [
    (module.name, name)
    for module in pkgutil.iter_modules(kernel.__path__)
    for name, rule in vars(import_module(f"pacproof.kernel.{module.name}")).items()
    if inspect.isfunction(rule)
    and rule.__module__.endswith(f".{module.name}")
    and rule.__annotations__.get("return") in RESULTS
    and not name.startswith("_")
    and name not in ("mint", "derive")
]


@pytest.mark.parametrize(("module", "name"), RULES)
def test_a_rule_is_documented_and_tested(module, name):
    assert f"`{name}`" in (HERE.parents[1] / "docs" / "trust.md").read_text(encoding="utf-8")
    assert re.search(rf"\b{name}\b", (HERE / f"test_{module}.py").read_text(encoding="utf-8"))
