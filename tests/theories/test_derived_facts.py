"""The facts that tactics prove once and use as axioms: what each says, and against the oracle."""

from itertools import product

import pytest
from flint import fmpq

from pacproof.kernel import Refused
from pacproof.kernel.arithmetic import arithmetic
from pacproof.kernel.derivation import derivation, replayed
from pacproof.theories.calculus.tactics import slopes
from pacproof.theories.counting.tactics import factorials
from pacproof.theories.elementary.tactics import (
    exp_bounds,
    hyperbolic,
    integer_powers,
    power_bounds,
)
from pacproof.theories.gaussian.tactics import tails
from pacproof.theories.trigonometry.tactics import identities
from tests.judging import assert_sound, read, x, y

DENSITY = "exp(-x^2/2)/sqrt(2*pi)"
# Each at some arguments, and what it says there, written apart from its proof.
STATEMENTS = {
    exp_bounds.exp_secant: (
        "x a b",
        "a <= x <= b implies (b - a)*exp(x) <= (b - x)*exp(a) + (x - a)*exp(b)",
    ),
    hyperbolic.cosh_range: ("x", "1 <= cosh(x) <= exp(x^2/2)"),
    power_bounds.power_tangent: ("x y", "x >= 0 and y >= 0 implies x^y <= exp(y*(x - 1))"),
    integer_powers.integer_power: ("m n", "n >= 0 implies m^n == floor(m^n)"),
    integer_powers.power_product: ("x y n", "x*y != 0 or n >= 0 implies (x*y)^n == x^n*y^n"),
    integer_powers.power_parity: ("n", "(-1)^n == 1 - 2*n + 4*floor(n/2)"),
    integer_powers.power_signs: ("x n", "n >= 0 and x < 0 implies x^(2*n + 1) < 0 <= x^(2*n)"),
    identities.half_turns: ("n", "sin(n*pi) == 0 and cos(n*pi) == (-1)^n"),
    factorials.factorial_positive: ("x", "x == floor(x) and x >= 0 implies factorial(x) >= 1"),
    factorials.factorial_order: (
        "m n",
        "0 <= m <= n implies "
        "factorial(m)*(m + 1)^(n - m) <= factorial(n) <= factorial(m)*n^(n - m)",
    ),
    factorials.binomial_sign: ("n m", "n >= 0 implies binomial(n, m) >= 0"),
    tails.Phi_range: ("x", "0 < Phi(x) < 1"),
    tails.Phi_symmetry: ("x", "Phi(x) + Phi(-x) == 1"),
    tails.Phi_order: (
        "x y",
        "(x < y implies Phi(x) < Phi(y)) and (x == y implies Phi(x) == Phi(y))",
    ),
    tails.Phi_tail: ("x", "x <= 0 implies 2*Phi(x) <= exp(-x^2/2)"),
    tails.Phi_mills: (
        "x",
        f"x < 0 and sqrt(2*pi) > 0 implies -x/(1 + x^2)*{DENSITY} < Phi(x) < -{DENSITY}/x",
    ),
    identities.sin_difference: ("x y", "sin(x - y) == sin(x)*cos(y) - cos(x)*sin(y)"),
    identities.atan_range: ("x", "-pi/2 < atan(x) < pi/2"),
    identities.atan_inverse: ("x", "sin(atan(x)) == x*cos(atan(x))"),
}
each_fact = pytest.mark.parametrize("lemma", STATEMENTS, ids=lambda lemma: lemma.__name__)


def usual(lemma):
    return lemma(*map(read, STATEMENTS[lemma][0].split()))


@each_fact
def test_a_fact_gives_its_statement_and_rests_on_nothing(lemma):
    fact = usual(lemma)
    assert not fact.hypotheses
    assert not fact.rests_on
    assert arithmetic(read(STATEMENTS[lemma][1]), [fact])


@each_fact
def test_a_fact_is_true_and_replays(lemma):
    fact = usual(lemma)
    assert_sound(fact, points=100)
    inferences, [position] = derivation([fact])
    assert replayed(inferences, position).claim is fact.claim


@each_fact
def test_a_fact_has_an_instance_at_numerals_that_fold(lemma):
    for numerals in product((-1, 0, 1), repeat=len(STATEMENTS[lemma][0].split())):
        assert not lemma(*numerals).claim.free


@pytest.mark.parametrize("degree", range(1, 7))
def test_the_remainder_of_exp_has_the_sign_of_the_next_term(degree):
    fact = exp_bounds.exp_taylor(x, degree)
    assert_sound(fact, at=[{x: fmpq(k, 4)} for k in range(-20, 21)])
    remainder = read("exp(x)") - exp_bounds.taylor_polynomial(x, degree)
    assert arithmetic(x ** (degree + 1) * remainder >= 0, [fact])


@pytest.mark.parametrize("lemma", [tails.Phi_mills, tails.Phi_tail])
def test_a_bound_on_the_tail_holds_on_a_fine_grid(lemma):
    assert_sound(lemma(x), at=[{x: fmpq(k, 10)} for k in range(-40, 41)])


@pytest.mark.parametrize("arguments", ["X a b", "x X Y", "X X-1 X+Y^2"])
def test_any_argument_may_be_random(arguments):
    assert_sound(exp_bounds.exp_secant(*map(read, arguments.split())), points=100)


@pytest.mark.parametrize("lemma", [factorials.factorial_order, factorials.binomial_sign])
def test_a_fact_about_counts_takes_reals_that_may_be_whole(lemma):
    assert_sound(lemma(x, y), points=100)


def test_an_argument_may_mention_the_variables_of_the_proof():
    fact = identities.sin_difference(slopes.Y, slopes.X + read("X"))
    assert_sound(fact)
    assert fact.claim.free >= {slopes.X, slopes.Y}


def test_an_exponent_must_be_known_to_be_an_integer():
    with pytest.raises(Refused, match="integer"):
        integer_powers.power_parity(x)
