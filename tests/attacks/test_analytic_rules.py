"""Attempts on the kernel's rules, with arguments that the search would never propose."""

from contextlib import suppress

import pytest
from flint import fmpq
from mpmath import mp

from pacproof.kernel import (
    Assumption,
    Goal,
    Refused,
    confirm,
    generalize,
    instantiate,
    postulate,
    specialize,
    suppose,
)
from pacproof.kernel.arithmetic import arithmetic, rewrite, ring
from pacproof.kernel.enclosure import compute
from pacproof.kernel.integers import floor
from pacproof.kernel.oracles.interval import INFINITY, Interval
from pacproof.logic import ops
from pacproof.logic import term as t
from pacproof.logic.binding import body_at, forall, substitute
from pacproof.report.wording.sides import failure
from pacproof.theories.binomial.rules import binomial_mass, finitely_many_values
from pacproof.theories.calculus.rules import (
    Segment,
    antiderivative,
    convergence,
    monotone,
    subdivide,
)
from pacproof.theories.elementary.symbols import absolute
from pacproof.theories.probability.rules import always, dominated
from pacproof.theories.probability.symbols import mean, surely
from pacproof.theories.sums.rules import induction, telescope, termwise
from tests.judging import C, S, T, X, Z, a, excludes, i, n, read, x, y

DENSITY = Assumption("1", "Z != x", "Z has a density")
LOOSE = t.Term(ops.BOUND, (), (0, "int"))
"""An index without its binder, as `subterms` yields one. The nearest binder would capture it."""


def positive(_):
    return 1


def between(lo, hi):
    return Interval(fmpq(lo), fmpq(hi))


ATTEMPTS = {
    # Captured twice, the start would give the base case 0 >= 0 and the conclusion n >= 0.
    "a loose start": lambda: induction(read("Sum(n, (i, 0, 0)) >= 0"), n, LOOSE),
    "a loose claim": lambda: induction(n >= LOOSE, n, t.ZERO),
    "a loose primitive": lambda: telescope(read("Sum(1, (i, 1, n))"), "==", LOOSE, i, positive),
    "a loose coefficient": lambda: termwise([(LOOSE, read("Sum(i, (i, 1, n))"))], "<="),
    "a loose end": lambda: Segment(x, t.ZERO, LOOSE),
    "a loose value": lambda: instantiate(suppose(read("Sum(n, (i, 0, 1)) == 2*n")), {n: LOOSE}),
    "a loose instance": lambda: specialize(suppose(forall(n, n >= n)), LOOSE),
    "a loose bound": lambda: dominated(X, [(t.ONE, LOOSE)]),
    "a loose summand": lambda: binomial_mass(S, S + LOOSE),
    "a loose point": lambda: confirm(Goal(read("Sum(x, (i, 0, 1)) != 1")), {x: LOOSE}),
    "all null sets at once": lambda: generalize(postulate(t.ne(Z, x), (), DENSITY), x),
    "an outcome as all outcomes": lambda: always(suppose(X > 0)),
    "a law for another": lambda: instantiate(suppose(mean(S) >= 0), {S: T}),
    "an outcome for a number": lambda: instantiate(suppose(t.eq(mean(x), x)), {x: X}),
    "a whole family": lambda: finitely_many_values(read("Sum(B(i), (i, 1, oo))")),
    "one outcome inside a mean": lambda: rewrite(mean(X), [suppose(t.eq(X, 0))]),
    "cancelling an index": lambda: ring(read("Sum(i/i, (i, 0, 1))"), read("Sum(1, (i, 0, 1))")),
    "cancelling an outer index": lambda: ring(
        read("Sum(Sum(i/i, (j, 0, 1)), (i, 0, 1))"), read("Sum(Sum(1, (j, 0, 1)), (i, 0, 1))")
    ),
    "cancelling an outcome": lambda: arithmetic(read("Mean(C/C) == 1")),
    "cancelling in an event": lambda: arithmetic(read("P(C/C == 1) == P(1 == 1)")),
    "cancelling in an atom": lambda: arithmetic(read("exp(x/x) == E")),
    "a root of a square": lambda: arithmetic(read("(x^2)^(1/2) == x")),
    "a square of a root": lambda: arithmetic(read("x^(3/2)*x^(1/2) == x^2")),
    "a power as an integer": lambda: arithmetic(read("floor(2^n) == 2^n"), engine="integers"),
    "an inverse as an integer": lambda: arithmetic(read("not (0 < 1/n < 1)"), engine="integers"),
    "an opaque real": lambda: arithmetic(read("not (0 < x*n < 1)"), opaque=[read("x*n")]),
    "two names for one atom": lambda: arithmetic(t.eq(t.variable("#0"), x), opaque=[x]),
    "a pole in a box": lambda: subdivide(read("x/x > 0"), {x: between(-1, 2)}),
    "a tie in a box": lambda: subdivide(read("floor(x) < 1"), {x: between(0, 1)}),
    "a variable without a range": lambda: subdivide(read("x >= y"), {x: between(0, 1)}),
    "far out in a box": lambda: subdivide(read("x < 2^5000"), {x: Interval(fmpq(0), INFINITY)}),
    "a floor as smooth": lambda: monotone(floor(x), Segment(x, t.ZERO, y), "==", positive),
    "an integer at a half": lambda: confirm(Goal(n * n >= n), {n: t.HALF}),
    "a coin that is not fair": lambda: confirm(
        Goal(mean(C) < t.HALF), {}, outcomes=[(fmpq(1), {C: fmpq(1)})]
    ),
    "a normal variable with one value": lambda: confirm(
        Goal(mean(Z) < 1), {}, outcomes=[(fmpq(1), {Z: fmpq(1)})]
    ),
    "an outcome that never happens": lambda: confirm(
        Goal(surely(X > 0), (mean(X) > 0,)),
        {},
        outcomes=[(fmpq(1), {X: fmpq(1)}), (fmpq(0), {X: fmpq(-1)})],
    ),
    "two values at one argument": lambda: confirm(
        Goal(read("f(exp(log(1/3))) == f(1/3)")),
        {},
        picks={read("f(1/3)"): fmpq(0), read("f(0.333333333333)"): fmpq(1)},
    ),
}


@pytest.mark.parametrize("name", ATTEMPTS)
def test_a_misuse_is_refused(name):
    with pytest.raises(Refused):
        ATTEMPTS[name]()


def test_a_pole_between_the_ends_stays_a_condition():
    fact = monotone(-1 / x, Segment(x, t.num(-1), t.ONE), ">", positive)
    general = [part for part in t.conjuncts(fact.claim.args[0]) if part.op is ops.FORALL]
    assert general
    for part in general:
        compute(t.negation(body_at(part, 0)))


def test_a_primitive_across_a_pole_needs_convergence():
    total = read("Integral(1/t^2, (t, -1, 1))")
    fact = antiderivative(total, "==", -1 / x, x, (False, False), positive)
    assert t.converges(total) in t.conjuncts(fact.claim.args[0])


def test_a_wrong_guess_of_a_sign_becomes_a_false_condition():
    fact = convergence(read("Sum(exp(-a*i), (i, 0, oo))"), (False, True), lambda _: -1)
    with pytest.raises(Refused):
        compute(substitute(fact.claim.args[0], {a: t.num(-1)}))


def test_a_reversed_range_does_not_telescope():
    fact = telescope(read("Sum(1, (i, 1, n))"), "==", i, i, positive)
    assert excludes(fact, {n: fmpq(-2)})


def test_a_query_leaves_nothing_behind():
    absurd = [suppose(x > 0), suppose(x < 0)]
    arithmetic(x > 1, absurd)
    for engine, effort in [("nlsat", 1), ("integers", 1), ("reordered", 1), ("nlsat", -1)]:
        with suppress(Refused):
            arithmetic(x > 2, absurd, engine=engine, effort=effort)
        with pytest.raises(Refused):
            arithmetic(x > 3 + effort, engine=engine)


def test_a_model_may_have_thousands_of_digits():
    with pytest.raises(Refused, match="sat"):
        arithmetic(x < t.num(10**5000), model=True)


VALUES = {
    "Sum(1/i^2, (i, 1, oo))": lambda: mp.pi**2 / 6,
    "Sum((-1)^i/i^2, (i, 1, oo))": lambda: -(mp.pi**2) / 12,
    "Sum(log(i)/i^2, (i, 1, oo))": lambda: -mp.zeta(2, derivative=1),
    "Sum(40^i/factorial(i), (i, 0, oo))": lambda: mp.exp(40),
    "Sum(2^-abs(i - 7), (i, -oo, oo))": lambda: mp.mpf(3),
    "Sum(1/i, (i, 1, 10^9))": lambda: mp.harmonic(10**9),
    "Integral(log(t)/sqrt(t), (t, 0, 1))": lambda: mp.mpf(-4),
    "Integral(1/(1 + t^2), (t, oo, -oo))": lambda: -mp.pi,
    "Integral(min(t, 1) + max(t, 1) + floor(t), (t, -1, 5/2))": lambda: mp.mpf(57) / 8,
    "Integral(t^71, (t, -2, -1))": lambda: (1 - mp.mpf(2) ** 72) / 72,
    "Integral(1/t, (t, E, pi))": lambda: mp.log(mp.pi) - 1,
    "Mean(abs(Z))": lambda: mp.sqrt(2 / mp.pi),
    "P(Z^2 < 2)": lambda: mp.erf(1),
    "P(B(5000) >= 2501)": lambda: (1 - mp.binomial(5000, 2500) / mp.mpf(2) ** 5000) / 2,
}


@pytest.mark.parametrize("precision", [8, 24])
@pytest.mark.parametrize("text", VALUES)
def test_few_digits_cost_an_answer_and_never_give_a_wrong_one(text, precision):
    with mp.workdps(40):
        value = t.num(int(VALUES[text]() * 10**20), 10**20)
    margin = t.num(1, 10**19)
    with pytest.raises(Refused):
        compute(absolute(read(text) - value) > margin, [precision])


@pytest.mark.parametrize("text", [text for text in VALUES if "oo" in text])
def test_the_digits_that_a_counterexample_shows_are_right(text):
    with suppress(Refused), mp.workdps(40):
        shown, _ = failure(confirm(Goal(read(text) > 10**30), {})).sides
        digits, _, exponent = shown.partition("...")
        unit = mp.mpf(f"1{exponent}") / 10 ** len(digits.partition(".")[2])
        assert abs(mp.mpf(digits + exponent) - VALUES[text]()) <= unit
