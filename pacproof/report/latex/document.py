"""Checked theorems as a LaTeX document, or as a piece of one."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from pacproof.proofs.model.proof import Declaration, Proof, Step
from pacproof.proofs.model.results import TheoremResult
from pacproof.report.latex.errata import errata_of, errata_report
from pacproof.report.latex.notation import ProofNotation, sentence
from pacproof.report.latex.preamble import MACROS, PACKAGES
from pacproof.report.latex.proof import ProofBody
from pacproof.report.latex.text import escape
from pacproof.report.wording.errata import confirmed
from pacproof.report.wording.sentences import counted, listed

_LEGEND = r"""Each line was checked by pacproof, and is proved for all allowed values unless it is
marked. \pacassumed{Assumed} steps are cited or argued in prose. \pacchecked{Checked} steps hold on
a stated finite range only. A mark in \pacfailed{red} means that a step is not proved.
The connecting prose is not checked."""


def document(
    results: Sequence[TheoremResult],
    *,
    fragment: bool = False,
    errata: bool = False,
    explain: bool = False,
) -> str:
    r"""With `fragment`, a piece to ``\input``. With `errata`, only those."""
    body = errata_report(results, fragment) if errata else _theorems(results, fragment, explain)
    lines = [r"\begin{pacpart}", *body, r"\end{pacpart}"]
    if fragment:
        return "\n".join([MACROS, *lines, ""])
    return "\n".join([PACKAGES, MACROS, r"\begin{document}", *lines, r"\end{document}", ""])


def _theorems(results: Sequence[TheoremResult], fragment: bool, explain: bool) -> Iterator[str]:
    labels = _labels(results)
    several = len(results) > 1 and not fragment
    if several:
        yield from (r"\section*{Checked derivations}", _LEGEND, r"\par\medskip")
        for result in results:
            label = labels[result.proof]
            yield (
                rf"\paclink{{{label}}}{{{escape(result.proof.title)}}}\quad"
                rf"{{\small {_standing(result)}}}\dotfill\pageref{{{label}}}\par"
            )
    for number, result in enumerate(results, 1):
        notation = ProofNotation(result.proof)
        yield ""
        if several:
            yield r"\par\vskip0pt plus 8\baselineskip\penalty-200\vskip0pt plus -8\baselineskip"
            yield r"\bigskip\hrule\nobreak\medskip"
            # Each proof is numbered from 1, as on its web page. hyperref needs distinct anchors.
            yield rf"\setcounter{{equation}}{{0}}\def\theHequation{{{number}.\arabic{{equation}}}}"
        proof = result.proof
        stated = notation.needed([*proof.hypotheses, *(s.statement for s in proof.conclusions)], ())
        yield from _statement(result, notation, stated, labels[proof])
        if result:
            yield r"\begin{proof}"
        else:
            yield r"\begin{proof}[Attempted proof]\renewcommand{\qedsymbol}{\pacfailed{Not proved}}"
        yield from ProofBody(result, notation, labels, explain).lines(stated)
        yield r"\end{proof}"
        yield from _rests_on(result, labels)
        yield from errata_of(result)
    if not fragment and not several:
        yield rf"\par\vfill{{\footnotesize {_LEGEND}\par}}"


def _labels(results: Sequence[TheoremResult]) -> dict[Proof, str]:
    """Files in different folders may have one name."""
    seen: Counter[str] = Counter()
    labels = {}
    for result in results:
        name = re.sub("[^A-Za-z0-9]", "-", result.name)
        seen[name] += 1
        labels[result.proof] = f"pac:{name}" + (f".{seen[name]}" if seen[name] > 1 else "")
    return labels


def _standing(result: TheoremResult) -> str:
    if not result:
        fate = "its check fails" if result.verdict == "fails" else "its check is undecided"
        return rf"\pacfailed{{Not proved: {fate}}}"
    if result.rests_on:
        return rf"holds, given \pacassumed{{{counted(len(result.rests_on), 'assumption')}}}"
    if any(found.verdict == "checked" for found in result.steps):
        return r"holds, with \pacchecked{finite checks}"
    return "holds"


def _statement(
    result: TheoremResult, notation: ProofNotation, stated: list[Declaration], label: str
) -> Iterator[str]:
    proof = result.proof
    yield rf"\renewcommand{{\pacheading}}{{{escape(proof.title)}}}"
    source = rf"[{{{escape(proof.source)}}}]" if proof.source else ""
    yield rf"\begin{{pactheorem}}{source}\pacanchor{{{label}}}"
    if not result:
        yield f"{_standing(result)}."
    if stated:
        yield notation.declare(stated)
    if proof.hypotheses:
        yield f"Assume that {notation.conditions(proof.hypotheses)}."
    claims = [_conclusion(step, notation) for step in proof.conclusions]
    lead = "Then" if result else "It is claimed that"
    if not claims:
        yield f"{lead} the steps below hold."
    else:
        yield lead
        yield r"\packeep\begin{list}{}{\leftmargin=3em \topsep=2pt \itemsep=2pt}\raggedright"
        for number, claim in enumerate(claims, 1):
            mark = rf"\upshape(\romannumeral {number})" if len(claims) > 1 else ""
            yield rf"\item[{mark}] {{}}{claim}{'.' if number == len(claims) else ';'}"
        yield r"\end{list}"
    yield r"\end{pactheorem}"
    remarks = [f"This {_standing(result)}."] if result and _standing(result) != "holds" else []
    misprints = [found.step.misprint for found in confirmed(result.errata)]
    if parts := sorted({misprint.affects for misprint in misprints if misprint}, reverse=True):
        remarks.append(f"The source's {listed(parts)} needed correction: see the errata below.")
    if remarks:
        yield rf"\pacremark{{{' '.join(remarks)}}}"


def _conclusion(step: Step, notation: ProofNotation) -> str:
    if step.statement.check:
        return rf"\pacchecked{{Finite check:}} {notation.claim(step.statement)}"
    claim = rf"\(\displaystyle {notation.math(step.statement.formula.syntax)}\)"
    if step.asymptotic:
        claim += rf"\quad{{\upshape\small(informally, {notation.inline(step.asymptotic)})}}"
    return claim


def _rests_on(result: TheoremResult, labels: Mapping[Proof, str]) -> Iterator[str]:
    if not result.rests_on:
        return
    homes = _assumed_steps(result.proof)
    yield r"{\packeep\pacassumed{Rests on} these assumptions, which are not proved here."
    yield r"\begin{list}{}{\leftmargin=2.5em \topsep=2pt \itemsep=1pt}\small\raggedright"
    for number, assumption in enumerate(result.rests_on, 1):
        found = [(p, s) for p, s in homes if f"{p.name}:{s.id}" == assumption.id]
        found = [(p, s) for p, s in found if s.statement.text == assumption.statement]
        if len(found) != 1:
            text = f"{escape(assumption.statement)}. {escape(assumption.source)}"
        else:
            (home, step), notation = found[0], ProofNotation(found[0][0])
            text = notation.claim(step.statement)
            if conditions := [c for block in step.blocks for c in block.conditions]:
                text += f", where {notation.conditions(conditions)}"
            if home is result.proof:
                text += ", in the proof above"
            else:
                page = rf" (page~\pageref{{{labels[home]}}})" if home in labels else ""
                text += f", in {escape(home.title)}{page}. {notation.prose(assumption.source)}"
        yield rf"\item[{number}.] {{}}{sentence(text)}"
    yield r"\end{list}}"


def _assumed_steps(proof: Proof) -> list[tuple[Proof, Step]]:
    """Its own, and those of every theorem that it names as a reason, however indirectly."""
    return [(each, step) for each in proof.with_all_used for step in each.steps if step.trust]
