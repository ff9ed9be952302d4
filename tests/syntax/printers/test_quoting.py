import pytest

from pacproof.logic import ops
from pacproof.logic.binding import bind, forall, fresh
from pacproof.logic.domain import domain
from pacproof.logic.term import Term, conjunction, implies, negation, random_variable, variable
from pacproof.syntax.printers.quoting import describe
from pacproof.theories.independence.symbols import EACH, independent
from pacproof.theories.probability.symbols import surely
from pacproof.theories.sums.symbols import summation
from pacproof.theories.vectors.symbols import PLUS, coordinate, dot, sized


@pytest.mark.parametrize(
    "text",
    [
        "1/2",
        "-3",
        "-7/3",
        "sqrt(2)",
        "1 - sqrt(2)/2",
        "E*pi",
        "x - 2*y - (x - y)",
        "-x*y/(2*n)",
        "x/x",
        "1/(1/x)",
        "0*log(x)",
        "(-2)^n + (1/2)^(x/3)",
        "n - ceil(x/2) + floor(-x)",
        "log2(n)",
        "P(A) + P(not A) + Mean(M^2) - Var(M) + Ind(B(n) > 1)",
        "Sum(Sum(i*j, (j, 1, i)), (i, 1, oo))",
        "Integral(Phi(t), (t, -oo, x))",
        "(x > 0 or y > 0) and x != y implies not (x < 1 and y < 1)",
    ],
)
def test_a_term_reads_as_a_person_would_write_it(scope, text):
    assert describe(scope.term(text)) == text


def test_an_index_is_named_apart_from_the_free_variables(scope):
    assert describe(scope.number("Sum(i*k, (k, 1, n))")) == "Sum(i*j, (j, 1, n))"


def test_what_the_language_cannot_say_is_put_in_words(scope):
    scope.define("g(k)", "P(B(k) > 1)")
    assert describe(scope.number("g(M)")) == "(P(B(i) > 1) at i = M)"
    assert describe(surely(scope.claim("M > 0"))) == "M > 0 almost surely"
    assert describe(domain(scope.number("factorial(x)"))) == "x is an integer and x >= 0"
    assert describe(domain(scope.number("Sum(1/i, (i, 1, oo))"))) == (
        "(for every integer i, 1 <= i implies i != 0) and Sum(1/i, (i, 1, oo)) converges absolutely"
    )


def test_a_fresh_variable_and_a_loose_index_print():
    index = fresh("int", stem="k")
    assert describe(index + 1) == "k' + 1"
    assert describe(summation(index, index + 1, 0, 1).args[0]) == "#0 + 1"


@pytest.mark.parametrize(
    "text",
    [
        "log(x)/log(3)",
        "exp(x)/log(2)",
        "2*floor(-x)",
        "-floor(2*x)",
        "Mean((X - Mean(X))^3)",
        "Mean((X + Mean(X))^2)",
        "Mean((X - Mean(M))^2)",
        "Mean((X - Mean(X))/(M - Mean(M)))",
        "Cov(X, M)",
        "Sum(Sum(Sum(i + 2*j + 3*k, (k, 1, n)), (j, 1, n)), (i, 1, n))",
        "max(i^2, (i, 1, n)) - min(i^2, (i, 1, n))",
        "Sup(-x^2 + 1, x) + 2*Inf(x^2, x)",
        "2*max(i^2, (i, 1, n))",
    ],
)
def test_what_is_nearly_a_short_form_is_not_written_as_one(scope, text):
    assert describe(scope.term(text)) == text


def test_an_event_is_written_by_name_only_where_it_is_compared_as_one():
    event = random_variable("A", ops.EVENT)
    claims = event > 0, event > 1, event >= 0
    assert list(map(describe, claims)) == ["A", "A > 1", "A >= 0"]


@pytest.mark.parametrize(
    "text",
    ["forall(a(i) > 0, (i, 1, n))", "exists(x > 1 and h(x) > 0, x)", "exists(h(x) > 0, x)"],
)
def test_a_quantifier_keeps_its_condition_and_its_claim(declared, text):
    assert describe(declared.claim(text)) == text


def test_a_denied_implication_keeps_both_its_sides():
    x = variable("x")
    assert describe(negation(forall(x, implies(x > 1, x > 2)))) == "exists(t > 1 and t <= 2, t)"


def test_nothing_is_dropped_from_a_term_that_no_formula_makes():
    x, i, v = variable("x"), variable("i", "int"), variable("v", "vector")
    member = random_variable("X", ops.ANY, i)
    assert describe(Term(PLUS, (v,))) == "v"
    assert describe(forall(x, independent(x * member, member))).startswith("forall(independent(")
    assert describe(bind(EACH, i, member + i)) == "X(i) + i, (i, -oo, oo)"


def test_a_coordinate_is_written_after_its_vector_however_long_either_is():
    v, n = variable("v", "vector"), variable("n", "int")
    assert describe(coordinate(v, 1, n)) == "v[1]"
    assert describe(coordinate(sized(v, n + 1), 1, n)) == "v[1]"


def test_indices_keep_their_names_after_the_dimension_of_a_bound_vector():
    v, i, j = variable("v", "vector"), variable("i", "int"), variable("j", "int")
    inner = conjunction(forall(v, dot(sized(v, i), sized(v, i)) >= 0), i < j)
    assert "i < j" in describe(forall(i, forall(j, inner)))
