"""Which of the documents in a folder or an archive are the paper, when no annotation says so."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple

from pacproof.proofs.model.errors import TheoremError
from pacproof.tex.document import read_document

_PART = re.compile(r"(?m)^[^%\n]*\\documentclass\s*(\[[^\]]*\])?\s*\{(standalone|subfiles)\}")
_SAMPLE_NAME = re.compile(
    r"(?i)sample(?!.?(compl|compr|size|effic))|template|example|instruct|guide|howto|^bare_|doc\."
)
_SAMPLE_TITLE = re.compile(
    r"(?im)^[^%\n]*\\\w*title\b[^}]*(formatting\s+instructions|author\s+guide|template|how to use)"
)
_MOST_IN_SAMPLE = 30  # links; authors often write the paper into the sample and keep its name
_CUSTOMARY = ("main.tex", "ms.tex")
_SUPPLEMENT = re.compile(r"(?i)supp|append|^si\b")
# A line of 00README.XXX, and an entry of 00README.json or 00README.yaml.
_USAGE_LINE = re.compile(r"(?m)^(?P<name>\S+)[ \t]+(?P<usage>toplevel|ignore)(file)?\s*$")
_FIELD = re.compile(r"""\b(filename|usage)["']?\s*[:=]\s*["']?([^"'\n,}]+)""")


class _Candidate(NamedTuple):
    path: str
    links: int
    chapters: frozenset[str]

    @property
    def name(self) -> str:
        return os.path.basename(self.path)


def is_readme(path: str) -> bool:
    return os.path.basename(path).upper().startswith("00README")


def main_files(documents: Mapping[str, str], readmes: Mapping[str, str]) -> dict[str, str]:
    """Each main file with no cause, and each other document that has links with why it is not one.

    Both arguments give the text for each path.
    """
    if len(documents) < 2:
        return dict.fromkeys(documents, "")
    usages = {
        os.path.normpath(os.path.join(os.path.dirname(path), name)): usage
        for path, text in readmes.items()
        for name, usage in _usages(text)
    }
    named = {path: usages.get(os.path.normpath(path), "") for path in documents}
    found = [_candidate(path) for path in documents if named[path] != "ignore"]
    inner = {chapter for each in found for chapter in each.chapters}
    found = [c for c in found if os.path.realpath(c.path) not in inner] or found
    found = [c for c in found if c.links] or found
    whole = [c for c in found if not _PART.search(documents[c.path])] or found

    def rank(each: _Candidate) -> tuple[bool, bool, int, int]:
        customary = each.name.lower() in _CUSTOMARY and not _is_sample(each, documents[each.path])
        return named[each.path] != "toplevel", not customary, each.path.count(os.sep), -each.links

    mains: list[_Candidate] = []
    causes = {c.path: "it is a figure or a part of another document" for c in found}
    papers = [c.links for c in whole if not _is_sample(c, documents[c.path])]
    for each in sorted(whole, key=rank):
        rivals = (m for m in mains if _displaces(m, each, named[m.path] == "toplevel"))
        if named[each.path] == "toplevel":
            cause = ""
        elif _is_sample(each, documents[each.path]) and each.links < max(papers, default=0):
            cause = "it looks like the sample of a document class"
        else:
            cause = next((f"the main file is {rival.path}" for rival in rivals), "")
        causes[each.path] = cause
        mains += [] if cause else [each]
    return causes


def _usages(readme: str) -> Iterator[tuple[str, str]]:
    yield from ((line["name"], line["usage"]) for line in _USAGE_LINE.finditer(readme))
    for entry in re.split(r"(?m)[{}]|^\s*- ", readme):
        fields = {key: value.strip() for key, value in _FIELD.findall(entry)}
        if len(fields) == 2:
            yield fields["filename"], fields["usage"]


def _candidate(path: str) -> _Candidate:
    with suppress(TheoremError):
        document = read_document(path)
        links = sum(len(scope.stated) + len(scope.links) for scope in document.scopes)
        chapters = frozenset(map(os.path.realpath, document.chapters)) - {os.path.realpath(path)}
        return _Candidate(path, links + len(document.unread), chapters)
    # What cannot be read may be the paper, and loading it will then say what is wrong.
    return _Candidate(path, 1, frozenset())


def _is_sample(document: _Candidate, text: str) -> bool:
    looks = _SAMPLE_NAME.search(document.name) or _SAMPLE_TITLE.search(text)
    return bool(looks) and document.links <= _MOST_IN_SAMPLE


def _displaces(main: _Candidate, other: _Candidate, named: bool) -> bool:
    """Whether the other lies in the project of a file that is surely the main one."""
    below = other.path.startswith(os.path.join(os.path.dirname(main.path), ""))
    customary = main.name.lower() in _CUSTOMARY and not _SUPPLEMENT.search(other.name)
    return below and (named or customary)
