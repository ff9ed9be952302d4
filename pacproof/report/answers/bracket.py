"""The best constant, as text and as JSON."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import asdict

from pacproof.proofs.model.best_constant import Bracket
from pacproof.proofs.model.results import StepResult
from pacproof.report.json_data import Json, finding_data
from pacproof.report.terminal.styles import StyledLine
from pacproof.report.wording.findings import details

_COLOURS = {"holds": "green", "open": "bold yellow", "fails": "bold red"}


def bracket_data(found: Bracket) -> Json:
    fields = ("proved", "refuted", "exact", "attained", "verdict", "constant", "direction")
    flags = ("monotone", "holds_beyond", "fails_beyond", "witnessed")
    data: Json = {name: getattr(found, name) for name in (*fields, *flags)}
    data["undecided"] = [{"value": value, "verdict": word} for value, word in found.undecided]
    data["rests_on"] = list(map(asdict, found.rests_on))
    failure = finding_data(_failure(found))
    return data | {
        key: failure[key] for key in ("counterexample", "term", "indices") if key in failure
    }


def bracket_lines(found: Bracket, remarks: Sequence[str] = ()) -> Iterator[StyledLine]:
    """`remarks` are about the claim, and go below its hypotheses."""
    proof, name = found.proof, found.constant
    yield [(_headline(found), _COLOURS[found.standing])]
    yield [f"    claim    {proof.steps[0].statement.text}"]
    if proof.hypotheses:
        yield [f"    given    {', '.join(hypothesis.text for hypothesis in proof.hypotheses)}"]
    yield from ([f"    {remark}"] for remark in remarks)
    worse, better = (">=", "<=") if found.direction == "minimize" else ("<=", ">=")
    if found.proved is not None and found.verdict != "always":
        yield [f"    proved   for {name} {worse if found.holds_beyond else '='} {found.proved}"]
    if not found.witnessed:
        yield ["             no allowed point was found"]
    if found.refuted is not None:
        yield [f"    refuted  for {name} {better if found.fails_beyond else '='} {found.refuted}"]
    if (point := found.counterexample) is not None:
        lines = details(_failure(found), proof, point.goal.claim)
        if lines and found.refuted is not None:
            lines[0] = f"with {name} = {found.refuted}, {lines[0]}"
        yield from ([f"             {line}"] for line in lines)
    for verdict in dict.fromkeys(word for _, word in found.undecided):
        values = ", ".join(value for value, word in found.undecided if word == verdict)
        yield [f"    {verdict:8} for {name} = {values}"]
    yield from ([f"    {note}"] for note in _notes(found))
    for assumption in found.rests_on:
        yield [f"    rests on {assumption.id}: {assumption.statement} ({assumption.source})"]


def _failure(found: Bracket) -> StepResult:
    verdict = found.counterexample.verdict if found.counterexample else "unknown"
    return StepResult(found.proof.steps[0], verdict, counterexample=found.counterexample)


def _headline(found: Bracket) -> str:
    name = found.constant
    best = f"the {'smallest' if found.direction == 'minimize' else 'largest'} {name}"
    match found.verdict:
        case "always":
            end = f", so {best} is {found.exact}" if found.exact else ""
            return f"the claim holds for every allowed {name}{end}"
        case "never":
            return f"the claim fails for every allowed {name}"
        case "vacuous":
            return f"vacuous: the hypotheses contradict each other, whatever {name} is"
        case "undefined":
            return "undefined: a term has no value at an allowed point"
    if found.exact is not None and found.attained:
        return f"{best} is exactly {found.exact}"
    if found.exact is not None:
        return f"the threshold for {name} is exactly {found.exact}, where the claim just fails"
    if found.proved is None:
        return f"no value of {name} was found for which the claim could be proved"
    if found.refuted is None:
        return f"no value of {name} was found for which the claim could be refuted"
    ends = [found.refuted, found.proved][:: 1 if found.direction == "minimize" else -1]
    subject = best if found.fails_beyond else f"a threshold for {name}"
    loose = ", which is wider than 0.1%" if found.verdict == "loose" else ""
    return f"{subject} is between {ends[0]} and {ends[1]}{loose}"


def _notes(found: Bracket) -> Iterator[str]:
    if found.verdict not in ("tight", "loose"):
        return
    name = found.constant
    better, worse = ("smaller", "larger")[:: 1 if found.direction == "minimize" else -1]
    if found.monotone:
        yield f"the claim is monotone in {name}: where it holds, it holds for every {worse} {name}"
    else:
        doubts = [f"a {better} {name} may work too"] * (not found.fails_beyond and not found.exact)
        doubts += [f"a {worse} {name} may fail"] * (not found.holds_beyond)
        effect = f": {', and '.join(doubts)}" if doubts and found.proved else ""
        yield f"the claim was not shown to be monotone in {name}{effect}"
    if found.proved is not None and found.refuted is None and not found.monotone:
        other = "maximize" if found.direction == "minimize" else "minimize"
        yield f"if the claim gets easier as {name} gets {better}, use --{other}"
    if any(verdict == "unknown" for _, verdict in found.undecided) and found.verdict == "loose":
        yield "allow more time with --timeout, or " * found.late + "tighten a smaller step"
