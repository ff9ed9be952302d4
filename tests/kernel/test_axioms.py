from functools import cache
from inspect import signature
from itertools import product
from random import Random

import pytest
from flint import fmpq

from pacproof.kernel import Refused
from pacproof.kernel.axioms import AXIOMS, axiom, indicator_axiom
from pacproof.logic import ops
from pacproof.logic import term as t
from pacproof.syntax.printers.quoting import describe
from tests.judging import INTEGERS, REALS, assert_sound, read, x
from tests.oracle import Oracle

EVERYWHERE = None
# For each row, arguments at which its statement is false or undefined.
MISUSES = {
    "exp_positive": EVERYWHERE,
    "exp_sum": EVERYWHERE,
    "exp_power": EVERYWHERE,
    "exp_order": EVERYWHERE,
    "exp_tangent": EVERYWHERE,
    "log_exp": EVERYWHERE,
    "log_product": "-1 -1; 0 2",
    "log_power": "-1 2; 0 1",
    "log_order": "0 1; 1 -1",
    "log_tangent": "0 1; 1 -1",
    "power_exp": "0 1; -1 2",
    "power_of_zero": "0 0; 1 1",
    "power_sign": "-1 1; 0 -1",
    "power_of_product": "-1 -1 1/2; 0 1 -1",
    "power_of_power": "-1 2 1/2; 0 -1 -1",
    "power_sum": "0 1 -1; -1 1/2 1/2",
    "root": "-8 3; -1 2",
    "abs": EVERYWHERE,
    "max": EVERYWHERE,
    "min": EVERYWHERE,
    "floor": EVERYWHERE,
    "integer_gap": "1/2 0; 1 1/2",
    "factorial_step": "-1; 1/2",
    "stirling": "0; 3/2",
    "binomial_inside": "1 2; 1 -1; 3/2 1",
    "binomial_outside": "2 2; 2 0; -1 0",
    "binomial_theorem": "1 1 -1; 1 1 1/2",
    "geometric_series": "1; -1; 2",
    "exp_series": EVERYWHERE,
    "basel": EVERYWHERE,
    "cos_difference": EVERYWHERE,
    "right_angle": EVERYWHERE,
    "sin_positive": "0; pi; 4; -1",
    "tan_quotient": "pi/2",
}
TAKES_AN_ORDER = ("root",)
VALUES = [*REALS, *INTEGERS, fmpq(1, 1000), fmpq(999, 1000), fmpq(1001, 1000), fmpq(9), fmpq(-7)]

# Every domain ends at some of these, or where two arguments meet.
EDGES = [fmpq(-2), fmpq(-1), fmpq(0), fmpq(1, 2), fmpq(1), fmpq(2)]
HAIR = fmpq(1, 10**9)


def unknowns(name):
    return [t.variable(parameter) for parameter in signature(AXIOMS[name]).parameters]


def orders(name):
    return [[1], [2], [3], [4]] if name in TAKES_AN_ORDER else [[]]


def neighbours(point, steps):
    for k, step in product(range(len(point)), steps):
        yield (*point[:k], point[k] + step, *point[k + 1 :])


def requirements(condition):
    """The comparisons and the tests for an integer, each with its path."""
    if condition.op not in (ops.AND, ops.OR):
        return [((), condition)]
    parts = enumerate(map(requirements, condition.args))
    return [((k, *path), part) for k, found in parts for path, part in found]


def without(condition, path):
    if not path:
        return t.TRUE
    args = [without(a, path[1:]) if k == path[0] else a for k, a in enumerate(condition.args)]
    return (t.conjunction if condition.op is ops.AND else t.disjunction)(*args)


def test_every_axiom_is_covered():
    assert MISUSES.keys() == AXIOMS.keys()


@pytest.mark.parametrize("name", AXIOMS)
def test_an_axiom_is_true_in_its_domain(name):
    rng, args = Random(name), unknowns(name)
    values, count = (REALS, 20) if "series" in name else (VALUES, 1 + 60 * len(args))
    for order in orders(name):
        free = args[: len(args) - len(order)]
        points = [{v: rng.choice(values) for v in free} for _ in range(count)]
        assert_sound(axiom(name, *free, *order), at=points)


@pytest.mark.parametrize("name", AXIOMS)
def test_an_axiom_is_true_on_its_boundary_and_a_hair_to_each_side(name):
    # The oracle cannot sum a series that only just converges.
    hair = fmpq(1, 4) if name == "geometric_series" else HAIR
    for order in orders(name):
        free = unknowns(name)[: len(unknowns(name)) - len(order)]
        general = axiom(name, *free, *order).claim
        for edge in product(EDGES, repeat=len(free)):
            # Given numerals, the constructors of terms fold them, so this is another formula.
            folded = axiom(name, *map(t.num, edge), *order).claim
            assert Oracle(total=True, digits=100).value(folded), edge
            for point in (edge, *neighbours(edge, [hair, -hair])):
                values = dict(zip(free, point, strict=True))
                assert Oracle(values, total=True, digits=100).value(general), point


@pytest.mark.parametrize("name", [n for n in MISUSES if "pi" not in (MISUSES[n] or "pi")])
def test_an_axiom_fails_just_past_each_of_its_requirements(name):
    order = orders(name)[-1]
    free = unknowns(name)[: len(unknowns(name)) - len(order)]
    condition, statement = axiom(name, *free, *order).claim.args

    @cache
    def status(claim, point):
        return Oracle(dict(zip(free, point, strict=True)), digits=100).status(claim)

    def is_beside_the_domain(point):
        """By a hair; or by 1 in an argument that has to be an integer."""
        if any(status(condition, near) for near in neighbours(point, [HAIR, -HAIR])):
            return True
        integers = [part.args[0] for _, part in requirements(condition) if part.op is ops.ISINT]
        steps = zip(product(free, [1, -1]), neighbours(point, [1, -1]), strict=True)
        return any(v in integers and status(condition, near) for (v, _), near in steps)

    edges = list(product(EDGES, repeat=len(free)))
    points = [*edges, *(near for edge in edges for near in neighbours(edge, [HAIR, -HAIR]))]
    for path, requirement in requirements(condition):
        wider = without(condition, path)
        off = [p for p in points if not status(condition, p) and status(wider, p)]
        off = [p for p in off if is_beside_the_domain(p)]
        assert not all(status(statement, p) for p in off), describe(requirement)


@pytest.mark.parametrize("name", TAKES_AN_ORDER)
@pytest.mark.parametrize("order", [63, 64])
def test_an_axiom_is_true_at_the_highest_orders(name, order):
    for edge in EDGES:
        assert Oracle({x: edge}, total=True).value(axiom(name, x, order).claim)


@pytest.mark.parametrize("name", [name for name in MISUSES if MISUSES[name]])
def test_the_domain_of_an_axiom_excludes_where_it_fails(name):
    for misuse in MISUSES[name].split(";"):
        condition, statement = axiom(name, *map(read, misuse.split())).claim.args
        assert Oracle().status(statement) is not True
        assert Oracle().status(condition) is False


@pytest.mark.parametrize("name", [name for name in MISUSES if not MISUSES[name]])
def test_an_axiom_with_no_misuse_has_no_condition(name):
    args = [t.num(2) if name in TAKES_AN_ORDER else v for v in unknowns(name)]
    assert axiom(name, *args).claim.op is not ops.IMPLIES


@pytest.mark.parametrize("name", [name for name in AXIOMS if unknowns(name)])
@pytest.mark.parametrize("value", [t.INF, x > 0], ids=["oo", "proposition"])
def test_an_axiom_is_about_numbers_only(name, value):
    with pytest.raises(Refused, match="about numbers"):
        axiom(name, value, *[2] * (len(unknowns(name)) - 1))


@pytest.mark.parametrize("name", TAKES_AN_ORDER)
@pytest.mark.parametrize("order", ["0", "-2", "1/2", "n"])
def test_an_order_is_a_positive_numeral(name, order):
    with pytest.raises(Refused, match="order"):
        axiom(name, x, read(order))


@pytest.mark.parametrize("name", TAKES_AN_ORDER)
def test_an_order_above_one_is_still_an_integer(name):
    with pytest.raises(Refused, match="order"):
        axiom(name, x, t.num(3, 2))


def test_an_unknown_axiom_is_refused():
    with pytest.raises(Refused, match="no axiom"):
        axiom("choice", x)


@pytest.mark.parametrize("event", ["log(x) > 0", "X > x or Y == 0"])
def test_an_indicator_follows_its_event(event):
    assert_sound(indicator_axiom(read(event)))


def test_a_number_has_no_indicator():
    with pytest.raises(Refused):
        indicator_axiom(x)
