from random import Random

import pytest
from flint import fmpq

from pacproof.kernel.oracles.box import Box
from pacproof.kernel.oracles.interval import INFINITY, Interval, Undefined, Unsure
from pacproof.kernel.oracles.point import Point
from tests.kernel.judging import draw, n, random_claim, random_number, read, within, x
from tests.oracle import Oracle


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


def test_what_an_undecided_guard_protects_is_not_called_undefined():
    box = Box({x: Interval(fmpq(-2), fmpq(-1))}, Point({}).number)
    with pytest.raises(Unsure):
        box.truth(read("x < -3/2 or log(x) > 0"))
