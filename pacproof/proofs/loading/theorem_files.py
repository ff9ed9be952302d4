"""Runs theorem files. A theorem file is Python: running it runs its code."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator
from types import ModuleType

from pacproof.proofs.authoring.theorem import Theorem
from pacproof.proofs.loading.finding import bundled, source_of, theorem_files
from pacproof.proofs.loading.imports import unchanged
from pacproof.proofs.loading.running import Script
from pacproof.proofs.model.errors import TheoremError, suggestion
from pacproof.proofs.model.place import caller
from pacproof.proofs.model.proof import Proof

_LOADED: dict[str, Theorem] = {}
_SCRIPTS: dict[str, Script] = {}
"""The last run of each file, whether or not it ran to its end."""
_USES: dict[str, dict[str, Theorem]] = {}
"""For each file, the theorems that it loaded, directly or not, by their files."""
_LOADING: list[str] = []


def load(name: str | os.PathLike[str]) -> Theorem:
    """A theorem to use or check: the file of that name beside the caller's, or the bundled one.

    A name that ends in ``.py`` is a path, from the caller's folder.
    """
    name, asking = os.fspath(name), caller().file
    folder = os.path.dirname(os.path.abspath(asking)) if os.path.isfile(asking) else os.getcwd()
    if name.endswith(".py"):
        return load_file(os.path.join(folder, name))
    known = bundled() | theorem_files(folder)
    if name not in known:
        chain = " -> ".join([*map(os.path.basename, _LOADING), name])
        wanted = f" (needed as {chain})" if len(_LOADING) > 1 else ""
        raise TheoremError(f"there is no theorem named {name}{wanted}{suggestion(name, known)}")
    return load_file(known[name])


def load_file(path: str) -> Theorem:
    """The one theorem in a file. It is run again if it, or what it imports or loads, changed."""
    path = os.path.abspath(path)
    if path in _LOADING:
        names = (os.path.basename(file) for file in (*_LOADING[_LOADING.index(path) :], path))
        raise TheoremError(f"these theorems use each other in a circle: {' -> '.join(names)}")
    if not _is_current(path):
        source = source_of(path)
        _LOADED.pop(path, None)
        _USES[path] = {}
        _LOADED[path] = _run(path, source)
    for user in _LOADING:
        _USES[user] |= {path: _LOADED[path], **_USES[path]}
    return _LOADED[path]


def with_steps(proof: Proof) -> Proof:
    if not proof.steps:
        raise TheoremError(f"{proof.name} has no steps, so there is nothing to check", proof.place)
    return proof


def _is_current(path: str) -> bool:
    """Whether the theorem in memory is what running the file would give now."""
    return (
        path in _LOADED
        and all(_LOADED.get(used) is theorem for used, theorem in _USES[path].items())
        and unchanged(_sources(path))
    )


def _sources(path: str) -> dict[str, bytes]:
    scripts = (_SCRIPTS[file] for file in (*_USES[path], path))
    return {file: text for script in scripts for file, text in script.modules.sources.items()}


def files_read() -> list[str]:
    """The theorem files that have been run, to their end or not, and their own modules."""
    return [file for script in _SCRIPTS.values() for file in script.modules.sources]


def loaded_files() -> Iterator[tuple[str, dict[str, bytes], Theorem]]:
    """Each file that ran to its end, the sources of all that it ran, and its theorem."""
    return ((path, _sources(path), theorem) for path, theorem in _LOADED.items())


def _run(path: str, source: bytes) -> Theorem:
    module = ModuleType(f"<theorem file {path}>")
    module.__file__ = path
    sys.modules[module.__name__] = module
    script = _SCRIPTS[path] = Script(path)
    _LOADING.append(path)
    try:
        with script.running(path):
            script.modules.run(path, source, module)
    finally:
        _LOADING.pop()
    own = {v for v in vars(module).values() if isinstance(v, Theorem) and v.place.file == path}
    if not own:
        raise TheoremError(f'{path} defines no theorem: begin with t = Theorem("its title")')
    first, *others = sorted(own, key=lambda theorem: theorem.place.line)
    if others:
        cause = "a file holds one theorem, which is named after it: move this one to its own file"
        raise TheoremError(cause, others[0].place)
    return first
