"""Counting in finite classes, and the search through all of them, against brute force."""

import random
from fractions import Fraction
from itertools import combinations, product

import pytest

from pacproof.kernel import Refused
from pacproof.kernel.oracles import solver
from pacproof.vc.certificates import all_classes
from pacproof.vc.certificates.all_classes import decide_on
from pacproof.vc.certificates.class_claims import ClassClaim, refute
from pacproof.vc.certificates.set_systems import (
    ClassError,
    SetSystem,
    natarajan_dimension,
    rational,
)

SINGLE = SetSystem([1, 2], [[1]])

# The independent code: a class is a set of rows of 0s and 1s.


def width(rows):
    return len(next(iter(rows)))


def growth(rows, m):
    picks = combinations(range(width(rows)), min(m, width(rows)))
    return max(len({tuple(row[i] for i in pick) for row in rows}) for pick in picks)


BRUTE = {
    "growth": growth,
    "size": len,
    "VC": lambda rows: max(k for k in range(width(rows) + 1) if growth(rows, k) == 2**k),
    "negation": lambda rows: {tuple(1 - y for y in row) for row in rows},
    "dual": lambda rows: set(zip(*sorted(rows), strict=True)),
    "union": lambda a, b: {tuple(map(max, h, f)) for h in a for f in b},
    "intersection": lambda a, b: {tuple(map(min, h, f)) for h in a for f in b},
}


def every_class(n):
    rows = list(product((0, 1), repeat=n))
    return [set(some) for k in range(len(rows)) for some in combinations(rows, k + 1)]


def system(rows):
    return SetSystem(range(width(rows)), ([i for i, y in enumerate(row) if y] for row in rows))


@pytest.mark.parametrize(
    ("function", "args"),
    [
        (rational, [0.1]),
        (rational, [True]),
        (rational, ["pi"]),
        (SetSystem, [[1, 1], [[1]]]),
        (SetSystem, [[], [[]]]),
        (SetSystem, [[1], []]),
        (SetSystem, [[1], [[2]]]),
        (SetSystem, [[0, 1], [{0: 1, 1: 0}]]),
        (SetSystem, [[0, 1, 2], [[0, 1, 1]]]),
        (natarajan_dimension, [[{0: 1}, {0: 2}]]),
        (SINGLE.growth, [-1]),
        (SINGLE.growth, [2.5]),
        (SINGLE.union, [SetSystem([1], [[1]])]),
        (SINGLE.discrepancy, [[]]),
        (SINGLE.discrepancy, [[1], {1: "1/2"}]),
        (SINGLE.discrepancy, [[1], {1: "3/2", 2: "-1/2"}]),
        (natarajan_dimension, [["a", "bc"]]),
    ],
)
def test_what_is_not_a_class_a_count_or_a_distribution_is_refused(function, args):
    with pytest.raises(ClassError):
        function(*args)


def test_classes_are_equal_only_with_the_same_points_and_members():
    assert SetSystem([2, 1], [[1]]) == SINGLE
    assert SetSystem([1, 2], [[2]]) != SINGLE != SetSystem([1], [[1]])


@pytest.mark.parametrize("seed", range(30))
def test_counting_agrees_with_brute_force(seed):
    draw = random.Random(seed)
    n = draw.randint(1, 5)
    rows = list(product((0, 1), repeat=n))
    a, b = (set(draw.choices(rows, k=draw.randint(1, 12))) for _ in range(2))
    h, f = system(a), system(b)
    assert h.negation() == system(BRUTE["negation"](a))
    assert h.union(f) == system(BRUTE["union"](a, b))
    assert h.intersection(f) == system(BRUTE["intersection"](a, b))
    for ours, theirs in ((h, a), (h.dual(), BRUTE["dual"](a))):
        assert ours.vc_dimension() == BRUTE["VC"](theirs) == natarajan_dimension(theirs)
        assert ours.shatters(ours.largest_shattered_set())
        assert [ours.growth(m) for m in range(7)] == [growth(theirs, m) for m in range(7)]
    sample = draw.choices(range(n), k=7)
    gaps = (Fraction(sum(row), n) - Fraction(sum(row[i] for i in sample), 7) for row in a)
    assert h.discrepancy(sample) == max(map(abs, gaps))


@pytest.mark.parametrize("seed", range(10))
def test_natarajan_dimension_agrees_with_its_definition(seed):
    rows = set(random.Random(seed).sample(list(product("abc", repeat=3)), 2 * seed + 1))
    sizes = [
        k
        for k in range(4)
        for pick in combinations(range(3), k)
        for pairs in product(combinations("abc", 2), repeat=k)
        if set(product(*pairs)) <= {tuple(row[i] for i in pick) for row in rows}
    ]
    assert natarajan_dimension(rows) == max(sizes)


def test_a_sample_is_good_up_to_its_discrepancy():
    assert SINGLE.discrepancy([2], {1: 1}) == 1
    verdicts = [SINGLE.is_alpha_sample([1], alpha) for alpha in ("1/3", Fraction(1, 2), 1)]
    assert verdicts == [False, True, True]


@pytest.mark.parametrize(
    ("n", "quantities"),
    [
        (3, ["VC(H)", "size(H)"]),
        (3, ["VC(dual(H))", "growth(negation(H), 2)"]),
        (3, ["size(dual(H))", "size(H)"]),
        (3, ["growth(dual(H), 2)", "VC(dual(dual(H)))"]),
        (3, ["size(dual(dual(H)))", "VC(union(H, negation(H)))"]),
        (3, ["size(union(dual(H), negation(dual(H))))", "VC(H)"]),
        (2, ["size(union(H, F))", "size(intersection(H, F))", "VC(F)"]),
    ],
)
def test_the_search_finds_exactly_the_values_that_occur(n, quantities):
    others = every_class(n) if "F" in quantities[0] else [None]
    occurring = {
        tuple(eval(q, {**BRUTE, "H": h, "F": f}) for q in quantities)
        for h, f in product(every_class(n), others)
    }

    def equal(values):
        return " and ".join(f"{q} == {v}" for q, v in zip(quantities, values, strict=True))

    assert decide_on(ClassClaim(" or ".join(map(equal, occurring))), n) is None
    for values in occurring:
        found = decide_on(ClassClaim(f"not ({equal(values)})"), n)
        assert tuple(found.values[q] for q in quantities) == values


def test_a_count_takes_every_value_up_to_n():
    found = decide_on(ClassClaim("growth(H, m) <= 7"), 3)
    assert (found.values["m"], len(found.classes["H"])) == (3, 8)


def test_classes_that_satisfy_the_claim_are_refused():
    claim, h = ClassClaim("VC(H) <= VC(F)"), SetSystem([1], [[], [1]])
    with pytest.raises(Refused, match="holds"):
        refute(claim, {"H": h, "F": h}, {})
    with pytest.raises(Refused, match="different points"):
        refute(claim, {"H": h, "F": SetSystem([2], [[]])}, {})


def test_only_unsat_counts_as_no_counterexample(monkeypatch):
    monkeypatch.setattr(solver, "check", lambda *query: ("unknown", []))
    with pytest.raises(Refused, match="budget"):
        all_classes.decide_on(ClassClaim("size(H) >= 2^VC(H)"), 2)


def test_a_claim_too_close_to_call_is_not_decided():
    with pytest.raises(Refused, match="cannot be evaluated"):
        decide_on(ClassClaim("log(6) + VC(H) <= log(2) + log(3) + 1"), 1)
