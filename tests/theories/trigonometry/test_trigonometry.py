from fractions import Fraction
from random import Random

import pytest
import sympy
from flint import fmpq

from pacproof import Formula, Theorem, prove
from pacproof.kernel.oracles.interval import INFINITY, Interval, Undefined, Unsure
from pacproof.kernel.oracles.point import Point
from pacproof.logic.term import num
from pacproof.theories.calculus.box import Box
from pacproof.theories.calculus.derivative import derivative
from pacproof.theories.elementary.symbols import absolute
from pacproof.theories.trigonometry.symbols import atan, cos, sin, tan
from pacproof.theories.trigonometry.tactics import identities, taylor
from tests.judging import assert_sound, encloses, read, within, x
from tests.oracle import Oracle

FUNCTIONS = [sin, cos, tan, atan]


def points(count):
    rng = Random(0)
    return [fmpq(rng.randint(-9000, 9000), 1000) for _ in range(count)]


@pytest.mark.parametrize("f", FUNCTIONS, ids=repr)
def test_a_value_and_a_slope_agree_with_mpmath(f):
    step = fmpq(1, 10**20)
    for at in [fmpq(0), fmpq(10**9), *points(50)]:
        assert encloses(Point({x: at}).number(f(x)), Oracle({x: at}, digits=80).value(f(x)))
        quotient = Oracle({x: at}, digits=80).value((f(x + step) - f(x - step)) / (2 * step))
        assert encloses(Point({x: at}).number(derivative(f(x), x)), quotient, 1e-20)


@pytest.mark.parametrize("f", FUNCTIONS, ids=repr)
def test_the_image_of_an_interval_holds_every_value(f):
    answered = 0
    for low, width in zip(points(60), [fmpq(1, 100), fmpq(1), fmpq(4)] * 20, strict=True):
        try:
            image = Box({x: Interval(low, low + width)}, Point({}).number).number(f(x))
        except Unsure:
            continue
        answered += 1
        for k in range(9):
            assert within(image, Oracle({x: low + width * k / 8}).value(f(x)))
    assert answered > 20


@pytest.mark.parametrize("ends", [(fmpq(3, 2), fmpq(8, 5)), (fmpq(0), INFINITY)])
def test_tan_has_no_image_across_a_pole(ends):
    with pytest.raises(Unsure):
        Box({x: Interval(*ends)}, Point({}).number).number(tan(x))


@pytest.mark.parametrize("body", ["atan(9*u)", "atan(u - 1)*sin(u)", "tan(u/2)", "cos(u^2)"])
def test_an_integral_is_enclosed(body):
    total = read(f"Integral({body}, (u, -2, 3))")
    assert encloses(Point({}).number(total), Oracle().value(total), 1e-12)


def test_an_integral_across_a_pole_has_no_value():
    with pytest.raises((Unsure, Undefined)):
        Point({}, work=2000).number(read("Integral(tan(u), (u, 1, 2))"))


def test_what_the_tactics_derive_is_true():
    facts = [identities.sin_signs(x), identities.cos_signs(x), identities.mirrored(x)]
    facts += [taylor.of_wave(x, 6), taylor.of_wave(x, 7), taylor.of_atan(x, 5)]
    for fact in [*facts, identities.quarters(-7)]:
        assert not fact.hypotheses
        assert_sound(fact, at=[{x: at} for at in points(40)])


@pytest.mark.parametrize(
    ("claim", "given", "verdict"),
    [
        ("sin(3*x) == 3*sin(x) - 4*sin(x)^3", [], "proved"),
        ("cos(x - y) == cos(x)*cos(y) + sin(x)*sin(y)", [], "proved"),
        ("cos(pi - x) == -cos(x)", [], "proved"),
        ("cos(2*pi/3) == -1/2 and atan(1) == pi/4", [], "proved"),
        ("abs(sin(x) - sin(y)) <= abs(x - y)", [], "proved"),
        ("atan(x) >= x - x^3/3", ["x >= 0"], "proved"),
        ("sin(x) + cos(x) <= sqrt(2)", [], "proved"),
        ("sin(x) + cos(x) <= 1.41", [], "refuted"),
        ("sin(x) < 1", [], "refuted"),
        ("sin(x) <= x", [], "refuted"),
        ("tan(x) >= x", ["0 <= x <= 3", "cos(x) != 0"], "refuted"),
        ("tan(pi/2) == 0", [], "undefined"),
        ("tan(x)^2 >= 0", [], "undefined"),
    ],
)
def test_a_claim_gets_its_verdict(claim, given, verdict):
    assert prove(claim, given, timeout=60).verdict == verdict


def test_a_users_own_name_hides_the_function():
    assert prove("sin + 1 > sin")
    t = Theorem("Own names")
    t.define("cos(k)", "k + 5")
    t.unspecified("sin(k)")
    t.have("cos(0) == 5")
    t.have("sin(0) == 0")
    assert [step.verdict for step in t.check().steps] == ["proved", "unjustified"]


def test_sympy_and_latex_have_the_same_functions():
    u = sympy.Symbol("u", real=True)
    assert Formula(sympy.atan(u) + sympy.tan(u)).to_sympy() == sympy.atan(u) + sympy.tan(u)
    assert r"\arctan" in Formula("atan(u)")._repr_latex_()


@pytest.mark.parametrize(
    ("formula", "code"),
    [(r"\sin^2 x + \cos^2 x = 1", 0), (r"\arctan x < \frac{\pi}{2}", 0), (r"\sin(2x) \le x", 1)],
)
def test_latex_is_read(formula, code):
    from click.testing import CliRunner

    from pacproof.cli.commands.prove import prove as command

    done = CliRunner().invoke(command, ["--latex", formula], standalone_mode=False)
    assert done.return_value == code, done.output


def test_the_image_of_the_whole_line_holds_every_value():
    line = Interval(-INFINITY, INFINITY)
    assert sin.interval(line) == cos.interval(line) == Interval(fmpq(-1), fmpq(1))
    assert all(within(atan.interval(line), Fraction(k, 10_000)) for k in (-15_707, 15_707))


@pytest.mark.parametrize("function", FUNCTIONS)
def test_only_the_value_at_0_is_rational(function):
    values = [function.exact(fmpq(k), bits=64) for k in (-1, 0, 1)]
    assert values == [None, int(function is cos), None]


def test_atan_tends_to_a_right_angle():
    for far, limit in zip((-(10**9), 10**9), atan.at_infinity, strict=True):
        assert Point({}).truth(absolute(atan(far) - limit) < num(1, 10**8))
