"""Signs from coefficients, and arithmetic by signs alone."""

from fractions import Fraction
from itertools import combinations, product
from math import prod
from random import Random

import pytest

from pacproof.kernel import Refused, suppose
from pacproof.kernel.arithmetic import arithmetic
from pacproof.kernel.derivation import derivation, replayed
from pacproof.kernel.orthant import orthant
from pacproof.logic.term import add, mul
from tests.judging import a, read, x, y

GRID = [Fraction(k) for k in ("0", "1/2", "1", "3/2", "9")]


def test_it_needs_every_variable_not_to_be_negative():
    assert orthant(read("x*y + 2*x"), [x, y], []).claim is read(
        "x >= 0 and y >= 0 implies x*y + 2*x >= 0"
    )


def test_a_split_clears_a_negative_coefficient_and_replays():
    fact = orthant(read("x^3 - x^2*y - x*y^2 + y^3"), [x, y], [(0, 1)])
    inferences, [position] = derivation([fact])
    assert not fact.hypotheses
    assert replayed(inferences, position).claim is fact.claim


@pytest.mark.parametrize(
    ("f", "variables", "splits"),
    [
        ("x^2 - x*y + y^2", "x y", []),
        ("x - y", "x y", [(0, 1)] * 20),
        ("y - x", "x y", [(0, 1)] * 20),
        ("x^2 - 3*x*y + y^2", "x y", [(0, 1)] * 20),
        ("x - 1", "x y", [(0, 1)] * 20),
        ("x - y", "x y", [(0, 0)] * 20),
        ("x - y", "x y", [(-2, -1)] * 20),
        ("x - y", "x y", [(0, 2)]),
        ("x - y", "x x y", [(0, 1), (1, 2), (0, 2)] * 5),
        ("x*y", "x", []),
        ("x/y", "x y", []),
        ("x*y/y", "x y", []),
        ("x + log(y)", "x y", []),
        ("x + sqrt(2)", "x", []),
        ("x^40", "x", []),
        ("log(x)", "log(x)", []),
        ("X", "X", []),
        ("x >= 0", "x", []),
        ("x", "x", [(0, 1)] * 5001),
    ],
)
def test_a_misuse_is_refused(f, variables, splits):
    with pytest.raises(Refused):
        orthant(read(f), list(map(read, variables.split())), splits)


def test_whatever_it_accepts_is_not_negative_on_a_grid():
    rng, variables, accepted, with_splits = Random(0), [x, y, a], 0, 0
    for _ in range(400):
        powers = [ks for ks in product(range(3), repeat=3) if sum(ks) == 2 or rng.random() < 0.05]
        terms = {ks: rng.randint(1, 4) if 2 in ks else rng.randint(-5, 3) for ks in powers}
        f = add(*(mul(c, *map(pow, variables, ks)) for ks, c in terms.items()))
        try:
            orthant(f, variables, rng.choices(list(combinations(range(3), 2)), k=30))
        except Refused:
            continue
        accepted, with_splits = accepted + 1, with_splits + (min(terms.values()) < 0)
        for point in product(GRID, repeat=3):
            assert sum(c * prod(map(pow, point, ks)) for ks, c in terms.items()) >= 0, f
    assert 30 < with_splits <= accepted < 300


def test_by_signs_a_quotient_has_the_sign_of_its_factors():
    known = [suppose(read(text)) for text in ("x^5 - x*y + y^7 >= 0", "x + y^3 > 0")]
    assert arithmetic(read("(x^5 - x*y + y^7)/(x + y^3) >= 0"), known, by_signs=True)
    for claim in ("(x^5 - x*y + y^7)/(x + y^3) > 0", "(x^5 - x*y + y^7)/(x - y^3) >= 0"):
        with pytest.raises(Refused):
            arithmetic(read(claim), known, by_signs=True)


def test_by_signs_no_polynomial_is_looked_into():
    assert arithmetic(read("x^2 + 1 > 0"))
    with pytest.raises(Refused):
        arithmetic(read("x^2 + 1 > 0"), by_signs=True)


@pytest.mark.parametrize("by_signs", [False, True])
def test_z3s_own_choice_of_method_tells_integers_from_reals(by_signs):
    assert arithmetic(read("2*n != 1"), engine="default")
    for claim in ("2*x != 1", "2*n + x != 1", "n/2 + 1 != 3/2", "1/n == 0"):
        with pytest.raises(Refused):
            arithmetic(read(claim), [suppose(read("n >= 1"))], engine="default", by_signs=by_signs)
