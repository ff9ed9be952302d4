"""Suprema at critical points, and comparisons of norms and of sums, as papers pose them."""

import pytest

from pacproof.kernel import Goal
from pacproof.lemmas import library
from pacproof.logic.domain import domain
from pacproof.logic.term import conjuncts
from pacproof.search.decide import decide
from pacproof.syntax.scope import Scope
from pacproof.theories.probability.symbols import surely
from tests.oracle import check_counterexample

KINDS = {
    "n": "int",
    "u": "Vector(n)",
    "v": "Vector(n)",
    "w(i)": "real",
    "U(i)": "random",
    "Z(i)": "Rademacher",
    "S": "random",
}
POSITIVE = "a > 0; b > 0"


def outcome(claim, given, defined):
    """R is the range from 1 to n. If `defined`, the claim's domain is among the hypotheses."""
    scope = Scope(implicit=True)
    scope.declare_all(KINDS)
    texts = (text.replace("R)", "(i, 1, n))") for text in (claim, *given.split(";")))
    goal, *hypotheses = (surely(scope.claim(text)) for text in texts if text)
    hypotheses += conjuncts(domain(goal)) if defined else ()
    return decide(Goal(goal, tuple(dict.fromkeys(hypotheses))), seconds=60, library=library)


# The hypotheses, the claim, and what makes it true and false.
SUPREMA = {
    "a parabola": (POSITIVE, "Sup(a*s - b*s^2, s) == a^2/({}*b)", 4, 2),
    "two exponentials": (POSITIVE, "Inf(a*exp(-s) + b*exp(s), s) == {}*sqrt(a*b)", 2, 1),
    "Chernoff": (POSITIVE, "Inf(exp(-s*a + s^2*b/2), s, s > 0) == exp(-a^2/({}*b))", 2, 1),
    "a trade-off": (POSITIVE, "Inf(a/x + b*x, x, x > 0) == {}*sqrt(a*b)", 2, 3),
    "a cube root": (POSITIVE, "Inf(a/x^2 + b*x, x, x > 0) == {}*(a*b^2/4)^(1/3)", 3, 2),
    "an end": (POSITIVE, "Sup(-a*s - b*s^2, s, s >= 0) == {}", 0, "a^2/(4*b)"),
    "a conjugate": ("", "Sup(x*y - x*log(x), x, x > 0) == exp(y - {})", 1, 0),
}
SIZES = {
    "oo by 2": ("n >= 1", "norm(u - v, oo) <= {}*norm(u - v)", 1, 0.9),
    "2 by 1": ("n >= 1", "norm(u - v) <= {}*norm(u - v, 1)", 1, 0.9),
    "oo by 1": ("n >= 1", "norm(u - v, oo) <= {}*norm(u - v, 1)", 1, 0.9),
    "2 by oo": ("n >= 1", "norm(u - v) <= {}*norm(u - v, oo)", "sqrt(n)", 1),
    "1 by 2": ("n >= 1", "norm(u - v, 1) <= {}*norm(u - v)", "sqrt(n)", 1),
    "1 by oo": ("n >= 1", "norm(u - v, 1) <= {}*norm(u - v, oo)", "n", "sqrt(n)"),
    "roots": (
        "n >= 1; c > 0; forall(w(i) >= 0, R)",
        "c*Sum(sqrt(w(i)), R) <= c*({}*Sum(w(i), R))^(1/2)",
        "n",
        1,
    ),
}
MEANS = {
    "signs": ("n >= 1; independent(Z(i), R)", "Mean(exp(c*Sum(Z(i), R))) == cosh(c)^{}", "n", 2),
    "a power": ("n >= 0; 1 + x*S >= 0", "Mean((1 + x*S)^n) <= Mean(exp({}*x*S))", "n", 1),
    "a tail": (
        "n >= 1; s > 0; independent(U(i), R); forall(0 <= U(i) <= 1, R)",
        "P({}(Sum(U(i), R) - Mean(Sum(U(i), R))) >= s) <= exp(-2*s^2/n)",
        "",
        "abs",
    ),
}
either_way = pytest.mark.parametrize("defined", [False, True], ids=["plain", "defined"])


@either_way
@pytest.mark.parametrize("name", SUPREMA)
def test_a_supremum_is_the_value_at_its_critical_point(name, defined):
    given, claim, right, wrong = SUPREMA[name]
    found = outcome(claim.format(right), given, defined)
    assert (found.verdict, found.witnessed) == ("proved", True)
    assert "critical point" in found.method
    assert outcome(claim.format(wrong), given, defined).verdict == "refuted"


@either_way
def test_a_critical_point_that_is_no_peak_gives_no_supremum(defined):
    found = outcome("Sup(a*s + b*s^2, s) == -a^2/(4*b)", POSITIVE, defined)
    assert found.verdict == ("vacuous" if defined else "undefined")


def test_a_supremum_that_cannot_exist_is_seen_among_others():
    given = f"{POSITIVE}; Sup(a*s - b*s^2, s) == a^2/(4*b); Inf(a*exp(-s) + b*exp(s), s) >= 0"
    assert outcome("Sup(a*s + b*s^2, s) == a^2/(2*b)", given, True).verdict == "vacuous"


@pytest.mark.parametrize("name", [*SIZES, *MEANS])
def test_a_comparison_is_proved_and_its_near_miss_refuted(name):
    given, claim, right, wrong = (SIZES | MEANS)[name]
    assert outcome(claim.format(right), given, name in MEANS).verdict == "proved"
    found = outcome(claim.format(wrong), given, name in MEANS)
    assert found.verdict == "refuted"
    check_counterexample(found.counterexample)


def test_a_side_condition_may_gather_all_that_its_own_goal_has():
    """To write out the norm needs n >= 1, whose proof looks at the same hypothesis."""
    assert outcome("a <= 2*b", "a <= b; b > 0; norm(u - v, 1) <= b", False).verdict == "undefined"
