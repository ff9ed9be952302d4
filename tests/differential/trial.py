"""Puts generated formulas to pacproof, as ``prove --batch`` does."""

from pacproof.lemmas import library
from pacproof.proofs.authoring.questions import question
from pacproof.proofs.checking.run import check
from pacproof.proofs.model.errors import TheoremError
from pacproof.report.json_data import claim_data
from pacproof.syntax.errors import FormulaError


def answers(cases, timeout, jobs=1):
    """The JSON for each case. One that is refused has the verdict `error`."""
    found, proofs = {}, {}
    for k, case in enumerate(cases):
        asked = case.question()
        try:
            proofs[k] = question(asked["claim"], asked["assume"], asked["vars"])
        except (FormulaError, TheoremError) as error:
            found[k] = {"verdict": "error", "advice": error.cause}
    results = check(list(proofs.values()), library, timeout=timeout, jobs=jobs, cache=False)
    found |= {k: claim_data(k, result) for k, result in zip(proofs, results, strict=True)}
    return [found[k] for k in range(len(cases))]


def is_fault(answer):
    """Every generated formula is well formed, so a refusal is a fault, as a crash is."""
    advice = answer.get("advice", "")
    return answer["verdict"] == "error" or "crashed" in advice or "process died" in advice
