"""Which tests reach which lines: `python -m benchmarks.mutation.survey OUTPUT TESTS...`.

Each statement of the package is given a mark as it is imported, which is three times as quick as
tracing. This is a process of its own because terms are interned: in one that had run the tests,
no sort would be worked out again, and a mutant of one would go unnoticed.
"""

from __future__ import annotations

import ast
import pickle
import sys
import time
from collections import defaultdict
from functools import cache
from importlib import import_module
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any, NamedTuple
from unittest.mock import patch

import pytest

PLAIN = ("-qs", "--assert=plain", "-pno:logging", "-pno:cacheprovider", "-pno:faulthandler")
PACKAGE = Path(__file__).parents[2] / "pacproof"

Place = tuple[str, int]


class Survey(NamedTuple):
    seconds: dict[str, float]
    """Of each test that passes."""
    reached: dict[Place, set[str]]
    refused: dict[Place, set[str]]
    imported: list[str]
    """The modules that the tests import only when they run."""


def run_test(test: pytest.Item, *, body: bool = True) -> None:
    """Without pytest's reports, which cost more than most of the tests."""
    try:
        test.ihook.pytest_runtest_setup(item=test)
        if body:
            test.ihook.pytest_runtest_call(item=test)
    except pytest.skip.Exception:
        pass
    finally:
        if "tmp_path" in getattr(test, "fixturenames", ()):  # its teardown looks for a report
            passed = pytest.CallInfo.from_call(lambda: None, "call")
            test.ihook.pytest_runtest_makereport(item=test, call=passed)
        test.ihook.pytest_runtest_teardown(item=test, nextitem=test.session)  # keeps its fixtures


def forget() -> None:
    """A remembered result would hide both a line from the survey and a mutant from its tests."""
    for memory in _memories():
        memory.cache_clear()


@cache
def _memories() -> list[Any]:
    """Those of the trusted code, but for z3's context, which is costly."""
    named = (pair for module in trusted_modules().values() for pair in vars(module).items())
    return [value for name, value in named if hasattr(value, "cache_clear") and name != "_context"]


def trusted_modules() -> dict[str, ModuleType]:
    """By the files that ``pacproof trusted`` lists."""
    from pacproof.report.trusted_code import trusted_data

    files = [file for part in trusted_data()["parts"] for file in part["files"]]
    names = (x.removesuffix(".py").removesuffix("/__init__").replace("/", ".") for x in files)
    return {x: import_module(f"pacproof.{name}") for x, name in zip(files, names, strict=True)}


_SPANS: list[tuple[str, set[int]]] = []
_PASSED: set[int] = set()
"""Positions in `_SPANS`."""


class _Marks(ast.NodeTransformer):
    def __init__(self, file: str) -> None:
        self.file = file

    def _mark(self, node: Any) -> ast.expr:
        """It stands for the lines of `node` that are in no statement inside it."""
        lines = set(range(node.lineno, node.end_lineno + 1))
        for inner in ast.walk(node):
            if isinstance(inner, ast.stmt) and inner is not node:
                lines -= set(range(inner.lineno, (inner.end_lineno or 0) + 1))
        _SPANS.append((self.file, lines))
        call = ast.Call(ast.Name("__passed__", ast.Load()), [ast.Constant(len(_SPANS) - 1)], [])
        return ast.copy_location(call, node)

    def visit(self, node: ast.AST) -> Any:
        if isinstance(node, ast.Lambda):
            node.body = ast.BoolOp(ast.Or(), [self._mark(node), self.visit(node.body)])
            return node
        text = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
        if text or not isinstance(node, ast.stmt) or node.col_offset == 0:
            return self.generic_visit(node)
        return [ast.copy_location(ast.Expr(self._mark(node)), node), self.generic_visit(node)]


class _Surveyor:
    """A pytest plugin that takes over once the tests are collected."""

    def __init__(self, output: Path) -> None:
        self.output = output

    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        from pacproof.kernel import Refused

        if session.testsfailed:
            raise session.Interrupted("the tests could not be collected")
        run_test(session.items[0], body=False)
        found, before = Survey({}, defaultdict(set), defaultdict(set), []), set(sys.modules)

        def refusal(error: Refused, *args: object) -> None:
            Exception.__init__(error, *args)  # a subclass words its own message, which tests read
            caller = sys._getframe(2)  # of `require`
            found.refused[caller.f_code.co_filename, caller.f_lineno].add(test.nodeid)

        with patch.object(Refused, "__init__", refusal):
            for test in session.items:
                forget()
                _PASSED.clear()
                started = time.process_time()
                try:
                    run_test(test)
                except (Exception, pytest.fail.Exception):
                    print(f"Left out, since it fails with no mutant: {test.nodeid}")
                    continue
                found.seconds[test.nodeid] = time.process_time() - started
                for file, lines in map(_SPANS.__getitem__, _PASSED):
                    for line in lines:
                        found.reached[file, line].add(test.nodeid)
        found.imported.extend(name for name in sys.modules if name not in before)
        self.output.write_bytes(pickle.dumps(tuple(found)))
        return True


def main() -> None:
    output, *tests = sys.argv[1:]
    unmarked = SourceFileLoader.get_code

    def marked(loader: SourceFileLoader, name: str) -> CodeType | None:
        if not Path(loader.path).is_relative_to(PACKAGE):
            return unmarked(loader, name)
        tree = _Marks(loader.path).visit(ast.parse(loader.get_data(loader.path)))
        return compile(ast.fix_missing_locations(tree), loader.path, "exec", dont_inherit=True)

    with (
        patch.object(SourceFileLoader, "get_code", marked),
        patch("builtins.__passed__", _PASSED.add, create=True),
    ):
        raise SystemExit(pytest.main([*PLAIN, *tests], plugins=[_Surveyor(Path(output))]))


if __name__ == "__main__":
    main()
