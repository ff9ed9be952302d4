from random import Random

import pytest
from flint import fmpq

from pacproof.kernel.oracles.interval import Interval, Undefined, Unsure
from pacproof.kernel.oracles.point import Point
from pacproof.theories.calculus.decay import Tail
from tests.kernel.judging import SMOOTH, n, random_number, read, within, x
from tests.oracle import Oracle


def test_a_bound_on_growth_holds_at_every_point_of_the_tail():
    rng, bounded = Random(0), 0
    for _ in range(500):
        term, start = random_number(rng, [n], 3, (*SMOOTH, "factorial")), rng.choice([1, 3, 10])
        try:
            growth = Tail(n, fmpq(start), Point({}).number)._growth(term)
        except (Unsure, Undefined):
            continue
        bounded += 1
        for s in (start, start + 1, 2 * start, 30):
            place = Interval.of(s)
            allowed = growth.size * place.power(growth.degree) * (growth.rate * place).exp()
            value = Oracle({n: s}, total=True).value(term)
            assert not 1e-300 < abs(value) < 1e300 or within(allowed, value), term
    assert bounded > 250


@pytest.mark.parametrize(
    "body", ["1/V^2", "-log(V)/V^3", "V^3*exp(-V)", "exp(-sqrt(V))", "(2*V + 1)/(V^4 - V)"]
)
@pytest.mark.parametrize(
    ("s", "total"),
    [(n, "Sum({}, (n, 9, oo))"), (x, "Integral({}, (x, 8, oo))")],
    ids=["sum", "integral"],
)
def test_a_tail_is_enclosed(body, s, total):
    body = body.replace("V", s.name)
    bound = Tail(s, fmpq(8), Point({}).number).total(read(body))
    assert bound.bounded
    assert within(bound, Oracle().value(read(total.format(body))))


@pytest.mark.parametrize(
    "body",
    ["1/x", "exp(-x)/(x - 100)", "exp(-x)*log(100 - x)", "0*sqrt(-x)", "exp(-x)/factorial(x)"],
)
def test_a_tail_that_diverges_or_leaves_its_domain_has_no_bound(body):
    with pytest.raises(Unsure):
        Tail(x, fmpq(8), Point({}).number).total(read(body))
