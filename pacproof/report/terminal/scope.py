"""One scope of a paper as text: every link, or only what needs the reader."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from pacproof.kernel import Assumption
from pacproof.proofs.model.proof import Declaration, Proof
from pacproof.proofs.model.results import StepResult, TheoremResult, is_inline
from pacproof.report.terminal.styles import StyledLine
from pacproof.report.terminal.theorem import COLOURS, summary_lines, trouble_lines
from pacproof.report.wording.entries import declared
from pacproof.report.wording.findings import details, method, quantities, troubles
from pacproof.report.wording.grounds import Grounds
from pacproof.report.wording.links import is_loose, label, lines_of, reading, stand_ins, taken
from pacproof.report.wording.sentences import as_text
from pacproof.report.wording.spellings import spelled

_LONGEST_UNREAD = 200


def every_link_lines(result: TheoremResult, grounds: Grounds) -> Iterator[StyledLine]:
    proof = result.proof
    yield [(proof.title, "bold"), ("" if result.binding else "  (no annotations)", "dim")]
    yield from _setting_lines(result, result.steps)
    for found in troubles(found for found in result.binding if found.ill_posed):
        yield from trouble_lines(found, proof)
    for found in result.in_order:
        if found.suspect:
            yield from trouble_lines(found, proof)
        else:
            yield from _link_lines(found, proof, grounds)
    if result.binding:
        yield from summary_lines(result, as_printed=False)


def annotated_lines(result: TheoremResult, grounds: Grounds) -> Iterator[StyledLine]:
    """What keeps an annotated scope from holding, its verdict, and what it rests on."""
    proof = result.proof
    wrong = [found for found in result.in_order if found.standing != "holds"]
    wrong = [found for found in wrong if not (is_loose(found) or found.suspect)]
    if wrong:
        yield [(proof.title, "bold")]
        yield from _setting_lines(result, wrong)
    for found in troubles(wrong):
        yield from trouble_lines(found, proof)
        yield from _indented(_stand_ins(found))
    yield from summary_lines(result, as_printed=False)
    if result.verdict == "open" and not wrong:
        loose = (x for x in result.in_order if x.standing == "open" and not is_inline(x.step))
        yield [f"  only for links with no annotation: {lines_of(loose, proof.place)}"]
    yield from _ground_lines(result.rests_on, proof, grounds, "  ")


def _setting_lines(result: TheoremResult, shown: Iterable[StepResult]) -> Iterator[StyledLine]:
    proof = result.proof
    for entry in proof.entries:
        if isinstance(entry, Declaration):
            yield [("  let ", "bold"), spelled(as_text(declared(entry)), proof)]
    if proof.hypotheses:
        yield [("  given ", "bold"), spelled(", ".join(h.text for h in proof.hypotheses), proof)]
    steps = [found.step for found in shown if found.read is None]
    for text in quantities(proof, steps):
        yield [(f"  {text}", "dim")]


def _link_lines(found: StepResult, proof: Proof, grounds: Grounds) -> Iterator[StyledLine]:
    step, text = found.step, reading(found, proof)
    is_unread = step.statement.unread and found.read is None
    if is_unread and len(text) > _LONGEST_UNREAD:
        text = f"{text[:_LONGEST_UNREAD]} ..."
    quiet = is_loose(found) and not found.fact and found.role == "step"
    told = found.ill_posed and not step.tentative
    how = f"cited: {step.trust.source}" if step.trust else as_text(method(found.as_read, proof))
    if step.trust and is_unread:
        how += "; it could not be read, so no other link uses it"
    yield [
        f"{step.place.path}:{step.place.line}: ",
        (label(found), "yellow" if quiet else COLOURS[label(found)]),
        f": {text}",
        (f"  [{spelled(how, proof)}]" if found.fact else "  [blocked]" if told else "", "dim"),
        ("  [in the text]" if is_inline(step) else "", "dim"),
    ]
    if not told and (found.role == "step" or found.suggestion):
        yield from _indented(details(found, proof))
    yield from _indented(_stand_ins(found))
    if found.fact:
        yield from _indented(map(as_text, taken(found)))
    own = proof.assumption_id(step)
    yield from _ground_lines((a for a in found.rests_on if a.id != own), proof, grounds, "    ")


def _stand_ins(found: StepResult) -> Iterable[str]:
    """Unless they are among its details."""
    return () if found.is_binding else map(as_text, stand_ins(found))


def _indented(lines: Iterable[str]) -> Iterator[StyledLine]:
    return ([f"    {line}"] for line in lines)


def _ground_lines(
    assumptions: Iterable[Assumption], proof: Proof, grounds: Grounds, margin: str
) -> Iterator[StyledLine]:
    for ground in (grounds.of(assumption, proof) for assumption in assumptions):
        where = f"{ground.where}: " if ground.step else ""
        source = ground.source, COLOURS["assumed"]
        yield [f"{margin}rests on {where}{ground.statement}, ", source]
