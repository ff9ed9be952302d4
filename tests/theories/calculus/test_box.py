from functools import cache
from itertools import combinations_with_replacement, product
from random import Random

import pytest
from flint import fmpq

from pacproof.kernel.oracles.interval import INFINITY, Interval, Undefined, Unsure
from pacproof.kernel.oracles.point import Point
from pacproof.logic import term as t
from pacproof.theories.calculus.box import Box
from tests.judging import draw, n, random_claim, random_number, read, within, x
from tests.oracle import NoValue, Oracle

ENDS = [fmpq(k, 2) for k in (-4, -2, -1, 0, 1, 2, 4)]
RANGES = [
    *(Interval(lo, hi) for lo, hi in combinations_with_replacement(ENDS, 2)),
    *(Interval(end, INFINITY) for end in ENDS[1::2]),
    *(Interval(-INFINITY, end) for end in ENDS[1::2]),
]
MEMBERS = [fmpq(-9), *ENDS, fmpq(9)]
POWERS = [
    f"x^({k})" for k in ["0", "2", "3", "-1", "-2", "-3", "1/2", "-1/2", "2/3", "3/2", "y", "n"]
]


def box_and_members(rng):
    members = [draw(rng, [x, n]) for _ in range(3)]
    ranges = {}
    for v in (x, n):
        lo, _, hi = sorted(member[v] for member in members)
        ranges[v] = Interval(
            *(rng.choice(ends) for ends in ([lo] * 5 + [-INFINITY], [hi] * 5 + [INFINITY]))
        )
    return Box(ranges, Point({}).number), [Oracle(member, digits=200) for member in members]


def test_an_enclosure_contains_every_value_and_vouches_for_the_domain():
    rng, answered = Random(0), 0
    for _ in range(900):
        term, (box, oracles) = random_number(rng, [x, n], 3), box_and_members(rng)
        try:
            interval = box.number(term)
        except Undefined:
            assert all(oracle.status(term > 0) is None for oracle in oracles), term
        except Unsure:
            continue
        else:
            answered += 1
            assert all(within(interval, oracle.value(term)) for oracle in oracles), term
    assert answered > 300


@pytest.mark.parametrize(
    "text", [*POWERS, "x*y", "log(x)", "exp(x)", "abs(x)", "floor(x)", "Phi(x)", "min(x, y)"]
)
def test_an_enclosure_holds_at_the_edges_of_domains(text):
    """Each operation on every box whose ends are such edges, which random boxes seldom are."""
    term = read(text)
    variables = t.ordered(term.free)

    @cache
    def truth(values):
        try:
            return Oracle(dict(zip(variables, values, strict=True)), digits=30).value(term)
        except NoValue:
            return None

    def members(variable, part):
        fitting = (v for v in MEMBERS if v.q == 1 or not t.is_integer(variable))
        inside = [v for v in fitting if part.lo <= v <= part.hi]
        return inside if variable is x else inside[:2] + inside[2:][-1:]

    for ranges in product(*(RANGES if v is x else RANGES[1::2] for v in variables)):
        values = {truth(point) for point in product(*map(members, variables, ranges))}
        try:
            found = Box(dict(zip(variables, ranges, strict=True)), Point({}).number).number(term)
        except Undefined:
            assert values <= {None}, ranges
        except Unsure:
            continue
        else:
            assert None not in values, ranges
            assert all(within(found, value) for value in values), ranges


def test_a_truth_value_holds_throughout_the_box():
    rng, verdicts = Random(1), set()
    for _ in range(900):
        claim, (box, oracles) = random_claim(rng, [x, n], 2), box_and_members(rng)
        try:
            truth = box.truth(claim)
            allowed = {True, False} if truth is None else {truth}
        except Undefined:
            allowed = {None}
        except Unsure:
            continue
        verdicts.add(frozenset(allowed))
        assert {oracle.status(claim) for oracle in oracles} <= allowed, claim
    assert len(verdicts) == 4


def test_a_proposition_that_is_not_evaluated_is_not_vouched_for():
    box = Box({x: Interval(fmpq(-1), fmpq(1))}, Point({}).number)
    with pytest.raises(Unsure):
        box.number(t.indicator(t.isint(1 / x)))


def test_an_undecided_indicator_may_be_zero_or_one():
    box = Box({x: Interval(fmpq(-1), fmpq(1))}, Point({}).number)
    assert box.number(t.indicator(x > 0)) == Interval(fmpq(0), fmpq(1))


def test_what_an_undecided_guard_protects_is_not_called_undefined():
    box = Box({x: Interval(fmpq(-2), fmpq(-1))}, Point({}).number)
    with pytest.raises(Unsure):
        box.truth(read("x < -3/2 or log(x) > 0"))


@pytest.mark.parametrize(("symbol", "truth"), [("<", False), ("<=", True), ("!=", False)])
def test_a_term_equals_itself_wherever_it_is_defined(symbol, truth):
    claim = read(f"log(x) {symbol} log(x)")
    assert Box({x: Interval(fmpq(1), fmpq(2))}, Point({}).number).truth(claim) is truth
    with pytest.raises(Undefined):
        Box({x: Interval(fmpq(-2), fmpq(-1))}, Point({}).number).truth(claim)


@pytest.mark.parametrize(
    ("claim", "truth"),
    [
        (t.implies(x >= 0, x < 2), True),
        (t.implies(x >= 0, x > 2), False),
        (t.negation(t.conjunction(x >= 0, 2 * x > 1)), None),
    ],
)
def test_a_connective_is_decided_on_a_box_only_as_far_as_its_parts_are(claim, truth):
    assert Box({x: Interval(fmpq(0), fmpq(1))}, Point({}).number).truth(claim) is truth
