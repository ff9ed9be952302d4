"""Which files a name or a folder means. Nothing here runs one, or imports a solver."""

from __future__ import annotations

import ast
import os
import re
import warnings
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cache

from pacproof.proofs.model.errors import TheoremError, suggestion
from pacproof.runtime.files import PACKAGE, read_at_most

MAX_FILE_BYTES = 10_000_000
LIBRARY_FOLDERS = ("site-packages", "dist-packages")

_NOT_AUTHORED = (*LIBRARY_FOLDERS, ".git", ".hg", ".svn", "__pycache__", ".ipynb_checkpoints")
_STEP = re.compile(rb"\.\s*(conclude|have|calc|erratum)\s*\(")


def theorem_files(folder: str) -> dict[str, str]:
    """The Python files in a folder that could be theorems, by name."""
    names = sorted(os.listdir(folder)) if os.path.isdir(folder) else []
    wanted = (name for name in names if name.endswith(".py") and name[0] not in "._")
    return {name.removesuffix(".py"): os.path.join(folder, name) for name in wanted}


@cache
def bundled() -> dict[str, str]:
    """The files of the theorems that come with pacproof."""
    installed = theorem_files(os.path.join(PACKAGE, "_theorems"))
    return installed or theorem_files(os.path.join(os.path.dirname(PACKAGE), "theorems"))


def find(target: str, named: Mapping[str, str]) -> list[str]:
    """The files that a command-line argument means: one of those `named`, a file or a folder.

    Of a folder, these are only the Python files, and there may be none.
    """
    if target in named:
        return [named[target]]
    if os.path.isdir(target):
        return [path for path, cause in files_below(target) if not cause and is_theorem(path)]
    if os.path.exists(target):
        if not (target.endswith(".py") or is_latex(target)):
            cause = f"{target} is not a theorem file: its name must end in .py or .tex"
            cause += ", or in .zip, .tar or .gz for an archive"
            raise TheoremError(cause)
        return [target]
    if target.endswith(".py") or is_latex(target) or os.sep in target:
        folder = os.path.dirname(target)
        beside = (os.path.join(folder, f"{name}.py") for name in theorem_files(folder or "."))
        raise TheoremError(f"there is no file {target}{suggestion(target, [*beside, *named])}")
    known = [*named, *(f"{name}.py" for name in theorem_files("."))]
    hint = suggestion(target, known) or "; pacproof list shows the bundled ones"
    raise TheoremError(f"there is no theorem named {target}{hint}")


def is_latex(path: str) -> bool:
    return path.lower().endswith(".tex")


def source_of(path: str) -> bytes:
    try:
        with open(path, "rb") as file:
            return read_at_most(file, MAX_FILE_BYTES)
    except OSError as error:
        raise TheoremError(f"cannot read {path}: {error.strerror}") from None


def folders_below(folder: str) -> Iterator[str]:
    """`folder` and those in it, less the ones that are passed over."""
    return (parent for parent, _, cause in _walk(folder, passed_over=False) if not cause)


def files_below(folder: str, passed_over: bool = False) -> Iterator[tuple[str, str]]:
    """Each file or unreadable folder, with the cause if it is in a folder that is `passed_over`."""
    for parent, names, cause in _walk(folder, passed_over):
        yield from ((os.path.join(parent, name), cause) for name in names)


def _walk(folder: str, passed_over: bool) -> Iterator[tuple[str, list[str], str]]:
    """Links are followed, and last, so that a folder goes by its own name if it has one here."""
    top = os.path.realpath(folder)
    seen: set[str] = set()
    waiting = [(folder, "")]
    while waiting:
        waiting.sort(key=lambda start: bool(start[1]))
        start, cause = waiting.pop(0)
        for parent, children, names in os.walk(start):
            real = os.path.realpath(parent)
            below, children[:] = sorted(children), []
            if real in seen or (real != top and top.startswith(os.path.join(real, ""))):
                continue
            seen.add(real)
            locked = [c for c in below if not os.access(os.path.join(parent, c), os.R_OK)]
            yield parent, sorted(names + locked), cause
            for child in below:
                path = os.path.join(parent, child)
                if not is_authored(path):
                    continue
                if child[0] in "._" and not cause:
                    waiting += [(path, f"the folder {child} begins with {child[0]}")] * passed_over
                elif os.path.islink(path):
                    waiting.append((path, cause))
                else:
                    children.append(child)


def is_authored(folder: str) -> bool:
    """False for a virtual environment, and for what tools keep."""
    environment = os.path.exists(os.path.join(folder, "pyvenv.cfg"))
    return not environment and os.path.basename(folder) not in _NOT_AUTHORED


def is_theorem(path: str) -> bool:
    """Other Python files may lie in a folder of theorems, and must not be run."""
    if not path.endswith(".py") or _fault_of_name(path):
        return False
    source = _text(path)
    if b"pacproof" in source and b"Theorem(" in source:
        return True
    return b"Theorem" in source and _makes_theorem(source, os.path.dirname(path))


def why_left_out(path: str, cause: str = "") -> str:
    """Why a file that looks like a theorem is none, or else nothing. `cause` is its folder's."""
    name = os.path.basename(path)
    if not os.path.exists(path):
        return "" if cause or name[0] in "._" else "it is a link that leads nowhere"
    if os.path.isdir(path):
        return "" if cause or name[0] in "._" else "the folder cannot be read"
    with suppress(TheoremError):
        if name.lower().endswith(".py") and os.path.isfile(path):
            source = _text(path)
            has_steps = b"Theorem" in source and _STEP.search(source) and b"def test" not in source
            looks = has_steps or _makes_theorem(source, os.path.dirname(path))
            if looks and (cause or not is_theorem(path)):
                unclear = "it does not plainly call pacproof's Theorem"
                return cause or _fault_of_name(path) or unclear
    return ""


def _fault_of_name(path: str) -> str:
    name = os.path.basename(path)
    if start := re.match(r"[._]|test_", name):
        return f"its name begins with {start[0]}"
    return "" if name.endswith(".py") else "its name does not end in .py"


def _text(path: str) -> bytes:
    """Python cannot run UTF-16, and loading says so. To pass over it would hide a theorem."""
    return source_of(path).replace(b"\0", b"").removeprefix(b"\xff\xfe").removeprefix(b"\xfe\xff")


def _makes_theorem(source: bytes, folder: str) -> bool:
    """Whether its top level calls pacproof's `Theorem`, under whatever name."""
    if b"Theorem" not in source:
        return False
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return b"pacproof" in source and bool(_STEP.search(source))
    names: set[str] = set()
    for node in _top_level(tree):
        match node:
            case ast.Import(aliases):
                ours = (a.asname or a.name for a in aliases if _has_theorem_class(a.name, folder))
                names.update(f"{name}.Theorem" for name in ours)
            case ast.ImportFrom(str(module), aliases) if _has_theorem_class(module, folder):
                names.update(a.asname or "Theorem" for a in aliases if a.name in ("Theorem", "*"))
            case ast.Assign([ast.Name(name)], value) if _dotted(value) in names:
                names.add(name)
            case ast.ClassDef(name, bases) if names.intersection(map(_dotted, bases)):
                names.add(name)
            case ast.Call(function) if _dotted(function) in names:
                return True
    return False


def _top_level(tree: ast.AST) -> Iterator[ast.AST]:
    waiting = [tree]
    while waiting:
        yield (node := waiting.pop())
        if not isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda | ast.ClassDef):
            waiting += reversed(list(ast.iter_child_nodes(node)))


def _dotted(node: ast.AST) -> str:
    names: list[str] = []
    while isinstance(node, ast.Attribute):
        names.insert(0, node.attr)
        node = node.value
    return ".".join([node.id, *names]) if isinstance(node, ast.Name) else ""


def _has_theorem_class(module: str, folder: str) -> bool:
    """Whether it is pacproof, or a module beside the file that takes from pacproof."""
    stem = os.path.join(folder, *module.split("."))
    beside = filter(os.path.isfile, (f"{stem}.py", os.path.join(stem, "__init__.py")))
    return module.split(".")[0] == "pacproof" or any(b"pacproof" in _text(p) for p in beside)
