"""Independence, conditioning, and the kinds of random variable that go with them."""

import pytest

from pacproof.logic import ops
from pacproof.logic import term as t
from pacproof.logic.binding import at_random, forall
from pacproof.logic.domain import domain
from pacproof.syntax.errors import FormulaError
from pacproof.syntax.parser import parse
from pacproof.syntax.printers.latex import to_latex, with_own
from pacproof.syntax.printers.quoting import describe, quote
from pacproof.syntax.printers.statements import PlainNames, PlainStatement
from pacproof.syntax.scope import Scope
from pacproof.theories.binomial.symbols import BINOMIAL
from pacproof.theories.conditioning.symbols import conditional, conditional_variance
from pacproof.theories.independence import symbols as blocks
from pacproof.theories.independence.symbols import each, iid, independent, together
from pacproof.theories.probability.symbols import covariance, mean, probability, surely
from pacproof.theories.sums.symbols import summation
from pacproof.theories.vectors.symbols import UNNAMED, norm, scaled, sized

KINDS = {
    **dict.fromkeys("nNd", "int"),
    **dict.fromkeys(("c", "r(h)", "f(x: vector)"), "real"),
    **dict.fromkeys(("X", "Y", "Z(i)"), "random"),
    **dict.fromkeys(("A", "B", "Bad(i)"), "event"),
    **dict.fromkeys(("H", "K(i: int)"), "random int"),
    "L(h, i)": "Bernoulli(r(h))",
    "s(i)": "Rademacher",
    "G": "random vector",
    "V(i)": "random Vector(d)",
}
i, j, n, d = (t.variable(name, "int") for name in "ijnd")
x = t.variable("x")
X, Y = (t.random_variable(name, ops.ANY) for name in "XY")
A = t.random_variable("A", ops.EVENT) > 0
H = t.random_variable("H", ops.ANY_INTEGER)
G = sized(t.random_variable("G", ops.ANY_VECTOR), UNNAMED)


def member(index):
    return t.random_variable("Z", ops.ANY, index)


FAMILY = each(i, member(i), t.ONE, n)


@pytest.fixture
def scope():
    declared = Scope("test", implicit=True)
    declared.declare_all(KINDS)
    return declared


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("independent(X, A, G)", independent(X, A, G)),
        ("independent(X, X)", independent(X, X)),
        ("independent(Y, Z(k), (k, 1, n), X)", independent(Y, FAMILY, X)),
        ("iid(Z(i), (i, 1, oo))", iid(each(i, member(i), t.ONE, t.INF))),
        (
            "independent(Z(i + j), (i, 1, j), (j, 1, n))",
            independent(each(j, each(i, member(i + j), t.ONE, j), t.ONE, n)),
        ),
        ("Cov(X, Y)", covariance(X, Y)),
        ("Mean(G)", mean(G)),
        ("integrable(G)", t.converges(mean(norm(G)))),
        ("Mean(X | A)", mean(t.indicator(A) * X) / probability(A)),
        ("Mean(G | A)", scaled(probability(A) ** -1, mean(scaled(t.indicator(A), G)))),
        ("Mean(1/X | A)", mean(summation(j, 1 / X, 1, t.indicator(A))) / probability(A)),
        ("Mean(X | Y)", conditional(X, together(Y))),
        ("Mean(G | Y, Z(j), (j, 1, n))", conditional(G, together(Y, FAMILY))),
        ("Mean(X | 0)", conditional(X, together(t.ZERO))),
        ("P(A | Y)", conditional(t.indicator(A), together(Y))),
        ("Var(X | Y)", conditional_variance(X, together(Y))),
        ("Z(H)", at_random(member(i), i, H)),
        ("V(H)", sized(at_random(t.random_variable("V", ops.ANY_VECTOR, i), i, H), d)),
        ("forall(X != x, x)", forall(x, surely(t.ne(X, x)))),
        ("forall(X != k, k: int)", forall(i, t.ne(X, i))),
    ],
)
def test_meaning(scope, text, meaning):
    assert scope.term(text) is meaning


def test_a_mean_on_an_event_needs_its_body_only_there(scope):
    [defined] = [p for p in t.subterms(domain(scope.term("Mean(1/X | A)"))) if p.op is ops.IMPLIES]
    assert ops.IND in defined.args[0].ops


def test_a_member_at_a_random_index_has_no_law_and_needs_valid_parameters_there(scope):
    chosen = scope.number("L(H, 1)")
    assert chosen.law is None
    assert scope.number("L(2, 1)").law is BINOMIAL
    assert scope.number("r(H)") in set(t.subterms(domain(chosen)))


def test_a_definition_takes_a_random_vector_outcome_by_outcome(scope):
    scope.define("gap(v: vector)", "f(v) - norm(v)")
    scope.define("risk(v: vector)", "Mean(dot(v, G))")
    assert scope.number("gap(G)") is scope.number("f(G) - norm(G)")
    assert scope.number("risk(G)").random


ROUND_TRIPS = [
    "independent(X, not A, G)",
    "independent(Y, Z(i), (i, 1, n), Bad(i), (i, 0, oo))",
    "iid(L(i, j), (j, 1, i), (i, 1, N))",
    "forall(independent(L(i, j), (j, 1, n)), (i, 1, N))",
    "independent(X, Y) implies Cov(X, Y + 1) == 0",
    "Cov(X, Y | Z(1)) <= Var(X | Z(1))",
    "Cov(X, Y | A) <= Var(X | A)",
    "Var(1/X | X > 0) > Mean(log(X) | X > 1)",
    "2*Mean(X | A and B) - Mean(X^2 | not A) > 0",
    "Sum(Mean(Z(i) | Bad(i)), (i, 1, n)) < Sum(Mean(1/Z(i) | Bad(i)), (i, 1, n))",
    "Mean(Z(n) | Z(i), (i, 1, n - 1)) == 0",
    "P(A | X, Ind(B)) <= Var(Ind(A) | X)",
    "Mean(Mean(X | Y, H) | Y) == Mean(X | Y)",
    "Mean(G | X) == Mean(G | A) + Mean(G) + Mean(G/X | X > 0)",
    "Sum(L(H, i), (i, 1, n)) == L(H + 1, K(H))",
    "P(Bad(H)) <= P(not Bad(K(1)))",
    "norm(V(H)) <= V(1)[1]",
    "forall(x > 0 implies X != x, x)",
    "c > 0 implies forall(dot(u, G) != 1, u: vector) and X > 0",
    "P(exists(Bad(i), (i, 1, n))) <= Mean(max(Z(i), (i, 1, n)))",
]


@pytest.mark.parametrize("text", ROUND_TRIPS)
def test_a_formula_prints_as_it_was_written(scope, text):
    assert str(parse(text)) == text
    assert describe(scope.claim(text), words=False) == text


@pytest.mark.parametrize("text", ROUND_TRIPS)
def test_the_latex_of_a_formula_is_that_of_its_meaning(scope, text):
    assert to_latex(quote(scope.claim(text), words=False)) == to_latex(parse(text))


def test_a_product_that_needs_its_factor_everywhere_is_not_printed_as_a_condition(scope):
    assert "|" not in repr(scope.number("Mean(Ind(A)*log(X))/P(A)"))


@pytest.mark.parametrize(
    ("text", "latex"),
    [
        ("independent(X, Y)", r"X,\, Y \ \text{are independent}"),
        ("iid(X(i), (i, 1, n))", r"X(i) \ (i \in \{1, \dots, n\}) \ \text{are i.i.d.}"),
        ("Cov(X, Y | Z)", r"\operatorname{Cov}[X, Y \mid Z]"),
        ("Mean(X | Y, Z)^2", r"(\mathbf{E}[X \mid Y,\, Z])^{2}"),
    ],
)
def test_latex(text, latex):
    assert to_latex(parse(text)) == latex


@pytest.mark.parametrize(
    ("term", "text"),
    [
        (blocks.alike(X, Y), "X has the law of Y"),
        (t.negation(blocks.determined(X, FAMILY)), "not (X is determined by {Z(i), (i, 1, n)})"),
        (blocks.apart(X, together(FAMILY, together(A))), "independent(X, {Z(i), (i, 1, n), {A}})"),
        (
            independent(blocks.restricted(FAMILY, [j], t.ne(j, 2))),
            "independent(Z(i) if i != 2, (i, 1, n))",
        ),
        (independent(), "independent()"),
        (conditional(X, A), "Mean(X | Ind(A))"),
        (conditional(X, together(together(Y), FAMILY)), "Mean(X | Y, Z(i), (i, 1, n))"),
        (conditional(X, together()), "Mean(X | 0)"),
        (forall(x, t.ne(X, x)), "for every real x, X != x"),
    ],
)
def test_what_only_a_proof_says_is_legible_and_cannot_pass_for_something_else(term, text):
    assert describe(term, words=False) == text
    assert to_latex(quote(term)).count("{") == to_latex(quote(term)).count("}")


def test_a_certificate_declares_its_random_vectors(scope):
    def declarations(term):
        return PlainStatement([term], PlainNames([term])).declarations()

    found = declarations(scope.claim("norm(V(H)) < norm(Mean(G)) + norm(V(1))"))
    assert {*found} == {"V: random Vector(d)", "G: random vector", "H: random int", "d: integer"}
    assert any("ends in zeros" in line for line in declarations(norm(G.args[0]) > 0))


@pytest.mark.parametrize(
    ("text", "place", "cause"),
    [
        ("E[X|Y] > 0", "[", "write Mean(...)"),
        ("E(X|Y) > 0", "E", "write Mean(...)"),
        ("Mean(X|Y|Z(1)) > 0", "|Z", "one '|' at most"),
        ("Mean(|X|) > 0", "|", "write abs(x)"),
        ("integrable(X | Y)", "|", "'|' stands only in"),
        ("Mean(X | A, B) > 0", "B", "join them with 'and'"),
        ("P(A | Y, B) > 0", "B", "write Ind(B)"),
        ("Mean(X | Bad(i), (i, 1, n)) > 0", "Bad", "forall(Bad(i), ...) if all of them happen"),
        ("Mean(X | w) > 0", "w", "declare w random"),
        ("Mean(X | Z) > 0", "Z", "as in Z(i), (i, 1, n)"),
        ("Mean(X | (i, 1, n)) > 0", "(i", "a range follows the item"),
        ("Mean(A | X) > 0", "A", "Ind(A) is 1"),
        ("P(X | Y) > 0", "X", "a proposition"),
        ("Var(G) > 0", "G", "Mean(norm(v - Mean(v))^2)"),
        ("Cov(G, G) > 0", "G", "Mean(dot("),
        ("Cov(X) > 0", "Cov", "write Cov(X, Y)"),
        ("cov(X, Y) > 0", "cov", "did you mean Cov?"),
        ("independant(X, Y)", "ind", "did you mean independent?"),
        ("independent(Z(i), i, 1, n)", "i, 1", "write Z(i), (i, 1, n)"),
        ("independent(Z(i), s(i), (i, 1, n))", "Z", "give Z(i) a range of its own"),
        ("independent(L(h, i), (h, 1, N), (i, 1, h))", "h, 1", "outside its range"),
        ("independent(X, (i, 1, n))", "i, 1", "X does not depend on i"),
        ("independent(Z(i), (i, 1, H))", "H", "not random"),
        ("independent(Z(i), (i, oo, 1))", "oo", "cannot start at oo"),
        ("independent(X, w)", "w", "declare w random"),
        ("independent(c, n)", "c", "declare c random"),
        ("independent(X)", "ind", "several terms"),
        ("independent(r(i), (i, 1, n))", "r(", "declare r random"),
        ("X iid", "iid", "write iid(X, Y)"),
        ("X ⊥ Y", "⊥", "write independent(X, Y)"),
        ("iid(X)", "iid", "iid(X(i), (i, 1, n))"),
        ("iid(Z)", "Z", "Z is a family"),
        ("iid(X, G)", "X", "not a vector"),
        ("iid(G, V(1))", "V", "give both one kind"),
        ("Z(X) > 0", "Z", "random int"),
        ("K(c) > 0", "c", "i of K is an integer"),
        ("G(1) > 0", "G", "for a coordinate write G[i]"),
        ("Max(Z(i), i, 1, n) > 0", "i, 1", "write Max(f, (i, lower, upper))"),
        ("forall(G > 0, G)", "G)", "G is declared vector"),
        ("P(forall(X != y, y)) == 0", "P", "for each, almost surely"),
        ("Ind(forall(X != y, y)) == 0", "Ind", "for each, almost surely"),
        ("not forall(X != y, y)", "not", "for each, almost surely"),
        ("c > 0 or forall(X != y, y)", "c", "for each, almost surely"),
        ("A implies forall(X != y, y)", "A", "for each, almost surely"),
        ("forall(X != y, y) implies c > 0", "forall", "for each, almost surely"),
        ("exists(forall(Z(i) != y, y), (i, 1, n))", "exists", "for each, almost surely"),
        ("independent(forall(X != y, y), X)", "ind", "for each, almost surely"),
        ("exists(X == y, y)", "X", "index the class by integers"),
        ("Sup(X*y, y, y < 1) > 0", "X", "write Max(f, (i, lower, upper))"),
        ("convex(y -> X*y)", "convex", "must not be random"),
        ("Integral(P(X == y | X), (y, 0, 1)) == 0", "P", "fixed only almost surely"),
        ("random X", "random", "a kind, not a formula"),
    ],
)
def test_a_slip_gets_a_place_and_a_cause(scope, text, place, cause):
    with pytest.raises(FormulaError) as caught:
        scope.claim(text)
    assert cause in caught.value.cause
    assert caught.value.position == text.index(place)


def test_a_name_that_nobody_declared_stays_doubtful_as_a_condition(scope):
    scope.claim("w > 0")
    with pytest.raises(FormulaError, match="declare w random"):
        scope.number("Mean(X | w)")


def test_a_parameter_is_no_condition(scope):
    with pytest.raises(FormulaError, match="a random term is needed"):
        scope.define("best(y)", "Mean(X | y)")


def test_a_conditional_mean_takes_a_random_argument_only_if_that_is_an_integer(scope):
    scope.define("g(y)", "P(X == y | X)")
    assert scope.number("g(H)").op is ops.AT
    with pytest.raises(FormulaError, match="fixed only almost surely"):
        scope.number("g(X)")


def test_a_definition_does_not_make_an_event_of_for_each(scope):
    scope.define("atomless", "forall(X != y, y)")
    assert not scope.claim("atomless and c > 0").random
    with pytest.raises(FormulaError, match="for each, almost surely"):
        scope.number("P(atomless)")


@pytest.mark.parametrize(
    ("signature", "kind", "cause"),
    [
        ("W", "random Vector", r"write Vector\(d\)"),
        ("W", "random Vector(0)", "at least 1"),
        ("W", "random Vector(H)", "not random"),
        ("W(k: int)", "random Vector(k)", "one dimension"),
        ("W", "random matrix", "write random, random int"),
        ("W", "random Normal(0, 1)", "without the word random"),
        ("W", "Rademacher()", "leave out the brackets"),
        ("W", "Rademacher(1/2)", "a kind is"),
        ("W", "Bernoulli(X)", "must not be random"),
    ],
)
def test_a_bad_kind_says_how_to_declare(scope, signature, kind, cause):
    with pytest.raises(FormulaError, match=cause):
        scope.declare(signature, kind)


def test_a_dimension_may_be_declared_after_its_random_vector():
    scope = Scope()
    scope.declare_all({"W": "random Vector(m)", "m": "int"})
    assert scope.value("W").args[1] is t.variable("m", "int")


@pytest.mark.parametrize("word", ["independent", "iid", "Cov", "Rademacher"])
def test_a_new_name_displaces_none_of_the_authors(word):
    assert Scope(implicit=True).number(f"2*{word}") is 2 * t.variable(word)
    scope = Scope(implicit=True)
    scope.define(f"{word}(a, b)", "a - b")
    assert scope.number(f"{word}(x, 1)") is x - 1
    assert "(x, 1)" in to_latex(parse(f"{word}(x, 1)"), with_own({}, scope.hiding))


def test_a_covariance_is_written_out_beside_a_function_named_cov(scope):
    scope.declare("Cov(a, b)", "real")
    text = "Cov(1, 2) == Mean((X - Mean(X))*(Y - Mean(Y)))"
    assert repr(scope.claim(text)) == text


@pytest.mark.parametrize("library", ["sympy", "z3"])
@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("independent(X, Y)", "how random terms are related"),
        ("iid(Z(i), (i, 1, n))", "how random terms are related"),
        ("Mean(X | Y) > 0", "no conditional mean"),
        ("V(1)[1] > 0", "no random vectors"),
        ("norm(Mean(V(H))) > 0", "no random vectors"),
    ],
)
def test_the_bridges_refuse_what_they_cannot_say(scope, library, text, cause):
    from pacproof.syntax.bridges import sympy_bridge, z3_bridge

    express = sympy_bridge.term_to_sympy if library == "sympy" else z3_bridge.term_to_z3
    with pytest.raises(FormulaError, match=f"{library} cannot express .*{cause}"):
        express(scope.claim(text))
