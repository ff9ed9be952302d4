"""The values that are found without sympy, against the second evaluator."""

from random import Random

import pytest
from flint import fmpq

from pacproof.kernel import Refused, parts
from pacproof.kernel.oracles.point import Point, World
from pacproof.logic import term as t
from pacproof.search.context import Context
from pacproof.search.prove import prover
from pacproof.search.session import Session
from pacproof.theories.calculus.tactics import closed_forms
from pacproof.theories.probability.rules import tonelli
from pacproof.theories.probability.symbols import mean
from tests.judging import X, a, assert_sound, encloses, m, read, sample_space, x
from tests.oracle import Oracle

POINTS = [{a: fmpq(3, 2), x: fmpq(at, 3), m: fmpq(at)} for at in (-2, 0, 2, 7)]


def context():
    return Context(Session(prover.prove, 60), [a > 0], variables=[x, m])


@pytest.mark.parametrize(
    "text",
    [
        "Integral(y^2*exp(-a*y), (y, 0, oo))",
        "Integral(abs(y - x)*exp(-abs(y)), (y, -oo, oo))",
        "Integral(2*y*Ind(y < x), (y, 0, 1))",
        "Integral(min(y, a)*Ind(y > x)*exp(-y), (y, 0, oo))",
        "Integral(y^2*exp(x*y - a*y^2), (y, -oo, oo))",
        "Integral(y*log(y), (y, 0, a))",
        "Sum((2*i - 1)*Ind(i <= m), (i, 1, oo))",
        "Sum(Ind(i < x), (i, 0, oo))",
    ],
)
def test_a_closed_form_is_the_value(text):
    total = read(text)
    fact = closed_forms.evaluated(context(), total)
    _, equation = parts(fact)
    assert equation.claim.args[0] is total
    assert total.op not in equation.claim.args[1].ops
    assert_sound(fact, at=POINTS)


@pytest.mark.parametrize(
    "text",
    [
        "Integral(exp(a*y), (y, 0, oo))",
        "Integral(exp(x*y), (y, 0, oo))",
        "Integral(exp(-y^3), (y, 0, oo))",
        "Integral(1/y, (y, 0, 1))",
        "Sum(Ind(i >= m), (i, 0, oo))",
    ],
)
def test_what_may_diverge_or_has_no_such_form_is_refused(text):
    with pytest.raises(Refused):
        closed_forms.evaluated(context(), read(text))


def test_an_integral_diverges_if_one_branch_does():
    total = read("Integral(exp(-2*y - abs(y)), (y, -oo, oo))")
    assert closed_forms.divergent(context(), total).claim is t.negation(t.converges(total))
    with pytest.raises(Refused):
        closed_forms.divergent(context(), read("Integral(exp(y - 2*abs(y)), (y, -oo, oo))"))


@pytest.mark.parametrize("seed", range(4))
def test_tonelli_agrees_with_quadrature_on_a_finite_space(seed):
    inner, bound = read("Integral(2*y*Ind(y < x), (y, 0, 3))"), read("Integral(6, (y, 0, 3))")
    conclusion = t.conjuncts(tonelli(inner, [(x, X)], bound).claim.args[1])[0].args[1]
    whole, outer = t.conjuncts(conclusion)[-1].args
    space, direct = sample_space(Random(seed)), mean(read("min(max(X, 0), 3)^2"))
    oracle = Oracle({}, space, digits=40)
    assert abs(oracle.value(whole - direct)) < 1e-12
    assert encloses(Point({}, World(outcomes=space)).number(outer), oracle.value(direct))
