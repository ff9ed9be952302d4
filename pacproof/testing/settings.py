"""The plugin's settings. A slip in one would give a green run that checks nothing."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from fnmatch import fnmatch
from pathlib import Path
from typing import Any

import pytest

_FOLDERS, _TIMEOUT = "pacproof_folders", "pacproof_timeout"
_DEFAULT = ["theorems"]


def add_settings(parser: pytest.Parser) -> None:
    purpose = "names, or paths from the root, of the folders that hold theorem files"
    parser.addini(_FOLDERS, purpose, type="args", default=_DEFAULT)
    # Older versions have no numeric settings, and newer ones refuse a number for a string.
    kind: Any = "float" if pytest.version_tuple >= (8, 4) else "string"
    parser.addini(_TIMEOUT, "seconds for one step of a theorem", type=kind, default=None)


def check_settings(config: pytest.Config) -> None:
    overrides = (x.partition("=")[0] for x in config.getoption("override_ini", None) or ())
    # Pytest only warns of a key that it does not know, and has no public list of them.
    unknown: Iterable[str] = getattr(config, "_get_unknown_ini_keys", tuple)()
    for key in sorted({*unknown, *overrides} - {_FOLDERS, _TIMEOUT}):
        from difflib import get_close_matches

        ours = "pacproof" in key.lower()
        if near := get_close_matches(key.lower(), (_FOLDERS, _TIMEOUT), 1, 0 if ours else 0.8):
            raise pytest.UsageError(f"there is no setting {key}; did you mean {near[0]}?")
    try:
        wanted = config.getini(_FOLDERS)
    except (TypeError, ValueError):
        wanted = None
    if not isinstance(wanted, list) or not all(isinstance(name, str) for name in wanted):
        raise pytest.UsageError(f'{_FOLDERS} must be a list of folders, such as ["proofs"]')
    if wanted is not _DEFAULT:
        _check_folders(wanted, config)


def _check_folders(wanted: list[str], config: pytest.Config) -> None:
    """One that is missing may be yet to be written, if it is like no other and the rest exist."""
    root = config.rootpath
    missing = [
        name
        for name in wanted
        if not (root / name).is_dir() and not any(fnmatch(f.name, name) for f in _folders(config))
    ]
    for name in missing:
        from pacproof.proofs.model.errors import suggestion

        known = {x for f in _folders(config) for x in (f.name, os.path.relpath(f, root))}
        near = suggestion(name, known)
        cause = f"{_FOLDERS} names {name}, and there is no such folder in {root}{near}"
        if near or missing == wanted:
            raise pytest.UsageError(cause)
        config.issue_config_time_warning(pytest.PytestConfigWarning(cause), stacklevel=2)


def _folders(config: pytest.Config) -> Iterator[Path]:
    from pacproof.proofs.loading.finding import is_authored

    for top in (str(config.rootpath), *(os.path.abspath(arg) for arg in config.args)):
        yield Path(top)
        for parent, children, _ in os.walk(top):
            children[:] = (c for c in children if is_authored(os.path.join(parent, c)))
            yield from (Path(parent, child) for child in children)


def in_theorem_folder(path: Path, config: pytest.Config) -> bool:
    root, wanted = config.rootpath, config.getini(_FOLDERS)
    # What the folders above the project are called is no choice of the project's.
    folders = (folder for folder in path.parents if folder not in root.parents)
    return any(
        fnmatch(folder.name, name) or str(folder) == os.path.normpath(root / name)
        for folder in folders
        for name in wanted
    )
