"""Functions and vectors survive a certificate, and its replay says what was proved."""

import pytest

from pacproof.kernel import instantiate, suppose
from pacproof.kernel.certificate import replay_certificate
from pacproof.logic.domain import domain
from pacproof.logic.term import conjunction
from pacproof.proofs.authoring.questions import question
from pacproof.proofs.model.results import StepResult, TheoremResult
from pacproof.report.answers.replay import replayed_data
from pacproof.report.certificates import certificate
from pacproof.syntax.scope import Scope

KINDS = {"n": "int", "a(i)": "real", "f(x: vector)": "real", "u": "vector", "g(t)": "Vector(n)"}


def replayed(text, values=None):
    """A proof that has the claim as its hypothesis, perhaps at some `values`."""
    proof = question(text, [text], KINDS)
    [step] = proof.steps
    chosen = {proof.names[n]: Scope().standing_for(proof.names[n], v) for n, v in values or ()}
    fact = instantiate(suppose(step.claim), chosen)
    result = StepResult(step, "proved", fact=fact, defined=lambda: suppose(domain(fact.claim)))
    found = replay_certificate(certificate(TheoremResult(proof, (result,), ())))
    assert conjunction(*(claim.term for claim in found.claims)) is fact.claim
    return replayed_data(found)


@pytest.mark.parametrize(
    "text",
    [
        "Prod(a(i), (i, 1, n)) <= min(a(i), (i, 1, n))",
        "convex(f) implies f(2*u) <= Sup(f(v), v: vector, norm(v) <= 1)",
        "exists(g(i)[i] < norm(g(i), oo), (i, 1, n)) or Sum(g(i), (i, 1, n)) == 0",
    ],
)
def test_a_statement_is_replayed_as_it_was_written(text):
    data = replayed(text)
    assert data["hypotheses"] == [data["proved"][0]["statement"]] == [text]
    assert not any("dim" in line or "'" in line for line in data["declarations"])


def test_a_formula_for_a_function_is_replayed():
    data = replayed("a(n) <= f(u)", [("a", "k -> k^2"), ("f", "x -> dot(x, x)")])
    assert data["proved"][0]["statement"] == "n^2 <= dot(u, u)"
    assert data["declarations"] == ["a(x), f(x: vector): real", "n: integer", "u: vector"]
