import pytest
from flint import fmpq

from pacproof.kernel import Refused
from pacproof.logic import term as t
from pacproof.theories.sums.rules import induction, reindex, short_sum, split, telescope, termwise
from pacproof.theories.sums.symbols import summation
from tests.judging import S, X, a, assert_sound, b, excludes, guessing, i, m, n, read, x

SQUARES = read("Sum(k^2 + 1, (k, m, n))")
RANGES = [{a: lo, b: hi} for lo, hi in ((1, 2), (2, 1), (1, 1), (-1, 2))]
SERIES = read("Sum(2^-k, (k, 1, oo))")


def positive(_):
    return 1


def combined(*pairs):
    return [(t.lift(c), read(total)) for c, total in pairs]


@pytest.mark.parametrize("claim", ["2^n >= n^2", "2*Sum(k, (k, 1, n)) == n*(n + 1)"])
def test_induction_runs_upwards_from_its_start(claim):
    assert_sound(induction(read(claim), n, m), at=[{m: k} for k in range(-2, 6)])


def test_induction_steps_upwards():
    assert excludes(induction(n <= 0, n, t.ZERO), {})


@pytest.mark.parametrize(("claim", "start"), [("2^n >= n^2", 0), ("n > 5", 3)])
def test_induction_needs_both_its_step_and_its_base(claim, start):
    assert excludes(induction(read(claim), n, m), {m: start})


@pytest.mark.parametrize(
    "args", [(x > 0, x, m), (n > 0, n, x), (n > 0, n, n - 1), (n > X, n, m), (m > 0, m, S)]
)
def test_induction_is_over_integers_from_a_fixed_start(args):
    with pytest.raises(Refused):
        induction(*args)


def test_a_sum_of_no_terms_or_one_is_known():
    assert_sound(short_sum(SQUARES), points=60)


@pytest.mark.parametrize(
    "total", ["Sum(k, (k, x, x))", "Sum(k, (k, 1, oo))", "Integral(u, (u, 1, 1))"]
)
def test_a_short_sum_has_integer_limits(total):
    with pytest.raises(Refused):
        short_sum(read(total))


def test_a_short_sum_has_fixed_limits():
    with pytest.raises(Refused):
        short_sum(read("Sum(P(C < k), (k, S, S))"))


@pytest.mark.parametrize("total", ["Sum(k^2 + 1, (k, a, b))", "Sum(X*k, (k, m, n))"])
def test_a_finite_sum_is_the_sum_of_its_parts(total):
    assert_sound(split(read(total), x), points=120)


@pytest.mark.parametrize(
    "total", ["Sum(a^k, (k, 0, oo))", "Sum(2^-k^2, (k, -oo, oo))", "Integral(1/u, (u, a, b))"]
)
def test_a_series_or_an_integral_is_the_sum_of_its_parts(total):
    assert_sound(split(read(total), t.ONE), at=[{a: fmpq(1, 2), b: 2}, *RANGES])


@pytest.mark.parametrize("cut", [fmpq(-1), fmpq(4), fmpq(3, 2)], ids=str)
def test_a_cut_is_an_integer_inside_the_range(cut):
    assert excludes(split(SQUARES, x), {m: 1, n: 3, x: cut})


@pytest.mark.parametrize(
    "args",
    [
        (SQUARES, t.INF),
        (SQUARES, S),
        (read("Sum(k, (k, 1, S))"), n),
        (summation(i, i, t.INF, 0), n),
    ],
)
def test_a_cut_and_the_limits_are_fixed(args):
    with pytest.raises(Refused):
        split(*args)


@pytest.mark.parametrize(
    "total",
    [
        summation(i, i, 0, t.NEG_INF),
        read("Sum(k, (k, S, 9))"),
        read("Integral(X*u, (u, 0, 1))"),
    ],
)
def test_a_total_has_fixed_limits_in_order_and_an_integrand_that_is_not_random(total):
    with pytest.raises(Refused):
        termwise([(t.ONE, total)], "<=")
    with pytest.raises(Refused):
        split(total, t.ZERO)


@pytest.mark.parametrize("sign", [1, -1])
@pytest.mark.parametrize("total", ["Sum(k^3, (k, a, n))", "Sum(2^k, (k, -oo, n))"])
def test_shifting_or_mirroring_keeps_a_sum(total, sign):
    assert_sound(reindex(read(total), sign, m), points=8)


@pytest.mark.parametrize(
    "args",
    [(SQUARES, 2, m), (SQUARES, 1, x), (SQUARES, 1, S), (read("Integral(u, (u, 0, 1))"), 1, m)],
)
def test_an_index_moves_by_a_fixed_integer_only(args):
    with pytest.raises(Refused):
        reindex(*args)


def test_a_sum_over_all_integers_is_not_shifted_at_random():
    with pytest.raises(Refused):
        reindex(read("Sum(2^-k^2, (k, -oo, oo))"), 1, S)


@pytest.mark.parametrize("symbol", ["<", "<=", "==", ">=", ">"])
def test_what_holds_of_the_terms_holds_of_the_sums(symbol):
    combination = combined((1, "Sum(k, (k, m, n))"), (-x, "Sum(abs(k), (k, m, n))"))
    assert_sound(termwise(combination, symbol), points=120)


@pytest.mark.parametrize("symbol", [">", ">="])
def test_what_holds_of_the_integrands_holds_of_the_integrals(symbol):
    combination = combined((1, "Integral(exp(u), (u, a, b))"), (-1, "Integral(u, (u, a, b))"))
    assert_sound(termwise(combination, symbol), at=RANGES)


def test_a_divergent_series_inherits_no_convergence():
    harmonic = "Sum(1/k, (k, 1, oo))"
    for other in (harmonic, "Sum(1/k + 0*k, (k, 1, oo))"):
        condition, _ = termwise(combined((1, harmonic), (-1, other)), "==").claim.args
        assert t.converges(read(other)) in t.conjuncts(condition)
    assert excludes(termwise(combined((0, harmonic), (1, harmonic)), ">"), {})


@pytest.mark.parametrize(("lead", "symbol"), [(1, "<="), (1, ">="), (0, "==")])
def test_only_an_identity_for_the_first_series_makes_it_converge(lead, symbol):
    first = read("Sum(1/k, (k, 1, oo))")
    condition, _ = termwise([(t.num(lead), first), (t.ONE, SERIES)], symbol).claim.args
    assert t.converges(first) in t.conjuncts(condition)


def test_an_empty_sum_is_not_positive():
    assert excludes(termwise([(t.ONE, SQUARES)], ">"), {m: 1, n: 0})


@pytest.mark.parametrize(
    ("combination", "symbol"),
    [
        (combined((1, "Sum(k, (k, 1, n))"), (1, "Sum(k, (k, 0, n))")), "<="),
        (combined((1, "Sum(k, (k, 1, n))"), (1, "Integral(u, (u, 1, n))")), "<="),
        ([(X, SQUARES)], "<="),
        ([(t.ONE, SQUARES)], "!="),
        ([(t.ONE, x)], "<="),
        ([], "<="),
    ],
)
def test_terms_are_compared_by_an_order_over_one_range(combination, symbol):
    with pytest.raises(Refused):
        termwise(combination, symbol)


def test_one_random_coefficient_is_enough_to_refuse():
    with pytest.raises(Refused, match="random"):
        termwise([(a, SERIES), (X, SERIES)], "<=")


@pytest.mark.parametrize(
    ("total", "symbol", "g", "points"),
    [
        ("Sum(k, (k, a, b))", "==", "i*(i - 1)/2", 80),
        ("Sum(1/k^2, (k, m, n))", "<", "-1/(i - 1)", 80),
        ("Sum(1/k^2, (k, m, oo))", ">", "-1/i", 6),
    ],
)
def test_a_sum_of_differences_telescopes(total, symbol, g, points):
    assert_sound(telescope(read(total), symbol, read(g), i, positive), points=points)


@pytest.mark.parametrize(("symbol", "g", "upper"), [("==", "i", -1), (">", "0*i", 0)])
def test_a_reversed_sum_does_not_telescope(symbol, g, upper):
    fact = telescope(read("Sum(1, (k, 1, n))"), symbol, read(g), i, positive)
    assert excludes(fact, {n: upper})


def test_every_term_must_telescope():
    assert excludes(telescope(read("Sum(k, (k, 1, 3))"), "==", i, i, positive), {})


@pytest.mark.parametrize(
    ("total", "index"),
    [
        ("Sum(i, (k, 1, n))", i),
        ("Sum(1, (k, 1, n))", x),
        ("Sum(1, (k, -oo, 0))", i),
        ("Sum(1, (k, 1, oo))", i),
    ],
)
def test_telescoping_needs_a_new_integer_index_a_start_and_a_limit(total, index):
    with pytest.raises(Refused):
        telescope(read(total), "==", index, index, positive)


@pytest.mark.parametrize(
    ("total", "symbol"),
    [("Integral(u, (u, 0, 1))", "=="), ("Sum(k, (k, -1, 1))", "!="), ("Sum(0, (k, -oo, 0))", "==")],
)
def test_only_an_order_on_a_sum_with_a_start_telescopes(total, symbol):
    with pytest.raises(Refused, match="sum"):
        telescope(read(total), symbol, t.ZERO, i, positive)


def test_a_series_telescopes_only_where_its_limit_is_the_guessed_one():
    fact = telescope(read("Sum(0, (k, 1, oo))"), "==", read("exp(-a*i)"), i, guessing({a: 1}))
    assert excludes(fact, {a: 0})


@pytest.mark.parametrize(
    ("ends", "mirrored"), [((1, t.INF), (t.NEG_INF, -1)), ((t.NEG_INF, 1), (-1, t.INF))]
)
def test_a_mirrored_series_runs_to_the_other_infinity(ends, mirrored):
    total = summation(i, 2**i, *ends)
    _, same = reindex(total, -1, t.ZERO).claim.args[0].args
    assert t.eq(total, summation(i, 2**-i, *mirrored)) in t.conjuncts(same)
