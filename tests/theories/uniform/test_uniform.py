import pytest
from flint import fmpq

from pacproof import prove
from pacproof.kernel import Goal, Refused, confirm, instantiate
from pacproof.kernel.oracles.point import Point
from pacproof.logic import term as t
from pacproof.theories.elementary.symbols import absolute, exp
from pacproof.theories.probability.symbols import mean, probability, surely
from pacproof.theories.uniform import rules
from pacproof.theories.uniform.symbols import UNIFORM
from tests.judging import W, X, a, assert_sound, b, encloses, excludes, x
from tests.oracle import Oracle

U = t.random_variable("U", UNIFORM, a, b)
STANDARD = t.random_variable("V", UNIFORM, 0, 1)
POINTS = [
    {a: fmpq(low, 2), b: fmpq(high, 2), x: fmpq(at, 3)}
    for low, high in ((0, 2), (-3, 1), (-5, -1))
    for at in (-9, -1, 0, 2, 3)
]
RULES = {
    "support": rules.uniform_support,
    "distribution": lambda variable: rules.uniform_distribution(variable, x),
    "moment": lambda variable: rules.uniform_moment(variable, 3),
    "mean": lambda variable: rules.uniform_mean(variable, exp(x * variable)),
}


@pytest.mark.parametrize("name", RULES)
def test_an_axiom_agrees_with_quadrature(name):
    assert_sound(RULES[name](U), at=POINTS)


@pytest.mark.parametrize("name", RULES)
@pytest.mark.parametrize("other", [W, X, x], ids=repr)
def test_an_axiom_refuses_another_law(name, other):
    with pytest.raises(Refused, match="variable"):
        RULES[name](other)


@pytest.mark.parametrize(
    "misuse",
    [
        lambda: rules.uniform_distribution(U, X),
        lambda: rules.uniform_moment(U, 0),
        lambda: rules.uniform_moment(U, -1),
        lambda: rules.uniform_mean(U, U * STANDARD),
        lambda: rules.uniform_mean(U, U > 0),
        lambda: instantiate(rules.uniform_support(STANDARD), {STANDARD: t.num(7)}),
    ],
)
def test_a_misuse_is_refused(misuse):
    with pytest.raises(Refused):
        misuse()


def test_an_empty_interval_is_excluded():
    assert excludes(rules.uniform_support(U), {a: 1, b: 1})
    assert excludes(rules.uniform_moment(U, 1), {a: 2, b: 1})


@pytest.mark.parametrize("term", [mean(absolute(U)), mean(exp(U)), probability(x < U**2)], ids=repr)
def test_a_mean_at_a_point_is_enclosed(term):
    for values in POINTS[3::5]:
        assert encloses(Point(values).number(term), Oracle(values).value(term), 1e-12)


@pytest.mark.parametrize("value", [7, fmpq(1, 2)])
def test_no_finite_sample_space_holds_a_uniform_variable(value):
    with pytest.raises(Refused, match="not a finite law"):
        confirm(Goal(surely(STANDARD <= 0)), {}, outcomes=[(fmpq(1), {STANDARD: fmpq(value)})])


@pytest.mark.parametrize(
    ("claim", "given", "verdict"),
    [
        ("a < U < b", ["a < b"], "proved"),
        ("Var(U) == (b - a)^2/12", ["a < b"], "proved"),
        ("Var(U) == (b - a)^2/6", ["a < b"], "refuted"),
        ("Mean(U) == (a + b)/2", ["a <= b"], "undefined"),
        ("P(V <= x) == x", ["0 <= x <= 1"], "proved"),
        ("P(V <= x) == x", ["0 <= x"], "refuted"),
        ("Mean(exp(x*V)) == (exp(x) - 1)/x", ["x > 0"], "proved"),
        ("V*(1 - V) <= 1/4", [], "proved"),
        ("Mean(1/V) > 0", [], "undefined"),
        ("Mean(U*V) == (a + b)/4", ["a < b"], "unknown"),
    ],
)
def test_a_claim_gets_its_verdict(claim, given, verdict):
    laws = {"U": "Uniform(a, b)", "V": "Uniform(0, 1)"}
    used = {name: law for name, law in laws.items() if name in claim.replace("Var", "")}
    assert prove(claim, given, used, timeout=2 if verdict == "unknown" else 60).verdict == verdict
