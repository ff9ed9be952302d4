"""What has nothing to do with a claim changes neither its verdict nor what it cites."""

import pytest

from pacproof import Theorem, induction, prove
from pacproof.lemmas import chebyshev, markov

UNRELATED = [
    ({"Q": "random", "s": "real"}, ["s > 0", "integrable(exp(s*Q))", "Mean(exp(s*Q)) == 1 + s^2"]),
    ({"Q": "random"}, ["integrable(Q^2)", "Mean(Q) == 0", "Mean(Q^2) == 1"]),
    ({"u": "real", "v": "real"}, ["u^2 + v^2 == 1", "u*v > 1/4"]),
    ({"m": "int"}, ["m >= 3", "Sum(1/i, (i, 1, m)) > 2"]),
    ({"A": "event", "B": "event"}, ["P(A) == 1/3", "P(A and B) == 1/5"]),
    ({"Z": "Normal(0, 1)", "u": "real"}, ["P(Z > u) < 1/10"]),
]


@pytest.mark.parametrize(("kinds", "hypotheses"), UNRELATED)
@pytest.mark.parametrize(
    ("claim", "verdict"),
    [
        ("log(1 + x) <= x - x^2/2", "refuted"),
        ("log(1 + x) <= x - x^2/2 + x^3/3", "proved"),
        ("1/(2*x - 1) != 0", "undefined"),
    ],
)
def test_a_hypothesis_about_other_things_changes_no_verdict(claim, verdict, kinds, hypotheses):
    assert prove(claim, ["0 < x < 1", *hypotheses], kinds).verdict == verdict


def test_a_hypothesis_on_a_quantity_leaves_a_claim_without_it_refuted(t, outcome):
    t.unspecified("c", "f(n)")
    t.given("0 < x < 1", "c > 0", "f(n) >= c")
    assert outcome(t, t.have("x^2 >= x")).verdict == "refuted"


def test_hypotheses_that_clash_are_vacuous_whatever_the_claim_is_about(t, outcome):
    t.given("y > 1", "y^2 < 1")
    assert outcome(t, t.have("x^2 >= x")).verdict == "vacuous"


def test_a_step_is_proved_beside_steps_that_lead_the_search_astray():
    t = Theorem("Logistic")
    t.let(R="real")
    t.define("ell(v)", "log(1 + exp(-v))")
    with t.fix("a", kind="real"):
        t.have("ell(a) - ell(-a) == -a")
        t.have("ell(a) >= log(2) - a/2")
    with t.fix("z", "abs(z) <= R", kind="real"):
        t.have("ell(z) > 0")
        t.have("exp(z) >= exp(-R)")
    assert t.check()


@pytest.mark.parametrize("hypothesis", ["m >= log(H)", "m*H > 1", "2^H <= m"])
def test_induction_is_not_stopped_by_a_hypothesis_on_its_variable(hypothesis):
    t = Theorem("Drift")
    t.let(H="int", m="real")
    t.unspecified("f(k)")
    t.given("H >= 1", hypothesis, "f(0) == 0")
    with t.fix("k", "k >= 0"):
        step = t.argued("f(k + 1) <= f(k) + m^2", why="One round.")
    t.conclude("f(H) <= H*m^2", by=induction("H"), using=step)
    assert t.check()


@pytest.mark.parametrize(
    ("claim", "lemma"),
    [
        ("P(Q^2 >= a^2) <= Mean(Q^2)/a^2", markov),
        ("P(abs(Q) + 1 >= a) <= Mean(abs(Q) + 1)/a", markov),
        ("P(abs(2*Q - Mean(2*Q)) >= a) <= Var(2*Q)/a^2", chebyshev),
    ],
)
def test_a_lemma_applies_to_a_function_of_a_random_variable(claim, lemma):
    t = Theorem("Transformed")
    t.let(Q="random", a="real")
    t.given("a > 0", "integrable(Q^2)")
    t.conclude(claim, by=lemma)
    assert t.check()


def test_a_step_cites_only_what_it_needs(t, outcome):
    t.unspecified("c", "d")
    t.given("x > 1")
    needed = t.argued("c >= x", why="A model.")
    t.argued("d >= c", why="Another.")
    t.have("x^2 > x")
    found = outcome(t, t.have("c > 1"))
    assert found.used == (needed,)
    assert [assumption.statement for assumption in found.rests_on] == ["c >= x"]


def test_a_step_that_holds_alone_cites_nothing(t, outcome):
    t.given("x > 1")
    t.have("x^2 > x")
    assert outcome(t, t.have("x^2 + 1 > x", using=t.have("x^3 > x"))).used == ()
