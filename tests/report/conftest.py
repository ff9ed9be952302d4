import pytest

from pacproof.kernel import Goal, confirm
from pacproof.logic.term import num
from pacproof.proofs.authoring.questions import question
from pacproof.proofs.model.results import StepResult, TheoremResult
from pacproof.syntax.scope import Scope
from pacproof.theories.vectors.symbols import UNNAMED


def _found_at(claim, values, assume=(), kinds=None, dimension=None):
    """The result of a claim at a chosen point, so that no test depends on what the search finds."""
    proof = question(claim, assume, kinds or {})
    [step] = proof.steps
    point = {proof.names[n]: Scope().standing_for(proof.names[n], v) for n, v in values.items()}
    if dimension is not None:
        point[UNNAMED] = num(dimension)
    found = confirm(Goal(step.claim, proof.given, variables=step.variables), point)
    result = StepResult(step, found.verdict, "counterexample", counterexample=found)
    return TheoremResult(proof, (result,), ())


@pytest.fixture
def found_at():
    return _found_at
