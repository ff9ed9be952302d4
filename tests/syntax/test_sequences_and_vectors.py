"""What the formulas about sequences, functions and vectors mean, and which are refused."""

import pytest

from pacproof.kernel.oracles.interval import Undefined
from pacproof.kernel.oracles.point import Point
from pacproof.logic.term import variable
from pacproof.syntax.errors import FormulaError
from pacproof.syntax.parser import parse
from pacproof.syntax.printers.quoting import describe
from pacproof.syntax.scope import Scope
from pacproof.syntax.tree import UNRESERVED, free_names

VALUES = {
    "n": "3",
    "d": "2",
    "a": "i -> i^2 - 2",
    "w": "(t, i) -> 10*t + i",
    "p": "[3, -4]",
    "r": "[1, 2, 2]",
    "G": "t -> [t, 1]",
    "F": "x -> norm(x)",
}


def truth(scope, text):
    names = scope.names
    values = {names[n]: Scope().standing_for(names[n], v) for n, v in VALUES.items()}
    return Point({x: Point({}).number(v) for x, v in values.items()}).truth(scope.claim(text))


@pytest.mark.parametrize(
    "text",
    [
        "Prod(a(i), (i, 1, n)) == -14",
        "Prod(1/0, (i, 1, 0)) == 1",
        "Max(a(i), (i, 1, n)) == 7 == max(a(i), (i, 1, n))",
        "Min(a(i), (i, 1, n)) == -1 == min(a(i), (i, -1, -1))",
        "Max(1, n, 2, 0) == 3",
        "Sum(w(i, i + 1), (i, 1, 2)) == 35",
        "forall(a(i) > 0, (i, 2, n)) and not forall(a(i) > 0, (i, 1, n))",
        "exists(a(i) == 2, (i, 1, n)) and not exists(a(i) == 2, (i, n, 1))",
        "forall(forall(w(i, j) > w(j, i), (j, 1, i - 1)), (i, 1, n))",
        "Sum(Ind(exists(i == 2*j, (j, 1, n))), (i, 1, 5)) == 2",
        "dot(p, G(2)) == 2 and norm(p) == 5 == F(-p)",
        "norm(p, 1) == 7 and norm(p, oo) == 4 and norm(r, 2) == 3",
        "-p[2]^2 == -16 and G(n)[1] == 3 and (p + G(1))[d] == -3",
        "p/2 - 2*G(1) == p*(1/2) - G(1) - G(1) != p",
        "Sum(G(t), (t, 1, n))[1] == 6 and Sum(G(t), (t, 1, 0)) == 0 == p - p",
        "r == [1, 2, 1 + 1] and r != [1, 2, 3]",
    ],
)
def test_a_formula_has_its_usual_value(declared, text):
    assert truth(declared, text)


@pytest.mark.parametrize(
    "text", ["Max(a(i), (i, 1, 0)) > 0", "p[n] > 0", "p[d/4] > 0", "norm(p, 0) > 0"]
)
def test_a_formula_has_no_value_off_its_domain(declared, text):
    with pytest.raises(Undefined):
        truth(declared, text)


@pytest.mark.parametrize(
    ("short", "long"),
    [
        ("increasing(h)", "forall(forall(x <= y implies h(x) <= h(y), y), x)"),
        ("decreasing(c)", "forall(forall(j <= k implies c(j) >= c(k), k: int), j: int)"),
        (
            "lipschitz(f, L)",
            "forall(forall(abs(f(x) - f(y)) <= L*norm(x - y), y: vector), x: vector)",
        ),
        (
            "concave(log, 0, oo)",
            "forall(forall(forall(0 < x and 0 < y and t >= 0 and t <= 1 implies "
            "log(t*x + (1 - t)*y) >= t*log(x) + (1 - t)*log(y), t), y), x)",
        ),
        ("convex(h)", "convex(z -> h(z))"),
        ("convex(F)", "convex((z: Vector(d)) -> F(z))"),
        ("exists(h(x) > 0, x)", "not forall(h(y) <= 0, y)"),
    ],
)
def test_a_word_is_short_for_its_definition(declared, short, long):
    assert declared.claim(short) is declared.claim(long)


@pytest.mark.parametrize(
    ("text", "at", "cause"),
    [
        ("P[A] > 0", "P[", "round brackets, as in P(A)"),
        ("E[X] > 0", "[", "write Mean(...)"),
        ("a[1] > 0", "a", "as in a(1)"),
        ("w[1, 2] > 0", ",", "as in w(t, i)"),
        ("x[1] > 0", "x", "declare it a Vector(d), or a sequence"),
        ("2*[x + 1] > 0", "[", "to group, use round brackets"),
        ("[x > 0] == 1", "[", "Ind(...)"),
        ("norm >= norm(u)", "norm(", "your own norm hides the built-in"),
        ("p(1) > 0", "p", "write p[i]"),
        ("b(i, j) > 0", "b", "declare b(i, j)"),
        ("1 + a > 0", "a", "takes 1 argument"),
        ("c(n/2) > 0", "n", "k of c is an integer"),
        ("r[4] > 0", "4", "r[1] to r[3]"),
        ("p[0] > 0", "0", "p[1] to p[d]"),
        ("u[1] > 0", "u", "declare it a Vector(d)"),
        ("norm(u, 1) > 0", "u", "declare it a Vector(d)"),
        ("norm(p, inf) > 0", "inf", "norm(p, oo)"),
        ("p + q == 0", "q", "q is a Vector(m), and a Vector(d) is needed"),
        ("dot(p, u) > 0", "u", "give both one kind"),
        ("f(p) > 0", "p", "give both one kind"),
        ("r == [1, 2]", "[", "as many coordinates"),
        ("u + 1 == v", "1", "1 is a number"),
        ("u*v > 0", "v", "dot(u, v)"),
        ("u < v", "u", "no order"),
        ("u^2 > 0", "u", "norm(u)"),
        ("norm(x) > 0", "x", "abs(x)"),
        ("forall(f(z) > 0, z)", "z", "z: vector"),
        ("forall(h(n) > 0, n )", "n )", "n: int, or n: real"),
        ("forall(F(p) > 0, p )", "p )", "p: Vector(d)"),
        ("forall(h(x) > 0, h )", "h )", "h is a function"),
        ("forall((i, 1, n), a(i) > 0)", "(i,", "the index comes second"),
        ("forall(h(x) > h(y), x, y )", "y )", "one inside the other"),
        ("forall x: h(x) > 0", "x", "forall(..., x)"),
        ("Max(a(i)) > 0", "Max", "Max(f, (i, lower, upper))"),
        ("Max(a(i), i, 1, n) > 0", "i, 1", "Max(f, (i, lower, upper))"),
        ("Max(a(i), (i, 1)) > 0", "(i, 1", "(i, lower, upper)"),
        ("Prod(a(i), (i, 1, oo)) > 0", "oo", "finite"),
        ("Sum(w(i, j), (i, 1, n) , (j, 1, n)) > 0", ", (j", "one inside the other"),
        ("Sup(h(x), (x, 0, 1)) > 0", "(x, 0", "Sup(f, x, condition)"),
        ("Sup(X*x, x) > 0", "X", "must not be random"),
        ("Sup(h(x), x: set) > 0", "set", "real, int, vector or Vector(d)"),
        ("convex(z)", "z", "not declared as one"),
        ("convex(w)", "w", "one argument"),
        ("convex(h, 1, 0)", "1", "empty"),
        ("convex(x: vector -> norm(x))", "x:", "(x: vector) ->"),
        ("increasing(f)", "f", "no order"),
        ("lipschitz(h)", "l", "lipschitz(f, L)"),
        ("A -> A", "A", "write implies"),
        ("‖u‖ > 0", "‖", "norm(v)"),
    ],
)
def test_a_refusal_has_the_place_and_the_way_to_write_it(declared, text, at, cause):
    with pytest.raises(FormulaError) as caught:
        declared.claim(text)
    assert cause in caught.value.cause
    assert caught.value.position == text.index(at)


@pytest.mark.parametrize(
    ("signature", "kind", "cause"),
    [
        ("v", "Vector", "write Vector"),
        ("v", "Vector(0)", "at least 1"),
        ("v", "Vector(x)", "declare x an int"),
        ("v(i)", "Vector(i)", "one dimension"),
        ("a", "sequence", "declared as a"),
        ("a[i]", "real", "no square brackets"),
        ("f(x: set)", "real", "the kind here"),
        ("X(i: vector)", "random", "are numbers"),
    ],
)
def test_a_bad_declaration_says_how_to_declare(signature, kind, cause):
    with pytest.raises(FormulaError, match=cause):
        Scope(implicit=True).declare(signature, kind)


@pytest.mark.parametrize("name", [*sorted(UNRESERVED), "Max", "Min"])
def test_without_its_bracket_a_new_name_is_a_variable(name):
    assert Scope(implicit=True).number(name) is variable(name)


@pytest.mark.parametrize("name", sorted(UNRESERVED))
def test_a_name_of_ones_own_hides_the_built_in(name):
    defining, declaring = Scope(implicit=True), Scope(implicit=True)
    defining.define(f"{name}(x, y)", "x - y")
    assert defining.number(f"{name}(s, t)") is defining.number("s - t")
    declaring.declare(f"{name}(x)", "real")
    assert variable(name, "real->real") in declaring.number(f"{name}(s)").free


def test_a_definition_may_bind_its_own_name(declared):
    declared.define("x", "Sup(h(x), x)")
    assert declared.number("x") is declared.number("Sup(h(y), y)")


@pytest.mark.parametrize(
    ("text", "own", "names"),
    [
        ("Prod(i, (i, 1, n))", (), "Prod n"),
        ("Sup(x*y, x, x < z)", (), "Sup y z"),
        ("Sup(x, x)", {"Sup"}, "Sup x"),
        ("forall(v == w, v: Vector(d))", (), "forall w d"),
        ("(t, v: Vector(d)) -> t*v[k]", (), "k d"),
    ],
)
def test_a_bound_name_is_not_free(text, own, names):
    assert set(free_names(parse(text), own)) == set(names.split())


@pytest.mark.parametrize(
    "text",
    [
        "Prod(a(i), (i, 1, n))^2 <= max(a(i), (i, 1, n)) - min(a(i), (i, 1, n))",
        "Inf(h(x), x, x > 0) <= 2*Sup(c(i), i: int) + Sup(F(u), u: Vector(d), norm(u, 1) <= 1)",
        "forall(exists(w(i, j) > 0, (j, i, oo)), (i, -oo, n))",
        "exists(h(x) > 0 and x < 1, x) or forall(c(i) > 0, i: int)",
        "forall(forall(norm(u) <= F(v), v: Vector(d)), u: Vector(3))",
        "forall(forall(u[i] >= 0, u: Vector(i)), (i, 1, n))",
        "convex(f) and not concave(h, 0, oo) and lipschitz(g, 2*L) and decreasing(c)",
        "lipschitz(h, 1, -oo, 0) and convex(F)",
        "Sum(g(i), (i, 1, n))/n == u - 2*v and g(0) != 0",
        "(p + G(1))[d]^2 > norm(p, oo) + [1, x, 3][n]",
    ],
)
def test_a_term_is_described_as_it_was_written(declared, text):
    assert describe(declared.claim(text)) == str(parse(text)) == text


@pytest.mark.parametrize(
    "text",
    [
        "convex((x: vector) -> f(2*x))",
        "forall(1/i > 0, (i, 1, n))",
        "Ind(forall(x^2 >= y, x)) == Ind(exists(k > y, k: int))",
        "dot(u, v - u) <= dot(g(1), 0)",
        "forall(1 <= k and k <= n and k != 2 implies a(k) > 0, k: int)",
        "forall(k <= 2*k implies a(k) > 0, k: int)",
    ],
)
def test_a_term_is_described_so_that_it_parses_back(declared, text):
    term = declared.claim(text)
    assert declared.claim(describe(term, words=False)) is term
    assert "'" not in describe(term)


@pytest.mark.parametrize("text", ["x -> x^2", "(t, x: Vector(d)) -> t*x", "(x: vector) -> -x"])
def test_a_function_is_printed_as_it_is_parsed(text):
    assert str(parse(text)) == text


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("decreasing(p -> P(S >= 1))", "the parameter p hides the variable p"),
        ("increasing(p -> eps)", "the parameter p hides the variable p"),
        ("increasing(n -> n^2)", "n is declared int"),
    ],
)
def test_a_parameter_cannot_quietly_stand_for_something_else_than_its_namesake(text, cause):
    scope = Scope()
    scope.declare_all({"n": "int", "p": "real", "S": "Binomial(n, p)"})
    scope.define("eps", "1/p")
    with pytest.raises(FormulaError, match=cause):
        scope.claim(text)


def test_a_parameter_named_dimension_is_not_the_dimension():
    scope = Scope()
    scope.declare_all({"v": "vector", "S": "Binomial(3, 1/2)"})
    scope.define("g(dimension)", "norm(v) + dimension")
    assert scope.number("g(S)") is scope.number("norm(v) + S")
