"""A step that does not hold, and an erratum: what was found, with a plot if it is refuted."""

from __future__ import annotations

from collections.abc import Iterator

from pacproof.proofs.model.proof import Declaration, Proof
from pacproof.proofs.model.results import StepResult
from pacproof.report.site.chart import chart, is_logarithmic
from pacproof.report.site.contents import anchor
from pacproof.report.site.curves import Curves, curves
from pacproof.report.site.markup import badge, text
from pacproof.report.site.mathml import Typesetter
from pacproof.report.site.wording import declared, opening
from pacproof.report.wording.findings import details, telling
from pacproof.syntax.printers.quoting import describe

_LONGEST_LABEL = 40
"""The size of the largest term that a legend spells out."""


def findings(result: StepResult, proof: Proof) -> str:
    math = Typesetter(proof.symbols)
    typeset = {}
    if result.counterexample:
        values = telling(result.counterexample).values
        plain = ", ".join(f"{describe(x)} = {describe(value)}" for x, value in values)
        shown = ", ".join(math(x) + math(value, "=") for x, value in values)
        typeset[f"at {plain}"] = f"at {shown}"
    lines = (typeset.get(line) or text(line) for line in details(result, proof))
    return f'<ul class="findings">{"".join(f"<li>{line}</li>" for line in lines)}</ul>'


def figure(result: StepResult, proof: Proof) -> str:
    found = curves(result)
    if found is None:
        return ""
    math = Typesetter(proof.symbols)
    names = ("", "") if result.family else ("left side", "right side")
    keys = ""
    for side, name, term in zip(("left", "right"), names, found.sides, strict=True):
        formula = math(term) if term.size <= _LONGEST_LABEL or not name else ""
        keys += (
            f'<div><span class="key {side}"></span>{": ".join(filter(None, [name, formula]))}</div>'
        )
    along = "" if found.variable is None else f'<div class="abscissa">{math(found.variable)}</div>'
    drawing = chart(found, f"Both sides of {result.step.statement.text}")
    caption = " ".join(_caption(found))
    return f"<figure>{drawing}<figcaption>{along}{keys}<p>{caption}</p></figcaption></figure>"


def _caption(found: Curves) -> Iterator[str]:
    if found.variable is None:
        yield "The two sides at the counterexample."
        return
    yield "Dotted: the counterexample." if found.through else "Along the family of counterexamples."
    if any(sample.fails for sample in found.samples):
        yield "Red: samples at which it fails."
    if not all(sample.allowed for sample in found.samples):
        yield "Grey: the hypotheses were not found to hold."
    if is_logarithmic(found):
        yield "The vertical scale is logarithmic."


def erratum(result: StepResult, proof: Proof, plot: str, identified: bool) -> str:
    """A card with the printed form, what was found and the fix."""
    step, misprint, math = result.step, result.step.misprint, Typesetter(proof.symbols)
    assert misprint is not None
    own = misprint.given is not None
    given = [math.statement(h) for h in (misprint.given or () if own else proof.hypotheses)]
    context = [f"Given {', '.join(given)}."] if given else []
    for entry in proof.entries[: proof.entries.index(step)]:
        if isinstance(entry, Declaration) and entry.blocks and entry.blocks[-1] in step.blocks:
            context.append(f"Let {declared(entry, math)}.")
    context += [f"{opening(block, math)}." for block in step.blocks if block.conditions and not own]
    if result.standing == "holds":
        gap = result.verdict == "unjustified"
        tone, kind = "open" if gap else "fails", "A gap" if gap else "An error"
        heading = f"{badge(tone, result.verdict)} <b>{kind} in the {misprint.affects}</b>"
    else:
        tone = result.standing
        heading = f"{badge(tone, 'not confirmed')} <b>Listed as an error, but {result.verdict}</b>"
    rows = {
        "Where": text(misprint.where),
        "As printed": math.statement(step.statement),
        "Setting": "" if step.statement.check else " ".join(context),
        "Found": findings(result, proof) if any(details(result, proof)) else "",
        "Fix": text(misprint.fix),
    }
    listed = "".join(f"<dt>{name}</dt><dd>{row}</dd>" for name, row in rows.items() if row)
    identity = f' id="{text(anchor(step))}"' * identified
    return (
        f'<article class="card erratum {tone}"{identity}>'
        f"<h3>{heading}</h3><dl>{listed}</dl>{plot}</article>"
    )
