"""For each kind of reasoning about sequences, functions and vectors: a claim, and a near miss."""

import pytest

from pacproof.kernel import Goal
from pacproof.lemmas import library
from pacproof.search.decide import decide
from pacproof.syntax.scope import Scope
from pacproof.theories.probability.symbols import surely
from tests.oracle import check_counterexample

KINDS = {
    **dict.fromkeys(("n", "j", "d"), "int"),
    **dict.fromkeys(("a(i)", "b(i)", "p(i)", "q(i)", "A(i, k)", "f(x)", "g(x)"), "real"),
    **dict.fromkeys(("u", "v", "w", "x(i)", "y(i)", "grad(z: vector)"), "vector"),
    "F(z: vector)": "real",
    "U": "Vector(d)",
    "V": "Vector(d)",
    "S": "Binomial(10, 1/2)",
}
POSITIVE = "n >= 1; forall(a(i) > 0 and b(i) > 0, R)"
WEIGHTS = "n >= 1; forall(p(i) > 0, R); Sum(p(i), R) == 1"
SMOOTH = (
    "L > 0; forall(forall(F(s) <= F(r) + dot(grad(r), s - r) + L/2*norm(s - r)^2, "
    "s: vector), r: vector)"
)


def outcome(claim, given=""):
    """R is the range from 1 to n."""
    scope = Scope(implicit=True)
    scope.declare_all(KINDS)

    def read(text):
        return surely(scope.claim(text.replace("R)", "(i, 1, n))")))

    hypotheses = tuple(read(text) for text in given.split(";") if text)
    return decide(Goal(read(claim), hypotheses), seconds=60, library=library)


# The claim, its hypotheses, and the one edit that makes it false.
PAIRS = {
    "linearity": ("Sum(2*a(i) + c, R) == 2*Sum(a(i), R) + n*c", "n >= 0", "n*c", "c"),
    "telescoping": ("Sum(a(i) - a(i + 1), R) == a(1) - a(n + 1)", "n >= 0", "(n + 1)", "(n)"),
    "Abel summation": (
        "Sum(i*(a(i) - a(i + 1)), R) == Sum(a(i), R) - n*a(n + 1)",
        "n >= 1",
        "- n*",
        "+ n*",
    ),
    "swapping": (
        "Sum(Sum(A(i, k), (k, 1, j)), R) == Sum(Sum(A(i, k), R), (k, 1, j))",
        "",
        "== Sum(Sum(A(i, k)",
        "== Sum(Sum(A(k, i)",
    ),
    "one term": ("a(j) <= Sum(a(i), R)", f"1 <= j <= n; {POSITIVE}", "a(j)", "2*a(j)"),
    "a summed hypothesis": (
        "Sum(b(i), R) <= a(1)",
        "n >= 1; forall(a(i + 1) <= a(i) - b(i) and a(i + 1) >= 0, R)",
        "a(1)",
        "a(2)",
    ),
    "a recursion": (
        "a(n + 1) <= r^n*a(1)",
        "n >= 0; r > 0; forall(a(i + 1) <= r*a(i), R)",
        "r^n",
        "r^(n + 1)",
    ),
    "a log of a product": (
        "log(Prod(a(i), R)) == Sum(log(a(i)), R)",
        POSITIVE,
        "(a(i)), R",
        "(b(i)), R",
    ),
    "a product against an exp": (
        "Prod(1 + a(i), R) <= exp(Sum(a(i), R))",
        POSITIVE,
        "1 + a",
        "1 + 2*a",
    ),
    "a maximum": (
        "Max(a(i) + b(i), R) <= Max(a(i), R) + Max(b(i), R)",
        "n >= 1",
        "+ Max",
        "+ Min",
    ),
    "a weighted mean": ("Min(a(i), R) <= Sum(p(i)*a(i), R)", WEIGHTS, "Min", "Max"),
    "pigeonholes": ("exists(a(i) <= Sum(a(k), (k, 1, n))/n, R)", "n >= 1", "<=", "<"),
    "convexity": (
        "f(r + t*(s - r)) <= f(r) + t*(f(s) - f(r))",
        "convex(f); 0 <= t <= 1",
        "+ t*(f(s)",
        "+ t/2*(f(s)",
    ),
    "three points": ("f((r + s + t)/3) <= (f(r) + f(s) + f(t))/3", "convex(f)", "(t))/3", "(t))/4"),
    "a product of products": (
        "Prod(2*a(i)*b(i), (i, 1, n)) == Prod(2*a(i), (i, 1, n))*Prod(b(i), (i, 1, n))",
        "n >= 1",
        "*Prod(b(i)",
        "*Prod(2*b(i)",
    ),
    "a composition": (
        "abs(f(g(r)) - f(g(s))) <= 6*abs(r - s)",
        "lipschitz(f, 2); lipschitz(g, 3)",
        "6*",
        "5*",
    ),
    "a minimiser": (
        "f(r) <= f(s) + 2*c",
        "forall(abs(f(t) - g(t)) <= c, t); forall(g(r) <= g(t), t)",
        "2*c",
        "c",
    ),
    "smoothness": ("F(u - grad(u)/L) <= F(u) - norm(grad(u))^2/(2*L)", SMOOTH, "(2*L)", "L"),
    "the best parameter": ("Inf(r/t + s*t, t, t > 0) == 2*sqrt(r*s)", "r > 0; s > 0", "2*", ""),
    "a supremum that is not attained": ("Sup(t, t, r < t < s) == s", "r < s", "==", "<"),
    "two suprema": (
        "Sup(f(t) + g(t), t) <= Sup(f(t), t) + Sup(g(t), t)",
        "forall(abs(f(t)) <= 1 and abs(g(t)) <= 1, t)",
        "<=",
        "==",
    ),
    "completing a square": (
        "dot(u, v) <= c/2*norm(u)^2 + norm(v)^2/(2*c)",
        "c > 0",
        "(2*c)",
        "(4*c)",
    ),
    "triangles": ("abs(norm(u) - norm(v)) <= norm(u - v)", "", "u - v)", "u - v)/2"),
    "a projection": ("norm(v - w) <= norm(u - w)", "dot(u - v, w - v) <= 0", "<=", ">="),
    "dual norms": ("dot(U, V) <= norm(U, 1)*norm(V, oo)", "d >= 1", "U, 1", "U, 2"),
    "a recursion of vectors": (
        "x(n + 1) == x(1) - c*Sum(y(i), R)",
        "n >= 0; forall(x(i + 1) == x(i) - c*y(i), R)",
        "- c*",
        "+ c*",
    ),
    "a sequence in an event": ("P(S >= a(1)) <= 5/a(1)", "a(1) > 0", "5/", "1/"),
}

LEMMAS = {
    "Cauchy-Schwarz": ("Sum(a(i)*b(i), R) <= sqrt(Sum(a(i)^2, R))*sqrt(Sum(b(i)^2, R))", "n >= 1"),
    "Hölder": (
        "Sum(a(i)*b(i), R) <= Sum(a(i)^3, R)^(1/3)*Sum(b(i)^(3/2), R)^(2/3)",
        POSITIVE,
    ),
    "AM-GM": ("Prod(a(i), R) <= (c/n)^n", "n >= 1; forall(a(i) >= 0, R); Sum(a(i), R) <= c"),
    "Jensen": ("f(Sum(p(i)*a(i), R)) >= Sum(p(i)*f(a(i)), R)", f"concave(f); {WEIGHTS}"),
    "Gibbs": (
        "Sum(p(i)*log(q(i)), R) <= Sum(p(i)*log(p(i)), R)",
        f"{WEIGHTS}; forall(q(i) > 0, R); Sum(q(i), R) == 1",
    ),
    "log-sum": (
        "Sum(a(i)*log(a(i)/b(i)), R) >= 2*log(2/3)",
        f"{POSITIVE}; Sum(a(i), R) == 2; Sum(b(i), R) == 3",
    ),
}


@pytest.mark.parametrize("name", PAIRS)
def test_a_claim_is_proved_and_its_near_miss_refuted(name):
    claim, given, old, new = PAIRS[name]
    assert outcome(claim, given).verdict == "proved"
    before, _, after = claim.rpartition(old)
    found = outcome(before + new + after, given)
    assert found.verdict == "refuted"
    check_counterexample(found.counterexample)


@pytest.mark.parametrize("name", LEMMAS)
def test_the_search_applies_a_lemma_by_itself(name):
    found = outcome(*LEMMAS[name])
    assert found.verdict == "proved"
    assert name in found.method
    assert not found.record.holds.rests_on


@pytest.mark.parametrize(
    ("claim", "given", "size", "least"),
    [
        ("Sum(a(i), R)^2 <= 3*Sum(a(i)^2, R)", "n >= 1", "n", 4),
        ("norm(U, 1) <= norm(U)", "d >= 1", "d", 2),
        ("Sum(a(i), R) < Sum(b(i), R)", "forall(a(i) < b(i), R)", "n", 0),
    ],
)
def test_a_counterexample_has_the_smallest_size(claim, given, size, least):
    values = {x.name: value for x, value in outcome(claim, given).counterexample.values}
    assert values[size].value == least


@pytest.mark.parametrize(
    ("claim", "given"),
    [
        ("Max(a(i), R) >= a(1)", "n >= 0"),
        ("Inf(f(t), t) <= f(0)", "convex(f)"),
        ("Sup(c*t, t, t >= 0) >= 0", "c >= 0"),
        ("Sup(f(t), t, abs(t) <= c) <= 1", "forall(f(t) <= 1, t)"),
        ("norm(u/norm(u)) == 1", ""),
    ],
)
def test_what_has_no_value_somewhere_is_undefined(claim, given):
    assert outcome(claim, given).verdict == "undefined"


def test_hypotheses_that_no_vectors_meet_are_vacuous():
    assert outcome("u == v", "norm(u) <= 1; norm(v) <= 1; dot(u, v) > 1").verdict == "vacuous"


def test_an_explanation_names_the_instances_that_were_needed():
    [line] = outcome(*PAIRS["a minimiser"][:2]).explanation
    assert str(line).endswith("from abs(f(r) - g(r)) <= c, abs(f(s) - g(s)) <= c, g(r) <= g(s).")
