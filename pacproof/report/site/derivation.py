"""A theorem's proof as the site arranges it: in nested blocks, with linked reasons."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from os.path import basename
from typing import NamedTuple

from pacproof.proofs.model.proof import Block, Declaration, ProofEntry, Step, Use
from pacproof.proofs.model.results import StepResult, TheoremResult
from pacproof.report.site.contents import Contents, anchor
from pacproof.report.site.rendering import Hyperlink
from pacproof.report.wording.citations import Citations
from pacproof.report.wording.entries import setting_and_body
from pacproof.report.wording.findings import method
from pacproof.report.wording.sentences import Piece


class Passage(NamedTuple):
    entry: ProofEntry
    inside: Sequence[Passage] = ()
    """With a block: what it holds."""
    together: Sequence[ProofEntry] = ()
    """With a declaration: it, and the neighbours that share its sentence."""


class Derivation:
    def __init__(self, result: TheoremResult, contents: Contents) -> None:
        result = replace(result, steps=result.in_order)
        self._proof, self._contents, self._citations = result.proof, contents, Citations(result)
        self.found = {found.step: found for found in result.steps}
        self.setting, self.body = map(_passages, setting_and_body(result))
        if result.proof.draft:
            self.body = [Passage(found.step) for found in result.steps]

    def number(self, step: Step) -> str:
        """Empty for a step that has no line of its own."""
        number = self._citations.number(step)
        return f"({number})" if number and self._citations.line(step) is step else ""

    def reason(self, found: StepResult) -> list[Piece | Hyperlink]:
        """Its method, and the lines from which it follows."""
        pieces, line = list(self._method(found)), self._citations.line(found.step)
        grounds = self._citations.grounds(line) if line is found.step else [line]
        for number, run in enumerate(self._citations.runs(grounds)):
            pieces.append(", " if number else ", by " if pieces else "by ")
            first, *last = (Hyperlink(f"#{anchor(step)}", self.number(step)) for step in run)
            pieces += [first, "–", *last] if last else [first]
        return pieces

    @staticmethod
    def file(step: Step) -> str:
        return basename(step.place.file)

    def _method(self, found: StepResult) -> Sequence[Piece | Hyperlink]:
        """A theorem that it uses is linked where the words name it, or else after them."""
        how = method(found.as_read, self._proof) if found.verdict == "proved" else ()
        use = found.step.reason
        if not isinstance(use, Use) or not (address := self._contents.address(use.proof)):
            return how
        link = Hyperlink(address, use.proof.title)
        for name in filter(None, (use.proof.name, use.proof.title)):
            if how and isinstance(how[0], str) and name in how[0]:
                before, _, after = how[0].partition(name)
                return (before, link, after, *how[1:])
        return (*how, " (", link, ")")


def _passages(entries: Sequence[ProofEntry], depth: int = 0) -> list[Passage]:
    found = []
    for block, group in groupby(entries, lambda entry: _outermost(entry, depth)):
        if block is not None:
            found.append(Passage(block, _passages([e for e in group if e is not block], depth + 1)))
            continue
        for lets, alike in groupby(group, lambda e: isinstance(e, Declaration) and e.kind):
            run = list(alike)
            found += [Passage(run[0], together=run)] if lets else map(Passage, run)
    return found


def _outermost(entry: ProofEntry, depth: int) -> Block | None:
    """The block at that depth which it is, or stands in."""
    blocks = (*entry.blocks, entry) if isinstance(entry, Block) else entry.blocks
    return blocks[depth] if len(blocks) > depth else None
