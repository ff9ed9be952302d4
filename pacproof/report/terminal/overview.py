"""A run as text: each theorem, what needs the reader in each paper, and then the totals."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from pacproof.proofs.model.proof import Proof
from pacproof.proofs.model.results import TheoremResult
from pacproof.report.advice import advice_for
from pacproof.report.papers import Paper, papers_of
from pacproof.report.terminal.paper import advice_lines, count_lines
from pacproof.report.terminal.scope import annotated_lines, every_link_lines
from pacproof.report.terminal.styles import StyledLine
from pacproof.report.terminal.theorem import theorem_lines, trouble_lines
from pacproof.report.wording.grounds import Grounds
from pacproof.report.wording.links import is_loose
from pacproof.report.wording.sentences import counted

_MORE = "--verbose lists every link, and `pacproof report` marks each in the paper's text."


class Overview:
    """Failures and suspects are told as they arrive. The rest of a paper waits for its counts."""

    def __init__(self, proofs: Iterable[Proof], as_printed: bool, verbose: bool) -> None:
        self._grounds, self._as_printed, self._verbose = Grounds(proofs), as_printed, verbose
        self._has_begun = False

    def arrival(self, result: TheoremResult) -> Iterator[StyledLine]:
        if self._verbose or not result.proof.draft:
            yield from self._apart(result_lines(result, self._grounds, self._as_printed))
            return
        if result.verdict == "fails":
            yield from self._apart(annotated_lines(result, self._grounds))
        for found in result.in_order:
            if found.suspect:
                yield from self._apart(trouble_lines(found, result.proof))

    def closing(self, results: Sequence[TheoremResult]) -> Iterator[StyledLine]:
        papers = papers_of(results)
        for paper in papers:
            yield from () if self._verbose else self._annotated(paper)
            yield from self._apart(count_lines(paper))
            yield from () if self._verbose else advice_lines(advice_for(paper, self._grounds))
        if not self._verbose and any(is_loose(found) for p in papers for found in p.links):
            yield from self._apart([[(_MORE, "dim")]])
        theorems = [result for result in results if not result.proof.draft]
        yield from self._apart(total_lines(theorems, self._as_printed))

    def _annotated(self, paper: Paper) -> Iterator[StyledLine]:
        scopes = [scope for scope in paper.scopes if scope.binding and scope.verdict != "fails"]
        holding: list[StyledLine] = []
        for scope in scopes:
            lines = annotated_lines(scope, self._grounds)
            if all(found.standing == "holds" for found in scope.binding):
                holding += lines
            else:
                yield from self._apart(lines)
        yield from self._apart(holding)

    def _apart(self, lines: Iterable[StyledLine]) -> Iterator[StyledLine]:
        """With an empty line before them, unless nothing comes before."""
        if block := list(lines):
            yield from [[], *block] if self._has_begun else block
            self._has_begun = True


def result_lines(
    result: TheoremResult, grounds: Grounds | None = None, as_printed: bool = False
) -> Iterator[StyledLine]:
    """With every step."""
    if result.proof.draft:
        return every_link_lines(result, grounds or Grounds([result.proof]))
    return theorem_lines(result, as_printed)


def total_lines(
    results: Sequence[TheoremResult], as_printed: bool = False, *, theorems_from: int = 2
) -> list[StyledLine]:
    """Theorem files are counted if there are `theorems_from`. A draft's links always are."""
    lines = [line for paper in papers_of(results) for line in count_lines(paper)]
    theorems = [result for result in results if not result.proof.draft]
    if len(theorems) >= theorems_from:
        standings = [r.verdict_as_printed if as_printed else r.verdict for r in theorems]
        lines.append([(f"{counted(len(theorems), 'theorem')}: {_standings(standings)}", "bold")])
    return lines


def _standings(standings: Sequence[str]) -> str:
    counts, verbs = Counter(standings), {"holds": "hold", "fails": "fail", "open": "open"}
    return ", ".join(f"{n} {s if n == 1 else verbs[s]}" for s in verbs if (n := counts[s]))
