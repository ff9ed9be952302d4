import json
from pathlib import Path

import pytest

from pacproof.logic import ops
from pacproof.logic import term as t
from pacproof.logic.binding import body_at
from pacproof.logic.domain import domain
from pacproof.syntax.errors import FormulaError
from pacproof.syntax.scope import Scope
from pacproof.theories.binomial.symbols import BINOMIAL
from pacproof.theories.elementary.symbols import ceil, exp, log, minimum
from pacproof.theories.probability.symbols import probability, variance

x, y, p, n = t.variable("x"), t.variable("y"), t.variable("p"), t.variable("n", "int")
M = t.random_variable("M", BINOMIAL, n, p)
A = t.random_variable("A", ops.EVENT) > 0


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("x/x", t.mul(x, x**-1)),
        ("x - y", t.add(x, -y)),
        ("0.07*100 + 1e-2 + 2.", t.num(901, 100)),
        ("E^x", exp(x)),
        ("sqrt(x)^2", (x**t.HALF) ** 2),
        ("log(x, y)", log(x) / log(y)),
        ("log2(x)", log(x) / log(2)),
        ("ceil(x)", ceil(x)),
        ("min(x, y, 1)", minimum(minimum(x, y), 1)),
        ("0 < x <= y", t.conjunction(t.relation(0, "<", x), x <= y)),
        ("P(A)", probability(A)),
        ("P(A | M > 1)", probability(t.conjunction(M > 1, A)) / probability(M > 1)),
        ("Var(M)", variance(M)),
        ("Ind(A)", t.indicator(A)),
        ("M > 1", M > 1),
        ("B(3)", t.random_variable("B", BINOMIAL, 3, p, 3)),
    ],
)
def test_meaning(scope, text, meaning):
    assert scope.term(text) is meaning


@pytest.mark.parametrize(
    "text", ["x/x", "0*log(x)", "log(x)^0", "exp(log(x))", "1/(1/x)", "1/0", "0/0", "log(5, 1)"]
)
def test_reading_erases_no_domain(scope, text):
    assert domain(scope.number(text)) is not t.TRUE


@pytest.mark.parametrize(
    ("text", "position", "cause"),
    [
        ("x + 1", 0, "proposition"),
        ("1 + (x > 0) > 0", 5, "number is needed"),
        ("x > 0 and y", 10, "proposition"),
        ("P(M) > 0", 2, "proposition"),
        ("A > 0", 0, "number is needed"),
        ("P[A] > 0", 0, "round brackets, as in P(A)"),
        ("x < oo", 4, "limit"),
        ("Sum(i, (i, 1, oo + 1)) > 0", 14, "limit"),
        ("Sum(i, (i, oo, 1)) > 0", 11, "start at oo"),
        ("Integral(t, (t, oo, oo)) > 0", 20, "same infinity"),
        ("Sum(1, (pi, 1, 2)) > 0", 8, "index"),
        ("e^x > 0", 0, "Euler"),
        ("0 < p(y + 1)", 4, "p*(...)"),
        ("x(y + 1) > 0", 0, "x*(...)"),
        ("sqr(x) > 0", 0, "did you mean sqrt?"),
        ("E(M) > 0", 0, "Mean"),
        ("log > 0", 0, "is a function"),
        ("B > 0", 0, "B(k) takes 1 argument"),
        ("B(1, 2) > 0", 0, "not 2"),
        ("0 < B(M/2)", 4, "must not be random"),
        ("Phi > Phi(1)", 6, "Phi is a variable"),
    ],
)
def test_a_type_error_gets_a_place_and_declares_nothing(scope, text, position, cause):
    with pytest.raises(FormulaError) as caught:
        scope.claim(text)
    assert caught.value.position == position
    assert cause in caught.value.cause
    assert scope.variables == (n, p)


def test_implicit_variables_are_real_and_keep_their_order():
    scope = Scope("test", implicit=True)
    scope.claim("S + N*I > Sum(i*lambda, (i, 1, 3)) + ε - epsilon")
    assert scope.variables == tuple(map(t.variable, ["S", "N", "I", "lambda", "epsilon"]))


def test_an_undeclared_name_suggests_the_nearest():
    scope = Scope("test", implicit=False)
    scope.declare_all({"Δ": "real", "e": "real"})
    assert scope.number("e") is t.variable("e")
    with pytest.raises(FormulaError, match=r"delta is not declared: did you mean Delta\?"):
        scope.number("delta")


@pytest.mark.parametrize("implicit", [False, True])
def test_declarations_come_in_any_order(implicit):
    scope = Scope("test", implicit)
    scope.declare_all({"Y": "Normal(Mean(M), 1)", "M": "Binomial(n,p)", "n": "int", "p": "real"})
    assert scope.names["M"] is M
    assert scope.variables == (n, p)


def test_bernoulli_is_one_trial(scope):
    assert scope.declare("C", "Bernoulli(p)") is t.random_variable("C", BINOMIAL, 1, p)


def test_members_of_a_family_differ_even_with_one_law(scope):
    assert scope.declare("Y(i)", "Bernoulli(p)") is None
    assert scope.number("Y(1)") is not scope.number("Y(2)")


@pytest.mark.parametrize(
    ("method", "arguments", "cause"),
    [
        ("declare", ("n", "real"), "already declared"),
        ("declare", ("pi", "real"), "meaning already"),
        ("declare", ("x + 1", "real"), "expected a name"),
        ("declare", ("x", "float"), "a kind is"),
        ("declare", ("x", "Normal(0)"), "a kind is"),
        ("declare", ("x[i]", "real"), "declared as a"),
        ("declare", ("Y", "Binomial(M, p)"), "must not be random"),
        ("declare", ("Y", "Normal(Y, 1)"), "itself"),
        ("declare_all", ({"U": "Normal(Mean(V), 1)", "V": "Normal(Mean(U), 1)"},), "circular"),
        ("declare_all", ({"ε": "real", "epsilon": "int"},), "already declared"),
        ("define", ("a", "a + 1"), "itself"),
        ("define", ("f(x, x)", "x"), "name of its own"),
        ("define", ("f(x, y)", "x"), "does not use y"),
        ("define", ("P(x)", "x"), "meaning already"),
        ("define", ("M", "1"), "already declared"),
        ("unspecified", ("c", "event"), "real or int"),
        ("adopt", ("c", Scope("other")), "no unspecified quantity"),
    ],
)
def test_a_bad_declaration_is_refused(scope, method, arguments, cause):
    with pytest.raises(FormulaError, match=cause):
        getattr(scope, method)(*arguments)


def test_a_definition_means_what_it_would_written_out(scope):
    scope.define("q", "1 - p")
    scope.define("f(x, y)", "x - 2*y")
    scope.define("small(x)", "x < q")
    assert scope.claim("small(f(y, x))") is scope.claim("y - 2*x < 1 - p")


def test_an_index_captures_no_argument(scope):
    scope.define("f(m)", "Sum(m*i, (i, 1, 3))")
    assert scope.number("Sum(f(i), (i, 1, n))") is scope.number(
        "Sum(Sum(j*i, (i, 1, 3)), (j, 1, n))"
    )


def test_a_local_name_captures_nothing_in_a_definition_or_a_law(scope):
    scope.define("twice", "2*n")
    scope.define("f(n)", "n + twice + M")
    assert body_at(scope.number("Sum(n, (n, 1, n))"), 5) is t.num(5)
    for hiding in ("Sum(twice, (n, 1, n))", "Sum(P(M > 0), (n, 1, 3))"):
        with pytest.raises(FormulaError, match="the index n hides the variable n"):
            scope.number(hiding)
    assert scope.number("f(5)") is t.add(5, 2 * n, M)


def test_a_random_argument_is_not_averaged_over(scope):
    scope.define("g(k)", "P(Z > k)")
    assert not scope.number("P(Z > M)").random
    assert scope.number("g(n)") is scope.number("P(Z > n)")
    for argument, sort in [("M", "int"), ("M/2", "real")]:
        value = scope.number(f"g({argument})")
        assert (value.op, value.value, value.random) == (ops.AT, sort, True)
        assert body_at(value, 3) is scope.number("P(Z > 3)")


def test_random_arguments_pass_through_nested_definitions(scope):
    scope.define("g(j, k)", "P(Z > j - k)")
    scope.define("h(j)", "g(M, j)")
    outer = scope.number("h(X)")
    assert outer.args[1] is scope.number("X")
    assert body_at(body_at(outer, y), n) is scope.number("P(Z > n - y)")


def test_a_family_is_not_indexed_by_a_random_real_through_a_definition(scope):
    scope.define("f(k)", "B(k) + 1")
    with pytest.raises(FormulaError, match="must not be random"):
        scope.number("f(M/2)")


@pytest.mark.parametrize(("argument", "cause"), [("x", "parts"), ("10", "too long")])
def test_an_exploding_definition_is_refused(scope, argument, cause):
    scope.define("f(x)", "x*x")
    with pytest.raises(FormulaError, match=cause):
        scope.number("f(" * 60 + argument + ")" * 60)


def test_the_bare_name_of_an_unspecified_quantity_is_its_application(scope):
    scope.unspecified("failure(n, p)")
    assert scope.number("failure") is t.unspecified("failure", "test", [n, p])
    assert scope.number("failure(1, x)") is t.unspecified("failure", "test", [t.ONE, x])


def test_an_unspecified_quantity_is_shared_only_by_adoption():
    first, second, third = Scope("first"), Scope("second"), Scope("third")
    first.unspecified("c")
    second.unspecified("c")
    third.adopt("c", first)
    assert first.number("c") is third.number("c") is not second.number("c")
    with pytest.raises(FormulaError, match="already declared"):
        second.adopt("c", first)


def test_names_end_with_their_block_and_are_never_shadowed():
    scope = Scope("test")
    scope.declare("n", "int")
    block = scope.child()
    k = block.declare("k", "int")
    assert (block.variables, scope.variables) == ((n, k), (n,))
    assert scope.child().declare("k", "int") is k
    with pytest.raises(FormulaError, match="not declared"):
        scope.number("k")
    with pytest.raises(FormulaError, match="already declared"):
        block.declare("n", "real")


def test_two_blocks_cannot_each_have_a_quantity_of_one_name(scope):
    first, second = scope.child(), scope.child()
    first.unspecified("c")
    first.declare("Y", "random")
    with pytest.raises(FormulaError, match="another block"):
        second.unspecified("c")
    with pytest.raises(FormulaError, match="another block"):
        second.declare("Y", "random")


@pytest.mark.parametrize("file", ["steps.jsonl", "traps.jsonl"])
def test_every_sample_case_reads(file):
    lines = (Path(__file__).parents[1] / "cases" / file).read_text(encoding="utf-8").splitlines()
    assert len(lines) >= 40
    for case in map(json.loads, lines):
        scope = Scope(case["id"], implicit=False)
        scope.declare_all(case["vars"])
        for text in [*case["assume"], case["claim"]]:
            assert scope.claim(text).is_proposition
