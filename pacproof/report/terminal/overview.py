"""A run as text: each theorem or scope of a draft, and then the totals."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from pacproof.proofs.checking.drafts import ASSUMED_BY_LET
from pacproof.proofs.model.place import Place
from pacproof.proofs.model.proof import Declaration
from pacproof.proofs.model.results import StepResult, TheoremResult
from pacproof.report.terminal.styles import StyledLine
from pacproof.report.terminal.theorem import (
    COLOURS,
    summary_lines,
    tally,
    theorem_lines,
    trouble_lines,
)
from pacproof.report.wording.entries import declared
from pacproof.report.wording.findings import details, method, quantities, troubles
from pacproof.report.wording.sentences import as_text, counted

_LONGEST_UNREAD = 200


def result_lines(result: TheoremResult, as_printed: bool = False) -> Iterator[StyledLine]:
    return _scope_lines(result) if result.proof.draft else theorem_lines(result, as_printed)


def total_lines(
    results: Sequence[TheoremResult], as_printed: bool = False, *, theorems_from: int = 2
) -> list[StyledLine]:
    """Theorem files are counted if there are `theorems_from`. A draft's links always are."""
    drafts: dict[str, list[TheoremResult]] = defaultdict(list)
    for result in results:
        drafts[result.proof.draft.file if result.proof.draft else ""].append(result)
    theorems = drafts.pop("", [])
    lines = [line for file, scopes in drafts.items() for line in _draft_total(file, scopes)]
    if len(theorems) >= theorems_from:
        standings = [r.verdict_as_printed if as_printed else r.verdict for r in theorems]
        lines.append([(f"{counted(len(theorems), 'theorem')}: {_standings(standings)}", "bold")])
    return lines


def _standings(standings: Sequence[str]) -> str:
    counts, verbs = Counter(standings), {"holds": "hold", "fails": "fail", "open": "open"}
    return ", ".join(f"{n} {s if n == 1 else verbs[s]}" for s in verbs if (n := counts[s]))


def _draft_total(file: str, scopes: Sequence[TheoremResult]) -> Iterator[StyledLine]:
    links = [found for scope in scopes for found in scope.steps]
    loose = [found for found in links if found.step.tentative]
    yield [(f"{Place(file, 1).path}: {counted(len(links), 'link')}: {tally(links)}", "bold")]
    if bound := [found for found in links if not found.step.tentative] if loose else ():
        yield [f"  {len(bound):,} annotated: {tally(bound)}"]
    if loose:
        yield [f"  {len(loose):,} with no annotation, which cannot fail: {tally(loose)}"]


def _scope_lines(result: TheoremResult) -> Iterator[StyledLine]:
    proof = result.proof
    yield [(proof.title, "bold"), ("" if result.binding else "  (no annotations)", "dim")]
    for entry in proof.entries:
        if isinstance(entry, Declaration):
            yield [("  let ", "bold"), as_text(declared(entry))]
    if proof.hypotheses:
        yield [("  given ", "bold"), ", ".join(h.text for h in proof.hypotheses)]
    for text in quantities(proof, [found.step for found in result.steps]):
        yield [(f"  {text}", "dim")]
    for found in troubles(found for found in result.binding if found.ill_posed):
        yield from trouble_lines(found, proof)
    for found in result.in_order:
        yield from _link_lines(found, result)
    if result.binding:
        yield from summary_lines(result, as_printed=False)


def _link_lines(found: StepResult, result: TheoremResult) -> Iterator[StyledLine]:
    step, statement = found.step, found.step.statement
    text = statement.text
    if statement.unread and len(text) > _LONGEST_UNREAD:
        text = f"{text[:_LONGEST_UNREAD]} ..."
    quiet = step.tentative and not found.fact
    told = found.ill_posed and not step.tentative
    how = f"cited: {step.trust.source}" if step.trust else as_text(method(found, result.proof))
    if step.trust and statement.unread:
        how += "; it could not be read, so no other link uses it"
    yield [
        f"{step.place.path}:{step.place.line}: ",
        (found.verdict, "yellow" if quiet else COLOURS[found.verdict]),
        f": {text}",
        (f"  [{how}]" if found.fact else "  [blocked]" if told else "", "dim"),
    ]
    yield from ([f"    {line}"] for line in details(found, result.proof) if not told)
    for assumption in (a for a in found.rests_on if a.source == ASSUMED_BY_LET):
        yield [f"    rests on {assumption.statement}, ", (assumption.source, COLOURS["assumed"])]
