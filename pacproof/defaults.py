"""A project's defaults, in ``pacproof.toml`` or in ``[tool.pacproof]`` of ``pyproject.toml``."""

from __future__ import annotations

import os
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pacproof.proofs.loading.finding import source_of
from pacproof.proofs.model.errors import TheoremError, suggestion
from pacproof.proofs.model.place import Place
from pacproof.runtime.files import decode

OWN_FILE, SHARED_FILE = "pacproof.toml", "pyproject.toml"

_WANTED = {
    "timeout": "a number of seconds above 0, and below a million",
    "preamble": 'a file or a list of files, such as ["macros.tex"]',
    "strict": "true or false",
    "files": 'a list of files and folders, such as ["paper.tex", "theorems"]',
}
_OUR_TABLE = re.compile(r"""(?m)^[\s\[]*(tool\s*\.\s*)?["']?pacproof["']?\s*[\].=]""")


@dataclass(frozen=True)
class Defaults:
    """Its paths are absolute. Among the `files` may be names of bundled theorems."""

    timeout: float | None = None
    preambles: tuple[str, ...] = ()
    strict: bool = False
    files: tuple[str, ...] = ()


def places_for(path: str) -> list[str]:
    """Where the defaults for a file or a folder may stand, the nearest first."""
    start = Path(os.path.abspath(path))
    folders = (start, *start.parents) if os.path.isdir(start) else start.parents
    return [str(folder / name) for folder in folders for name in (OWN_FILE, SHARED_FILE)]


def defaults_for(path: str) -> Defaults:
    """Those that are nearest to a file or a folder. Two sets are never merged."""
    for file in filter(os.path.isfile, places_for(path)):
        is_own = os.path.basename(file) == OWN_FILE
        if not (is_own or os.access(file, os.R_OK)):
            continue
        content = source_of(file)
        # What is wrong with a pyproject.toml that is not about us is for other tools to say.
        if not (is_own or b"pacproof" in content.replace(b"\0", b"")):
            continue
        text = decode(content).text
        if is_own:
            return _defaults(_parsed(text, file), file, text)
        tools = _parsed(text, file).get("tool") if _OUR_TABLE.search(text) else None
        if isinstance(tools, dict) and "pacproof" in tools:
            return _defaults(tools["pacproof"], file, text)
    return Defaults()


def _parsed(text: str, file: str) -> dict[str, Any]:
    import tomllib

    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        cause, _, where = str(error).partition(" (at ")
        numbers = [int(n) for n in re.findall(r"\d+", where)] or [text.rstrip().count("\n") + 1]
        raise TheoremError(f"this is not valid TOML: {cause}", Place(file, *numbers)) from None


def _defaults(table: object, file: str, text: str) -> Defaults:
    header = _OUR_TABLE.search(text)

    def refusal(key: str, cause: str = "") -> TheoremError:
        pattern = re.compile(rf"""(?m)(^|[{{,.])[ \t\["']*{re.escape(key)}["']?\s*[\].=]""")
        found = pattern.search(text, header.end() - 1 if header else 0) or pattern.search(text)
        line = text.count("\n", 0, found.end()) + 1 if found else 1
        return TheoremError(cause or f"{key} must be {_WANTED[key]}", Place(file, line))

    if not isinstance(table, dict):
        raise refusal("pacproof", "tool.pacproof must be a table")
    for key in table:
        if key in ("tool", "pacproof") and os.path.basename(file) == OWN_FILE:
            raise refusal(key, f"in {OWN_FILE} the keys stand at the top, under no heading")
        if key not in _WANTED:
            hint = suggestion(key.lower(), _WANTED) or f"; the keys are {', '.join(_WANTED)}"
            raise refusal(key, f"there is no key {key}{hint}")
    timeout, strict = table.get("timeout"), table.get("strict", False)
    if timeout is not None and not (type(timeout) in (int, float) and 0 < timeout < 1e6):
        raise refusal("timeout")
    if not isinstance(strict, bool):
        raise refusal("strict")

    def paths(key: str) -> dict[str, str]:
        given = table.get(key, [])
        names = [given] if isinstance(given, str) else given
        if not isinstance(names, list) or not all(
            isinstance(name, str) and name and "\0" not in name for name in names
        ):
            raise refusal(key)
        return {n: os.path.normpath(os.path.join(os.path.dirname(file), n)) for n in names}

    preambles = paths("preamble")
    for name, path in preambles.items():
        if not os.path.isfile(path):
            raise refusal("preamble", f"there is no file {name}")
    files = (
        name if name.isidentifier() and not os.path.exists(path) else path
        for name, path in paths("files").items()
    )
    return Defaults(timeout and float(timeout), tuple(preambles.values()), strict, tuple(files))
