"""The pytest plugin. Every suite loads it, so it imports nothing until it meets a theorem file."""

from __future__ import annotations

import os
import warnings
from collections.abc import Generator, Iterable
from fnmatch import fnmatch
from pathlib import Path
from typing import Any

import pytest

from pacproof.testing.settings import add_settings, check_settings, in_theorem_folder

RESTS_ON = "pacproof_rests_on"
"""The property of a report that names an assumption. Properties travel from xdist's workers."""

_DOCUMENTS = pytest.StashKey[dict[Path, list[str]]]()
_LEFT_OUT = pytest.StashKey[dict[Path, dict[str, str]]]()


def pytest_addoption(parser: pytest.Parser) -> None:
    add_settings(parser)


def pytest_sessionstart(session: pytest.Session) -> None:
    check_settings(session.config)


# The newer style of wrapper would stop suites that have an older pluggy from starting.
@pytest.hookimpl(hookwrapper=True)
def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> Generator[None, Any, None]:
    outcome = yield
    if outcome.excinfo:
        return
    if not _is_theorem(file_path, parent.config):
        _name_file(file_path, parent.config)
        return
    from pacproof.testing.items import TheoremFile

    # Pytest would also import a file that is named on its command line, or under --doctest-modules.
    others = [node for node in outcome.get_result() if not isinstance(node, pytest.Module)]
    outcome.force_result([TheoremFile.from_parent(parent, path=file_path), *others])


@pytest.hookimpl(hookwrapper=True)
def pytest_ignore_collect(
    collection_path: Path, config: pytest.Config
) -> Generator[None, Any, None]:
    """Nobody asks for `build` or `.old` to be passed over, as they do with ``--ignore``."""
    yield
    path = collection_path
    unasked = any(fnmatch(path.name, pattern) for pattern in config.getini("norecursedirs"))
    if unasked and in_theorem_folder(path, config) and path.is_dir():
        from pacproof.proofs.loading.finding import is_authored
        from pacproof.tex.finding import left_out

        if is_authored(str(path)):
            cause = f"pytest's norecursedirs has the folder {path.name}"
            _warn(left_out(str(path), _documents(path, config), cause), config)


def pytest_terminal_summary(terminalreporter: Any) -> None:
    """A green run must not hide what it takes on trust."""
    reports = terminalreporter.stats.get("passed", ())
    properties = (pair for report in reports for pair in getattr(report, "user_properties", ()))
    if assumptions := sorted({value for name, value in properties if name == RESTS_ON}):
        terminalreporter.section("the steps that passed rest on")
        for assumption in assumptions:
            terminalreporter.line(assumption)


def _is_theorem(path: Path, config: pytest.Config) -> bool:
    """As `pacproof check` decides in a folder, but for the files that are pytest's own."""
    if path.suffix.lower() not in (".py", ".tex") or path.name == "conftest.py":
        return False
    arguments = (config.invocation_params.dir / arg.partition("::")[0] for arg in config.args)
    named = str(path) in map(os.path.abspath, arguments)
    inside = in_theorem_folder(path, config)
    if path.suffix.lower() == ".tex":
        return named or (inside and str(path) in _documents(path, config))
    if not (named or inside):
        return False
    from pacproof.proofs.loading.finding import is_theorem, source_of
    from pacproof.proofs.model.errors import TheoremError

    try:
        is_test = not inside or any(map(path.match, config.getini("python_files")))
        return is_theorem(str(path)) and not (is_test and b"def test" in source_of(str(path)))
    except TheoremError:
        # Loading it will say why. To pass over it would be a green run with a theorem missing.
        return True


def _documents(path: Path, config: pytest.Config) -> list[str]:
    """The main files of the annotated documents in the folder of theorems that holds `path`."""
    from pacproof.tex.finding import documents_in

    top = next(f for f in path.parents if not in_theorem_folder(f, config))
    known = config.stash.setdefault(_DOCUMENTS, {})
    if top not in known:
        known[top] = documents_in(str(top))
    return known[top]


def _name_file(path: Path, config: pytest.Config) -> None:
    if path.suffix.lower() not in (".py", ".tex", ".ltx", ".latex"):
        return
    if not in_theorem_folder(path, config):
        return
    if path.suffix.lower() == ".py":
        from pacproof.proofs.loading.finding import why_left_out

        found = [(str(path), why_left_out(str(path)))]
    else:
        from pacproof.tex.finding import left_out

        top = next(f for f in path.parents if not in_theorem_folder(f, config))
        known = config.stash.setdefault(_LEFT_OUT, {})
        if top not in known:
            known[top] = dict(left_out(str(top), _documents(path, config)))
        found = [(str(path), known[top].get(str(path), ""))]
    _warn(found, config)


def _warn(found: Iterable[tuple[str, str]], config: pytest.Config) -> None:
    """Past the filters, which must neither hide this nor make an error of it."""
    for path, cause in found:
        if cause:
            text = f"{os.path.relpath(path, config.rootpath)} is not checked: {cause}"
            kind = pytest.PytestCollectionWarning
            message = warnings.WarningMessage(kind(text), kind, path, 1, line="")
            details = {
                "warning_message": message,
                "when": "collect",
                "nodeid": "",
                "location": None,
            }
            config.hook.pytest_warning_recorded.call_historic(kwargs=details)
