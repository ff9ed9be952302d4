"""The examples in the manual run, and the theorems among them hold."""

import runpy

import pytest

from tests.manual import blocks

# The first is an excerpt, which tests/testing/test_manual.py runs.
EXAMPLES = blocks("theorems", "python")[1:]


@pytest.mark.parametrize("example", EXAMPLES, ids=range(len(EXAMPLES)))
def test_an_example_holds(tmp_path, example):
    (tmp_path / "example.py").write_text(example, encoding="utf-8")
    names = runpy.run_path(str(tmp_path / "example.py"))
    assert names["t"].check().verdict == "holds"
