import pytest

from pacproof.kernel import Refused
from pacproof.logic.binding import at_random, forall
from pacproof.logic.domain import between
from pacproof.logic.term import (
    INF,
    NEG_INF,
    ZERO,
    conjunction,
    conjuncts,
    converges,
    implies,
    relation,
    variable,
)
from pacproof.theories.calculus.symbols import integral
from pacproof.theories.functions.symbols import applied, supremum
from pacproof.theories.probability.rules import tonelli
from pacproof.theories.probability.symbols import integrable, mean, surely
from pacproof.theories.sums.symbols import summation
from tests.theories.random_terms import L, X, conditions_of, f, i, n, x, y

SERIES = summation(i, x * 2**-i, 0, INF)
AREA = integral(y, x * y, 0, n)


def over(body, lower=0, upper=1):
    return integral(y, body, lower, upper)


MISUSES = {
    "a bound of another kind": (SERIES, integral(y, 1, 0, INF)),
    "a random bound": (SERIES, summation(i, X, 0, INF)),
    "a bound over another range": (SERIES, summation(i, 2**-i, 1, INF)),
    "from oo": (over(x, INF, 0), over(1, INF, 0)),
    "to -oo": (over(x, 0, NEG_INF), over(1, 0, NEG_INF)),
    "a random upper limit": (over(1, 0, x), over(1, 0, x)),
    "a random lower limit": (over(1, x, 0), over(1, x, 0)),
    "a family with a real index": (over(L(y)), over(1)),
    "a term that is not Borel": (over(supremum(x, applied(f, x * y))), over(1)),
}


@pytest.mark.parametrize("name", MISUSES)
def test_a_misuse_is_refused(name):
    total, bound = MISUSES[name]
    with pytest.raises(Refused):
        tonelli(total, [(x, X)], bound)


def test_the_limits_are_in_order_and_each_term_has_a_mean_and_is_not_negative():
    each_term = conjunction(integrable(X * y), surely(X * y >= 0))
    inside = between(ZERO, y, n, strict=True)
    assert conditions_of(tonelli(AREA, [(x, X)], over(y, 0, n))) == {
        relation(0, "<=", n),
        forall(y, implies(inside, each_term)),
    }


def test_one_side_must_converge():
    bound = summation(i, 2**-i, 0, INF)
    bounded, averaged = conjuncts(tonelli(SERIES, [(x, X)], bound).claim.args[1])
    smaller = forall(i, implies(between(ZERO, i, INF), mean(X * 2**-i) <= 2**-i))
    assert bounded.args[0] is conjunction(converges(bound), smaller)
    finite = surely(at_random(converges(SERIES), x, X))
    assert averaged.args[0] is conjunction(finite, integrable(summation(i, X * 2**-i, 0, INF)))


def test_no_limit_is_any_of_the_random_values():
    with pytest.raises(Refused, match="random"):
        tonelli(over(1, 0, x), [(variable("z"), X), (x, X)], over(1, 0, x))
