"""The modules that one theorem file imports from its own folders, kept from all other files.

Python knows a module by its name alone, and two folders may each have a `_constants.py`. So a
file's modules are in `sys.modules` only while its code runs.
"""

from __future__ import annotations

import builtins
import linecache
import os
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType
from typing import Any

from pacproof.proofs.loading.finding import LIBRARY_FOLDERS, is_theorem, source_of
from pacproof.proofs.model.errors import TheoremError

_BESIDE = "<beside>"
"""The package for a module that has the name of an installed one, which libraries still need."""


class OwnModules:
    """An import hook, from `show` until `hide`."""

    def __init__(self, file: str) -> None:
        self.sources: dict[str, bytes] = {}
        """Each file that was run, as it was then."""
        self.builtins: dict[str, Any] = vars(builtins) | {"__import__": self._import}
        self._folder = os.path.dirname(file)
        self._common = set(sys.path) - {self._folder}
        self._names = {_BESIDE}  # at the top level
        self._own = {_BESIDE: ModuleType(_BESIDE)}
        self._own[_BESIDE].__path__ = []
        self._displaced: dict[str, ModuleType] = {}
        sys.path_importer_cache.pop(self._folder, None)  # its listing may be out of date

    def run(self, path: str, source: bytes, module: ModuleType) -> None:
        """Always from the source: bytecode is trusted for all the second in which it was saved."""
        self.sources[path] = source
        linecache.checkcache(path)
        vars(module)["__builtins__"] = self.builtins
        exec(compile(source, path, "exec", dont_inherit=True), vars(module))

    def show(self) -> None:
        self._displaced = _withdraw(self._names)
        sys.modules.update(self._own)
        sys.meta_path.insert(0, self)
        with suppress(OSError):
            for name in (entry.removesuffix(".py") for entry in os.listdir(self._folder)):
                if name in sys.modules and not _is_installed(name):
                    self._claim(name)

    def hide(self) -> None:
        with suppress(ValueError):
            sys.meta_path.remove(self)
        self._own = _withdraw(self._names)
        sys.modules.update(self._displaced)

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: object = None
    ) -> ModuleSpec | None:
        if path is None:
            spec = None if _is_installed(name) else self._claim(name)
        else:
            own = name.partition(".")[0] in self._names
            spec = PathFinder.find_spec(name, path) if own else None
        if spec and isinstance(spec.loader, SourceFileLoader):
            spec.loader = _Loader(spec.name, spec.loader.path, self)
        elif spec and spec.submodule_search_locations:  # or it would follow `sys.path` about
            spec.submodule_search_locations = list(spec.submodule_search_locations)
        return spec

    def _folders(self) -> list[str]:
        """The file's own, and those that it has put on `sys.path`."""
        added = (os.path.abspath(entry) for entry in sys.path if entry not in self._common)
        return [folder for folder in added if os.path.basename(folder) not in LIBRARY_FOLDERS]

    def _find(self, name: str) -> ModuleSpec | None:
        if name in ("pacproof", "__main__", *sys.builtin_module_names):
            return None
        spec = PathFinder.find_spec(name, self._folders())
        if spec and not spec.origin:  # a mere folder gives way to a module anywhere on the path
            other = PathFinder.find_spec(name)
            return None if _is_installed(name) or (other and other.origin) else spec
        return spec

    def _claim(self, name: str) -> ModuleSpec | None:
        spec = self._find(name)
        if spec and name not in self._names:
            self._names.add(name)
            self._displaced |= _withdraw({name})
        return spec

    def _import(
        self,
        name: str,
        globals: Mapping[str, object] | None = None,
        locals: Mapping[str, object] | None = None,
        fromlist: Sequence[str] = (),
        level: int = 0,
    ) -> ModuleType:
        """The author's ``import``: as for a script, what lies beside the file comes first."""
        top = name.partition(".")[0]
        if level or top in self._names or self not in sys.meta_path:
            pass
        elif not _is_installed(top):
            self._claim(top)
        elif (spec := self._find(top)) and not _is_named_after_its_subject(spec):
            sys.modules[_BESIDE].__path__ = self._folders()
            module = builtins.__import__(f"{_BESIDE}.{name}", globals, locals, fromlist)
            return module if fromlist else sys.modules[f"{_BESIDE}.{top}"]
        return builtins.__import__(name, globals, locals, fromlist, level)


class _Loader(SourceFileLoader):
    def __init__(self, name: str, path: str, modules: OwnModules) -> None:
        super().__init__(name, path)
        self._modules = modules

    def exec_module(self, module: ModuleType) -> None:
        self._modules.run(self.path, source_of(self.path), module)


def unchanged(sources: Mapping[str, bytes]) -> bool:
    try:
        return all(source_of(path) == source for path, source in sources.items())
    except TheoremError:
        return False


def _is_installed(name: str) -> bool:
    if name in sys.stdlib_module_names:
        return True
    folders = [entry for entry in sys.path if os.path.basename(entry) in LIBRARY_FOLDERS]
    return PathFinder.find_spec(name, folders) is not None


def _is_named_after_its_subject(spec: ModuleSpec) -> bool:
    """A theorem in `fractions.py` does not stand in for Python's fractions."""
    return is_theorem(spec.origin or "")


def _withdraw(packages: set[str]) -> dict[str, ModuleType]:
    inside = tuple(f"{package}." for package in packages)
    modules = list(sys.modules) if packages else []
    names = [name for name in modules if name in packages or name.startswith(inside)]
    return {name: sys.modules.pop(name) for name in names}
