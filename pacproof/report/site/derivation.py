"""A theorem's statement, and its proof with a verdict on each line."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby
from os.path import basename

from pacproof.logic.term import TRUE, conjuncts
from pacproof.proofs.model.proof import Block, Declaration, Note, ProofEntry, Step, Use
from pacproof.proofs.model.results import StepResult, TheoremResult
from pacproof.report.site.contents import Contents, anchor
from pacproof.report.site.faults import figure, findings
from pacproof.report.site.markup import badge, link, text
from pacproof.report.site.mathml import Typesetter
from pacproof.report.site.wording import declared, opening
from pacproof.report.terminal.theorem import shown_entries
from pacproof.report.wording.citations import Citations
from pacproof.report.wording.findings import counted, method, quantities, untested
from pacproof.syntax.printers.latex import RELATIONS

_LEADS = {"conclusion": "Therefore ", "cover": "The cases cover: ", "cases": "In every case, "}
_MOST_FACTS = 5


def standing(result: TheoremResult) -> str:
    """The verdict, which never comes without what it rests on."""
    if result.verdict == "holds" and result.rests_on:
        return f"holds, given {counted(len(result.rests_on), 'assumption')}"
    return result.verdict


def _sentence(entry: ProofEntry) -> object:
    """Neighbouring declarations share a sentence if this is the same for them."""
    return (entry.kind, entry.blocks) if isinstance(entry, Declaration) else None


class Derivation:
    def __init__(self, result: TheoremResult, contents: Contents) -> None:
        self.result, self.proof, self.contents = result, result.proof, contents
        self.math = Typesetter(self.proof.symbols)
        self.found = {found.step: found for found in result.steps}
        self.citations = Citations(result)
        entries = shown_entries(result)
        begins = next((n for n, e in enumerate(entries) if isinstance(e, Block | Step)), 0)
        while begins and isinstance(entries[begins - 1], Note):
            begins -= 1
        self.setting, self.body = entries[:begins], entries[begins:]

    def statement(self) -> str:
        verdict = self.result.verdict
        words = {
            "holds": f"It {standing(self.result)}.",
            "fails": "It fails: the check does not establish this statement.",
            "open": "It is open: the check does not establish this statement.",
        }
        if self.proof.draft:
            words = {
                verdict: f"Verdict on its displays: {standing(self.result)}. Prose is not read."
            }
        parts = [f'<p class="standing">{words[verdict]}</p>', *self._entries(self.setting)]
        if given := ", ".join(map(self.math.statement, self.proof.hypotheses)):
            parts.append(f'<p class="prose">Suppose that {given}.</p>')
        parts += (f'<p class="small">{text(line)}.</p>' for line in quantities(self.proof))
        if self.proof.conclusions:
            parts.append(f"<p>{'Then' if verdict == 'holds' else 'The claim is that'}</p>")
        for step in self.proof.conclusions:
            found = self.found[step]
            mark = "" if found.verdict == "proved" else f" {badge(found.verdict)}"
            parts.append(f'<div class="formula claim">{self._claim(step)}{mark}</div>')
        return f'<section class="card {verdict}">{"".join(parts)}</section>'

    def steps(self) -> str:
        return "\n".join(self._entries(self.body))

    def _entries(self, entries: list[ProofEntry]) -> Iterator[str]:
        depth = 0
        for lets, run in groupby(entries, _sentence):
            group = list(run)
            for entry in group[:1] if lets else group:
                yield "</div>" * (depth - len(entry.blocks))
                depth = len(entry.blocks)
                if isinstance(entry, Declaration):
                    phrases = (declared(e, self.math) for e in group if isinstance(e, Declaration))
                    yield f'<p class="prose">Let {"; ".join(phrases)}.</p>'
                elif isinstance(entry, Note):
                    yield f"<p>{text(entry.text)}</p>"
                elif isinstance(entry, Block):
                    depth += 1
                    heading = opening(entry, self.math)
                    yield f'<div class="block"><p class="prose"><b>{heading}:</b></p>'
                else:
                    yield self._step(self.found[entry])
        yield "</div>" * depth

    def _claim(self, step: Step) -> str:
        claim = self.math.statement(step.statement)
        if step.asymptotic:
            claim += (
                f', read as {self.math(step.asymptotic)} <span class="small">(unchecked)</span>'
            )
        return claim

    def _step(self, found: StepResult) -> str:
        step = found.step
        # A link that fails is given whole, as its plot and its findings speak of both sides.
        continued = step.link is not None and not step.first_link and found.fact is not None
        if continued and step.link:
            claim = self.math(step.link[2], RELATIONS[step.link[1]])
        else:
            claim = _LEADS.get(step.kind, "") * bool(found.fact) + self._claim(step)
        how = text(method(found, self.proof)) if found.verdict == "proved" else ""
        if isinstance(step.reason, Use) and (address := self.contents.address(step.reason.proof)):
            title = step.reason.proof.title
            names = (text(step.reason.proof.name), text(title))
            named = next((name for name in names if name in how), "")
            cited = link(address, title)
            how = how.replace(named, cited, 1) if named else f"{how} ({cited})"
        restated = [line] if (line := self.citations.line(step)) is not step else []
        if grounds := restated or self.citations.grounds(step):
            how += f"{how and ', '}by {self.citations.listed(grounds, self._reference, '–')}"
        number = "" if restated or not self.citations.number(step) else self._number(step)
        more = "".join(self._more(found))
        more = more and f'<div class="more">{more}</div>'
        return (
            f'<div class="step {found.verdict}{" continued" * continued}" '
            f'id="{text(anchor(step))}">'
            f'<span class="number" title="line {step.place.line}">{number}</span>'
            f'<div class="formula">{claim}</div>'
            f'<div class="reason">{badge(found.verdict)} {how}</div>{more}</div>'
        )

    def _number(self, step: Step) -> str:
        return f"({self.citations.number(step)})"

    def _reference(self, step: Step) -> str:
        return link(f"#{anchor(step)}", self._number(step))

    def _more(self, found: StepResult) -> Iterator[str]:
        step = found.step
        if step.trust:
            yield f"<p><em>{step.trust.kind.capitalize()}:</em> {text(step.trust.source)}</p>"
        if not found.fact:
            yield findings(found, self.proof) + figure(found, self.proof)
            file = text(basename(step.place.file))
            yield f'<p class="small">This is line {step.place.line} of {file}.</p>'
            return
        if step.trust and found.evidence:
            yield f'<p class="small">Evidence, which is no proof: {text(found.evidence)}</p>'
        elif found.beside:
            yield f'<p class="small">Note: {text(untested(found))}</p>'
        elif found.verdict == "checked":
            yield f'<p class="small">{text(method(found, self.proof))}</p>'
        if found.constants:
            yield f'<p class="prose">Explicitly, {self.math(found.fact.claim)}.</p>'
        if step.statement.check and step.claim is not TRUE:
            facts = [self.math(fact) for fact in conjuncts(step.claim)]
            facts = facts if len(facts) <= _MOST_FACTS else [*facts[:3], "…", facts[-1]]
            yield f'<p class="prose">So {", ".join(facts)}.</p>'
        if found.explanation:
            yield f"<details><summary>How it was proved</summary>{self._explained(found)}</details>"

    def _explained(self, found: StepResult) -> str:
        lines = []
        for line in found.explanation:
            words = (text(p) if isinstance(p, str) else self.math(p) for p in line.parts)
            indent = f"margin-left:{min(line.depth, 6)}em"
            lines.append(f'<p class="prose" style="{indent}">{"".join(words)}</p>')
        return "".join(lines)
