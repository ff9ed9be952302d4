"""How sequences, functions, vectors and names that hide a built-in are introduced."""

import pytest

from pacproof import Theorem, TheoremError
from pacproof.logic.binding import fresh
from pacproof.logic.term import variable
from pacproof.proofs.model.proof import Block, Declaration
from pacproof.proofs.model.results import StepResult
from pacproof.report.latex.notation import ProofNotation
from pacproof.report.wording.entries import declared, opening
from pacproof.report.wording.indices import explained
from pacproof.report.wording.sentences import as_text
from pacproof.search.explanation import Line


@pytest.fixture
def theorem():
    theorem = Theorem("T")
    theorem.let(d="int")
    return theorem


@pytest.mark.parametrize(
    ("signature", "kind", "words"),
    [
        ("v", "vector", "v be a vector"),
        ("v", "Vector(d + 1)", "v be a vector of dimension d + 1"),
        ("a(i)", "real", "a(i) be real for every i"),
        ("c(k: int)", "int", "c(k) be an integer for every integer k"),
        ("g(i, x: vector)", "vector", "g(i, x) be a vector for every i and every vector x"),
        ("f(x: Vector(d))", "real", "f(x) be real for every vector x of dimension d"),
        ("B(k)", "Binomial(k, 1/2)", "B(k) ~ Binomial(k, 1/2)"),
    ],
)
def test_a_declaration_is_a_sentence(theorem, signature, kind, words):
    theorem.let(signature, kind)
    assert as_text(declared(theorem.proof.entries[-1])) == words


def test_latex_joins_only_what_is_declared_alike(theorem):
    theorem.let(**{"a(i)": "real", "b(i)": "real", "c": "real", "u": "vector", "v": "vector"})
    theorem.define("ok(x: vector)", "forall(a(i) <= norm(x), (i, 1, d))")
    entries = [e for e in theorem.proof.entries[1:] if isinstance(e, Declaration)]
    lets, put = ProofNotation(theorem.proof).declare(entries).replace(r"\(", "").split("\n")
    assert lets.replace(r"\)", "") == (
        "Let a(i), b(i) be real for every i, c be real and u, v be vectors."
    )
    assert put.startswith(r"Put \mathrm{ok}(x) \;:\Leftrightarrow\; \forall i")
    assert put.endswith(r"for every vector x\).")


def test_fix_says_that_its_variable_is_a_vector(theorem):
    with theorem.fix("v", "v[1] > 0", kind="Vector(d)"):
        theorem.have("norm(v) > 0")
    [block] = (entry for entry in theorem.proof.entries if isinstance(entry, Block))
    assert as_text(opening(block)) == "for every vector v of dimension d with v[1] > 0"


def test_a_norm_of_ones_own_is_not_typeset_as_the_euclidean(theorem):
    theorem.define("norm(x)", "2*x")
    step = theorem.conclude("norm(d) >= 0")
    shown = theorem._repr_markdown_(), StepResult(step, "unknown")._repr_markdown_()
    for text in (*shown, ProofNotation(theorem.proof).claim(step.statement)):
        assert r"\mathrm{norm}(d)" in text


def test_an_explanation_has_one_plain_name_for_each_index(theorem):
    theorem.let(i="int")
    first = fresh("int", stem="i")
    second = fresh("int", first, stem="i")
    lines = (Line(0, (first <= second,)), Line(0, ("so ", second >= variable("d", "int"))))
    result = StepResult(theorem.have("i <= d"), "proved", explanation=lines)
    assert list(map(str, explained(result))) == ["j <= k", "so k >= d"]


def test_no_grid_has_the_values_of_a_vector(theorem):
    theorem.let(v="vector")
    with pytest.raises(TheoremError, match="v is a vector, so no grid"):
        theorem.argued("norm(v) >= d - d", why="clear", evidence={"d": [1]})
