"""How a point with vectors, sequences and functions is shown, in each output."""

import json

import pytest

from pacproof.report.json_data import claim_data, dumps
from pacproof.report.latex.notation import ProofNotation
from pacproof.report.latex.sentences import paragraph
from pacproof.report.site import site
from pacproof.report.wording.findings import details, findings
from pacproof.report.wording.sentences import as_text
from pacproof.syntax.scope import Scope

SEQUENCES = {"n": "int", "a(i)": "real", "b(i)": "real"}


def lines(result):
    """Less the rule under a table's heading."""
    return [line for line in details(result.steps[0], result.proof) if "-+-" not in line]


def data(result):
    return json.loads(dumps(claim_data("claim", result)))


@pytest.fixture
def shifted(found_at):
    values = {"n": "2", "a": "k -> 3*k", "b": "k -> Ind(k == 1)/2"}
    return found_at("Sum(a(i + 1), (i, 1, n)) <= b(1)", values, ["a(0) >= 0"], SEQUENCES)


def test_a_table_has_the_indices_that_are_evaluated(shifted):
    assert details(shifted.steps[0], shifted.proof) == [
        "at n = 2",
        "  i    |  0    1  2  3",
        "  -----+--------------",
        "  a(i) |  0       6  9",
        "  b(i) |     1/2",
        "the left side is 15, and the right side is 1/2",
    ]


def test_json_has_a_total_formula_in_the_declared_parameters(shifted):
    assert data(shifted)["counterexample"] == {"n": "2", "a(i)": "3*i", "b(i)": "Ind(i == 1)/2"}


def test_every_output_has_the_table(shifted):
    [result], proof = shifted.steps, shifted.proof
    [sentence] = findings(result, proof)
    assert as_text(sentence).startswith("at n = 2, a(0) = 0, a(2) = 6, a(3) = 9, b(1) = 1/2: the")
    assert r"\(a(i)\) & \(0\) &  & \(6\)" in paragraph([sentence], ProofNotation(proof))
    assert r"\hline a(i) & 0 &  & 6 & 9" in result._repr_markdown_()
    assert site([shifted])["claim.html"].count("<td>") == 8


def test_what_a_guard_rules_out_is_not_in_the_table(found_at):
    claim = "forall(i != 2 implies a(i) < 3, (i, 1, n))"
    result = found_at(claim, {"n": "3", "a": "k -> k", "b": "k -> 0"}, (), SEQUENCES)
    assert lines(result)[1:] == [
        "  i    |  1  3",
        "  a(i) |  1  3",
        "a(i) < 3 is false for i = 3",
        "the left side is 3, and the right side is 3",
    ]
    assert (data(result)["failed"], data(result)["indices"]) == ("a(i) < 3", {"i": "3"})


def test_a_term_with_no_value_has_the_authors_index(found_at):
    values = {"n": "3", "a": "k -> 2 - k", "b": "k -> 0"}
    result = found_at("Sum(log(a(s)), (s, 1, n)) > 0", values, (), SEQUENCES)
    assert lines(result)[-1] == "log(a(s)) has no value for s = 2"


def test_two_parameters_make_rows_and_columns(found_at):
    claim = "Sum(Sum(w(i, j), (j, 1, i)), (i, 1, 2)) == 0"
    result = found_at(claim, {"w": "(x, y) -> Ind(x == 2 and y == 1)"}, (), {"w(r,c)": "real"})
    assert lines(result)[1:4] == ["  c       |  1  2", "  w(1, c) |  0", "  w(2, c) |  1  0"]
    assert data(result)["counterexample"] == {"w(r,c)": "Ind(r == 2 and c == 1)"}


def test_a_long_table_is_broken_and_a_longer_one_gives_way_to_the_formula(found_at):
    def at(n):
        values = {"n": n, "a": "k -> k", "b": "k -> 0"}
        return lines(found_at("Sum(a(i), (i, 1, n)) < 0", values, (), SEQUENCES))

    assert sum(line.startswith("  a(i)") for line in at("30")) == 2
    assert at("100")[0] == at("50000")[0].replace("50000", "100") == "at n = 100, a(i) = i"


def test_a_function_of_a_real_has_its_formula_if_that_is_short(found_at):
    def at(formula):
        return lines(found_at("f(1/2) < f(sqrt(2))", {"f": formula}, (), {"f(x)": "real"}))

    assert at("y -> -y^2")[0] == "at f(x) = -x^2"
    assert at("y -> Ind(y < 1)")[1:3] == ["  x    |  1/2  1.41421...", "  f(x) |    1           0"]


def test_a_function_of_a_random_variable_has_its_formula(found_at):
    values = {"n": "1", "a": "k -> k^2", "b": "k -> 0"}
    result = found_at("Mean(a(B)) > a(n)", values, (), {**SEQUENCES, "B": "Bernoulli(1/2)"})
    assert lines(result)[0] == "at n = 1, a(i) = i^2"


def test_vectors_are_padded_and_their_dimension_has_no_name(found_at):
    kinds = {"u": "vector", "v": "vector", "g(t)": "vector"}
    result = found_at("u == v + g(2)", {"u": "[1]", "v": "0", "g": "s -> [0, s]"}, (), kinds, 3)
    assert result.steps[0].point == {"u": ["1", "0", "0"], "v": ["0"] * 3, "g(t)": "[0, t, 0]"}
    assert lines(result)[-1] == "the left side is [1, 0, 0], and the right side is [0, 2, 0]"
    assert repr(result.steps[0]).startswith("<refuted at u = [1, 0, 0], v = [0, 0, 0], g(t) = [0,")
    shown = [*lines(result), dumps(data(result)), *site([result]).values()]
    assert not any("dimension'" in text or "dim " in text for text in shown)


def test_coordinates_beyond_the_dimension_are_left_out(found_at):
    result = found_at("v[1] < 0", {"d": "1", "v": "[2, 0]"}, (), {"d": "int", "v": "Vector(d)"})
    assert result.steps[0].point == {"d": "1", "v": ["2"]}


def test_a_function_of_a_vector_parses_back_in_its_dimension(found_at):
    kinds = {"f(x: Vector(2))": "real", "v": "Vector(2)"}
    result = found_at("f(v) < f(0)", {"f": "y -> 3*Ind(y == [1])", "v": "[1]"}, (), kinds)
    formula = result.steps[0].point["f(x: Vector(2))"]
    assert formula == "3*Ind(x == [1, 0])"
    Scope().define("f(x: Vector(2))", formula)
    assert lines(result)[1:3] == ["  x    |  [0, 0]  [1, 0]", "  f(x) |       0       3"]
