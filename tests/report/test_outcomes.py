"""How the random variables of a counterexample are shown, in each output."""

import json
from itertools import product

import pytest
from flint import fmpq

from pacproof.kernel import Goal, confirm
from pacproof.logic.term import num, subterms
from pacproof.proofs.authoring.questions import question
from pacproof.proofs.model.results import StepResult, TheoremResult
from pacproof.report.json_data import claim_data, dumps
from pacproof.report.latex.notation import ProofNotation
from pacproof.report.latex.sentences import paragraph
from pacproof.report.site import site
from pacproof.report.wording.findings import details, findings
from pacproof.report.wording.sentences import as_text
from pacproof.syntax.scope import Scope
from pacproof.theories.vectors.symbols import listed

KINDS = {
    "A": "event",
    "X(i)": "random",
    "V": "random Vector(2)",
    "s(i)": "Rademacher",
    "Z(i)": "Normal(0, 1)",
    "U": "Uniform(0, 1)",
}


def member(text):
    scope = Scope()
    scope.declare_all(KINDS)
    claim = scope.claim(text if text == "A" else f"{text} == {text}")
    return next(part for part in subterms(claim) if part.law)


def failing(claim, names=(), rows=(), **model):
    """At equally likely outcomes."""

    def exact(value):
        return listed([*map(num, value)]) if isinstance(value, list) else fmpq(value)

    proof, keys = question(claim, (), KINDS), [*map(member, names)]
    [step] = proof.steps
    space = [(fmpq(1, len(rows)), dict(zip(keys, map(exact, row), strict=True))) for row in rows]
    found = confirm(Goal(step.claim), {}, outcomes=space, **model)
    result = StepResult(step, found.verdict, "counterexample", counterexample=found)
    return TheoremResult(proof, (result,), ())


def lines(result):
    return details(result.steps[0], result.proof)


def data(result):
    return json.loads(dumps(claim_data("claim", result)))


@pytest.fixture
def mixed():
    rows = [(5, 1, [1, 0], 2), (0, -1, [0, 3], 0)]
    return failing(
        "Mean(X(1) | V) <= X(2) + Ind(A)", ["X(2)", "A", "V", "X(1)"], [*rows, (0, 0, [1, 0], 2)]
    )


def test_each_outcome_is_a_column(mixed):
    assert lines(mixed) == [
        "  probability |     1/3     1/3     1/3",
        "  ------------+------------------------",
        "  A           |    true   false   false",
        "  V           |  [1, 0]  [0, 3]  [1, 0]",
        "  X(1)        |       2       0       2",
        "  X(2)        |       5       0       0",
        "where A = false, V = [1, 0], X(1) = 2, X(2) = 0, "
        "the left side is 2, and the right side is 0",
    ]


def test_json_has_each_outcome_and_still_the_lists_that_run_in_step(mixed):
    values = {"A": True, "V": ["1", "0"], "X(1)": "2", "X(2)": "5"}
    assert data(mixed)["outcomes"][0] == {"probability": "1/3", "values": values}
    assert data(mixed)["counterexample"]["V"][1] == {"value": ["0", "3"], "probability": "1/3"}


def test_every_output_has_the_table(mixed):
    [result], proof = mixed.steps, mixed.proof
    [sentence] = findings(result, proof)
    assert as_text(sentence).startswith("with probability 1/3: A = true, V = [1, 0], X(1) = 2")
    assert r"\(X(2)\) & \(5\) & \(0\) & \(0\)" in paragraph([sentence], ProofNotation(proof))
    assert r"X(2) & 5 & 0 & 0" in result._repr_markdown_()
    assert site([mixed])["claim.html"].count("<td>") == 12


def test_a_long_table_is_shown_by_its_independent_parts():
    names, signs = [f"s({i})" for i in range(1, 6)], list(product((1, -1), repeat=5))
    result = failing("Mean(Sum(s(i), (i, 1, 5))^2) <= 4", names, signs)
    assert lines(result)[0] == "s(1), s(2), ..., s(5): each has this law, independently of all else"
    assert lines(result)[3] == "  s(1)        |    1   -1"
    assert len(data(result)["outcomes"]) == 32


def test_members_that_are_independent_only_in_pairs_stay_in_one_table():
    rows = [(*row, row[0] * row[1]) for row in product((1, -1), repeat=4)]
    result = failing("Mean(Sum(s(i), (i, 1, 5))^2) <= 4", [f"s({i})" for i in range(1, 6)], rows)
    assert not any("independently" in line for line in lines(result))
    assert sum(line.count("1/16") for line in lines(result)) == 16


def test_variables_that_are_independent_without_a_table_are_named():
    result = failing("Mean(U*Sum(Z(i), (i, 1, 2))^2) <= 0", apart=True)
    assert lines(result)[0] == "U and the Z(i) are independent"
    assert data(result)["independent"] == ["U", "Z(i)"]


def test_members_that_are_one_variable_are_said_to_be():
    copies = {member("Z(1)"): member("Z(1)")}
    result = failing("Var(Sum(Z(i), (i, 1, 2))) <= 2", apart=True, constants=copies)
    assert lines(result)[0] == "with probability 1: Z(i) = Z(1)"
    assert "independent" not in data(result)
