"""The commands that bring in another file."""

from __future__ import annotations

import os
import re
from collections.abc import Callable

from pacproof.tex.document.conditionals import UNDECIDED
from pacproof.tex.document.distribution import is_generated, is_supplied
from pacproof.tex.document.lexer import ANNOTATION, SourceToken, written
from pacproof.tex.document.sources import Stream
from pacproof.tex.document.vocabulary import commands

_PACKAGES = {
    r"\usepackage": ".sty",
    r"\RequirePackage": ".sty",
    r"\documentclass": ".cls",
    r"\LoadClass": ".cls",
}
_SUBIMPORTS = commands("subimport subinputfrom subincludefrom")
_IMPORTS = _SUBIMPORTS | commands("import inputfrom includefrom")
_SUBFILES = commands("subfile subfileinclude")
_TESTS = commands("IfFileExists InputIfFileExists")
_PLAIN = commands("input include @input @@input expandableinput cbinput includestandalone")
COMMANDS = {*_PLAIN, *_SUBFILES, *_IMPORTS, *_TESTS, *_PACKAGES}
OF_TEXT = {*_PLAIN, *_SUBFILES, *_IMPORTS, r"\InputIfFileExists"}

_MAY_INCLUDE = re.compile(
    r"(?i)(?!.*(graphic|listing|verbatim|minted|only|pdf|svg|encoding))"
    r"\\.*(input|include|import|subfile|catchfile|executemetadata).*"
)
_BEGIN_DOCUMENT = re.compile(r"^[^%\n]*?\\begin\s*\{document\}", re.MULTILINE)

_Expand = Callable[[list[SourceToken]], list[SourceToken]]


def include(command: SourceToken, stream: Stream, expand: _Expand) -> None:
    if command.text in _PACKAGES:
        _load(command, stream)
        return
    stream.take("*")
    if command.text == r"\includestandalone":
        stream.optional()
    folder = _spelled(stream.argument(), stream, expand) if command.text in _IMPORTS else ""
    name = _spelled(_file_name(stream), stream, expand)
    path = _find(command, folder, name, stream, expand)
    if command.text in _TESTS:
        _test(command, name, path, stream)
    elif path:
        stream.open(path, command.place)
        if command.text in _IMPORTS or command.text in _SUBFILES:
            source = stream.sources[-1]
            levels = name.count("/") if command.text in _IMPORTS else 0
            base = os.path.join(os.path.dirname(source.file), *[os.pardir] * levels)
            source.imported = (base, *source.imported)
    else:
        _missing(command, os.path.join(folder, name), stream)


def suspect(command: SourceToken, stream: Stream, reads_files: bool = False) -> None:
    """A command that we do not know may bring in a chapter, if it looks so and names one."""
    if stream.in_package or not (reads_files or _MAY_INCLUDE.fullmatch(command.text)):
        return
    ahead = stream.ahead()
    given = re.match(r"\*?(?: ?(?:\{[^{}]*\}|\[[^\[\]]*\]|\\[A-Za-z]+(?=\{)))*", written(ahead))
    names = re.findall(r"[{\[]([^{}\[\]]+)[}\]]", given[0] if given else "")
    for name in (*names, "/".join(names[-2:])):
        if name and stream.find([name.removesuffix(".tex") + ".tex"]):
            cause = f"pacproof does not know {command.text}, so {name} is not read"
            miss(command, f"{command.text}{{{name}}}", cause, stream)
            return


def miss(command: SourceToken, shown: str, cause: str, stream: Stream) -> None:
    """Unless a `skip` on the same line says that the author can do without the file."""
    note = stream.annotation_beside(command)
    if note and re.match(r"(?i)\s*skip\b", ANNOTATION.sub("", note.text, count=1)):
        stream.spent.add(note)
    else:
        stream.miss(command, shown, cause)


def _spelled(tokens: list[SourceToken], stream: Stream, expand: _Expand) -> str:
    """A file's name. Where it still has a backslash, it could not be worked out."""
    known = {
        r"\jobname": os.path.splitext(os.path.basename(stream.sources[0].file))[0],
        r"\currfiledir": os.path.join(os.path.dirname(stream.sources[-1].file), ""),
        **dict.fromkeys(commands("subfix detokenize") | set('{}"'), ""),
        r"\_": "_",
    }
    name = written(expand([token for token in tokens if token.text != r"\string"]))
    parts = re.finditer(r"(\\[A-Za-z@]+) ?|\\?.", name)
    return "".join(known.get(part[1] or part[0], part[0]) for part in parts).strip()


def _find(
    command: SourceToken, folder: str, name: str, stream: Stream, expand: _Expand
) -> str | None:
    names = [name] if name.endswith(".tex") else [name + ".tex", name]
    if path := stream.find(names, folder, relative=command.text in _SUBIMPORTS):
        return path
    others = re.findall(r"\{([^{}]*)\}", written(expand(command.spelled(r"\input@path"))))
    return next(filter(None, (stream.find(names, os.path.join(x, folder)) for x in others)), None)


def _test(command: SourceToken, name: str, path: str | None, stream: Stream) -> None:
    """The author has said what is to happen without the file, so its absence is no fault."""
    yes, no = stream.argument(), stream.argument()
    reads = command.text == r"\InputIfFileExists"
    if path:
        again = command.spelled(r"\input", "{", *name, "}") if reads else []
        stream.push([*yes, *again])
    elif "\\" in name or is_supplied(name, stream.in_preamble):
        if reads:
            _missing(command, name, stream)
        stream.push([*command.spelled(UNDECIDED), *yes, *no, *command.spelled(r"\fi")])
    else:
        if not stream.in_package and (reads or OF_TEXT.intersection(t.text for t in yes)):
            stream.warnings.append((command.place, f"{name} is not found, so it is not read"))
        stream.push(no)


def _missing(command: SourceToken, name: str, stream: Stream) -> None:
    if stream.in_package or is_supplied(name, stream.in_preamble):
        return
    cause = f"{name} is not found, so it is not read"
    if is_generated(name):
        stream.warnings.append((command.place, cause))
        return
    if "\\" in name or not name:
        cause = "pacproof cannot work out the name of this file, so it is not read"
    miss(command, f"{command.text}{{{name}}}", cause, stream)


def _file_name(stream: Stream) -> list[SourceToken]:
    """In braces, or as TeX's own \\input takes it: in quotes, or up to a space."""
    if stream.take("{"):
        return stream.until("}")
    if stream.take('"'):
        return stream.until('"')
    tokens = stream.argument()
    while token := stream.next():
        if len(token.text) > 1 or token.text in " {}":
            stream.push([token])
            break
        tokens.append(token)
    return tokens


def _load(command: SourceToken, stream: Stream) -> None:
    """Packages and classes are read if they lie with the paper, and only once."""
    options, names = written(stream.optional() or ()), stream.name()
    stream.in_preamble |= command.text == r"\documentclass"
    if command.text == r"\documentclass" and names == "subfiles":
        _load_main_preamble(command, options, stream)
        return
    wanted = map(str.strip, names.split(","))
    paths = {name: stream.find([name + _PACKAGES[command.text]]) for name in wanted}
    stream.installed += ((name, options) for name, path in paths.items() if not path)
    for path in reversed(paths.values()):
        if path and os.path.abspath(path) not in stream.files:
            stream.open(path, command.place, package=True)


def _load_main_preamble(command: SourceToken, name: str, stream: Stream) -> None:
    if len(stream.sources) == 1 and (path := stream.find([name + ".tex", name or "{}"])):
        stream.open(path, command.place)
        keep_preamble(stream)


def keep_preamble(stream: Stream) -> None:
    """Read the file that was just opened only up to its \\begin{document}."""
    source = stream.sources[-1]
    stream.chapters.pop(source.file, None)
    if match := _BEGIN_DOCUMENT.search(source.text):
        source.text = source.text[: source.text.rindex(r"\begin", 0, match.end())]
