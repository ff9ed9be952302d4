"""Results as JSON. Fields may be added to it, and never changed."""

from __future__ import annotations

import json
from collections.abc import Iterable
from dataclasses import asdict
from typing import Any

from pacproof.controls import printable_json
from pacproof.kernel import Counterexample
from pacproof.logic.term import TRUE
from pacproof.proofs.model.proof import Draft
from pacproof.proofs.model.results import StepResult, TheoremResult, is_inline
from pacproof.report.wording.counterexamples import fault
from pacproof.report.wording.errata import rank
from pacproof.report.wording.findings import suggested_annotations
from pacproof.report.wording.indices import unprimed
from pacproof.report.wording.outcomes import name_of, others, value_of
from pacproof.report.wording.sides import failure
from pacproof.syntax.printers.quoting import describe

FORMAT = 1
Json = dict[str, Any]


def dumps(data: Json) -> str:
    """One line."""
    return printable_json(json.dumps({"format": FORMAT, **data}))


def claim_data(identifier: object, claim: TheoremResult) -> Json:
    """The answer to a single question."""
    result, draft = claim.steps[0], claim.proof.draft
    data = {"id": identifier, "seconds": round(result.seconds, 3), **finding_data(result)}
    return {**data, "statement": result.step.statement.text, **(_reading(draft) if draft else {})}


def theorems_data(results: Iterable[TheoremResult], as_printed: bool = False) -> Json:
    return {"theorems": [_theorem(result, as_printed) for result in results]}


def _theorem(result: TheoremResult, as_printed: bool) -> Json:
    proof = result.proof
    data: Json = {
        "name": result.name,
        "title": proof.title,
        "source": proof.source,
        "verdict": result.verdict_as_printed if as_printed else result.verdict,
        "hypotheses": [hypothesis.text for hypothesis in proof.hypotheses],
        "rests_on": list(map(asdict, result.rests_on)),
        "steps": list(map(_step, result.in_order)),
        "errata": list(map(_step, result.errata)),
    }
    if draft := proof.draft:
        data |= {"document": draft.file, "annotated": bool(result.binding), **_reading(draft)}
    return data


def _reading(draft: Draft) -> Json:
    return {
        "quantities": {name: draft.spellings.get(name, name) for name in draft.signs},
        "warnings": list(draft.warnings),
    }


def _step(result: StepResult) -> Json:
    result = result.as_read
    step = result.step
    data = {
        "id": step.id,
        "kind": step.kind,
        "statement": step.statement.text,
        "conditions": [c.text for block in step.blocks for c in block.conditions],
        "file": step.place.file,
        "line": step.place.line,
        "cached": result.cached,
        "seconds": round(result.seconds, 3),
        "uses": [used.id for used in result.used],
        **finding_data(result),
    }
    if step.written[0]:
        data |= _link(result)
    if step.asymptotic:
        data["asymptotic"] = step.asymptotic
    if step.trust:
        data["source"] = step.trust.source
    if misprint := step.misprint:
        data |= {"where": misprint.where, "fix": misprint.fix, "affects": misprint.affects}
        said = {key: getattr(misprint, key) for key in ("error", "printed", "construction")}
        data |= {key: text for key, text in said.items() if text}
        data |= {"rank": rank(result), "fixed": [fix.id for fix in misprint.fixed]}
        if misprint.given is not None:
            data |= {"conditions": [], "given": [printed.text for printed in misprint.given]}
    return data


def _link(result: StepResult) -> Json:
    taking = [
        {"statement": x.statement, "file": x.place.file, "line": x.place.line, "from": x.origin}
        for x in result.taking
    ]
    optional = {
        "suspect": result.suspect,
        "repair": result.repair,
        "inline": is_inline(result.step),
        "quantities": dict(result.unread),
    }
    data = {"role": result.role, "latex": " ".join(result.step.written).strip(), "taking": taking}
    return data | {key: value for key, value in optional.items() if value}


def _joint_law(point: Counterexample) -> Json:
    rest = others(point)
    outcomes = [
        {"probability": describe(p), "values": {name_of(x): value_of(x, v) for x, v in row}}
        for p, row in point.outcomes
    ]
    data = {
        "outcomes": outcomes,
        "laws": rest.laws,
        "independent": [*map(describe, rest.independent)],
    }
    return {key: value for key, value in data.items() if value}


def finding_data(result: StepResult) -> Json:
    data: Json = {
        "verdict": result.verdict,
        "method": result.method,
        "rests_on": list(map(asdict, result.rests_on)),
    }
    point = result.counterexample
    if point is not None:
        values: Json = dict(result.point or {})
        # The lists run in step, so together they give the joint distribution.
        for probability, outcome in point.outcomes:
            for variable, value in outcome:
                shown = value_of(variable, value) if variable.sort == "vector" else describe(value)
                entry = {"value": shown, "probability": describe(probability)}
                values.setdefault(describe(variable), []).append(entry)
        data |= {"counterexample": values, **_joint_law(point)}
    if result.witness:
        data |= {"counterexample": dict(result.witness.data), "explanation": result.witness.text}
    if check := result.step.statement.check:
        data["range"] = check.range
        if result.fact and check.claim is not TRUE:
            data["yields"] = describe(check.claim)
    if result.family:
        data |= {"counterexample": result.point, "parameter": result.family.parameter.name}
    if result.constants and result.fact:
        sides = {"lower": result.constants.lower, "upper": result.constants.upper}
        data["constants"] = {side: describe(c) for side, c in sides.items() if c is not None}
        data["bound"] = describe(result.fact.claim)
    if point and (found := fault(point, result.step)):
        data["failed" if point.term is None else "term"] = describe(found.term)
        if found.indices:
            data["indices"] = {index.name: describe(value) for index, value in found.indices}
    for key, term in (("side_condition", result.side_condition), ("stuck", result.stuck)):
        if term is not None:
            data[key] = describe(unprimed(term, result.step))
    optional = {
        "sides": point and failure(point).sides,
        "clash": result.clash,
        "blocked_by": result.blocked_by,
        "advice": result.advice,
        "suggestion": suggested_annotations(result),
        "cases": result.cases,
        "evidence": result.evidence,
        "beside": result.beside,
    }
    data |= {key: value for key, value in optional.items() if value}
    if (hypothesis := result.ill_posed) and hypothesis.place:
        data["ill_posed"] = {"statement": hypothesis.text, "line": hypothesis.place.line}
    if not result.witnessed:
        data["witnessed"] = False
    return data
