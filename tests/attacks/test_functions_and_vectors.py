"""Attempts on the kernel with functions, suprema and vectors, old rules on new terms included."""

import pytest

from pacproof.kernel import (
    Goal,
    Refused,
    confirm,
    generalize,
    instantiate,
    outcomewise,
    specialize,
    suppose,
)
from pacproof.kernel.arithmetic import arithmetic, rewrite, ring
from pacproof.kernel.enclosure import compute
from pacproof.kernel.goal import Proved, confirm_vacuous
from pacproof.logic import ops
from pacproof.logic import term as t
from pacproof.logic.binding import APPLY, bind, forall, fresh
from pacproof.logic.domain import domain
from pacproof.logic.signature import IllSorted
from pacproof.theories.calculus.rules import Segment, convergence, monotone
from pacproof.theories.functions.rules import upper_bound
from pacproof.theories.functions.symbols import applied, function_of, supremum
from pacproof.theories.probability.symbols import mean
from pacproof.theories.sums.rules import telescope
from pacproof.theories.vectors.symbols import NULL, UNNAMED, listed, norm, sized, unit
from tests.judging import X, Y, i, n, read, variables, x, y
from tests.oracle import Oracle

d, u, v, w, h, s, r, F, G = (variables[name] for name in "duvwhsrFG")
ONE, TWO = t.ONE, t.num(2)


def reflexive(text):
    return arithmetic(t.eq(read(text), read(text)))


def vector(*coordinates):
    return listed([*map(t.lift, coordinates)])


def test_a_function_has_no_random_instance():
    with pytest.raises(IllSorted):
        function_of([x], Y)
    with pytest.raises(Refused, match="not random"):
        instantiate(reflexive("norm(u)"), {u: read("X*v")})


@pytest.mark.parametrize("formula", ["Mean(x*Y)", "P(Y > x)", "Ind(integrable(Y^x))", "g(x)"])
def test_a_mean_in_an_instance_does_not_average_over_the_argument(formula):
    with pytest.raises(Refused):
        instantiate(reflexive("Mean(h(X))"), {h: function_of([x], read(formula))})


def test_a_mean_in_an_instance_stays_apart_from_a_later_random_argument():
    instance = instantiate(reflexive("h(y)"), {h: function_of([x], mean(x * Y))})
    for fact in (outcomewise(instance, [(y, X)]), specialize(generalize(instance, y), X)):
        assert fact.claim.args[0].random
        assert mean(X * Y) not in set(t.subterms(fact.claim))


def test_a_partial_instance_is_not_defined_for_being_one():
    general = reflexive("h(0)")
    instance = instantiate(general, {h: function_of([x], 1 / x)})
    defined = instantiate(arithmetic(domain(general.claim)), {h: function_of([x], 1 / x)})
    with pytest.raises(Refused, match="defined"):
        Proved(Goal(instance.claim), arithmetic(t.TRUE), defined, instance)


@pytest.mark.parametrize(
    "formula",
    [
        read("Sup(s(x, z), z)"),
        read("Ind(forall(s(x, z) > 0, z))"),
        read("Sum(Sup(s(x + i, norm(z)), z: vector), (i, 1, 2))"),
        bind(ops.AT, y, read("Sup(s(y, z), z)"), x),
    ],
)
def test_a_real_supremum_gets_no_random_argument(formula):
    with pytest.raises(Refused, match="Borel"):
        instantiate(reflexive("Mean(h(X))"), {h: function_of([x], formula)})
    with pytest.raises(Refused, match="Borel"):
        instantiate(reflexive("s(1, X)"), {s: function_of([y, x], formula)})
    with pytest.raises(Refused, match="Sup"):
        outcomewise(arithmetic(t.eq(formula, formula)), [(x, X)])


def test_a_supremum_has_no_random_body():
    with pytest.raises(IllSorted):
        supremum(x, x * X)


def test_a_random_claim_is_not_generalised_over_vectors():
    with pytest.raises(Refused, match="null sets"):
        generalize(reflexive("X*norm(u)"), u)


def test_the_supremum_of_all_reals_bounds_nothing():
    total = read("Sup(z, z)")
    with pytest.raises(Refused):
        arithmetic(forall(x, x <= total), [upper_bound(total)])
    with pytest.raises(Refused):
        compute(t.eq(total, 0))
    with pytest.raises(Refused, match="convergence"):
        rewrite(t.converges(total), [suppose(t.eq(total, read("Sup(-z^2, z)")))])


def test_what_holds_in_one_dimension_is_not_generalised_to_all():
    parallel = read("dot(u, v)^2 == dot(u, u)*dot(v, v)")
    assert d in parallel.free
    assert UNNAMED in read("forall(norm(z) >= 0, z: vector)").free
    there = rewrite(parallel, [suppose(t.eq(d, 1))])
    with pytest.raises(Refused, match="hypothesis"):
        generalize(there, d)


def test_a_vector_of_another_dimension_is_cut_off_in_an_instance():
    fact = instantiate(suppose(read("norm(u) == abs(u[1])")), {d: ONE, u: vector(3, 4)})
    assert Oracle(total=True).value(fact.claim)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (r, function_of([n], n / 2)),
        (h, function_of([n], n)),
        (h, s),
        (h, x),
        (x, h),
        (u, x),
        (x, read("u")),
        (d, x),
        (F, h),
        (G, h),
        (X, read("u")),
    ],
)
def test_an_instance_has_the_sort_of_its_variable(old, new):
    with pytest.raises(Refused):
        instantiate(arithmetic(t.TRUE), {old: new})


def test_only_an_integer_function_skips_the_gaps_between_integers():
    assert arithmetic(read("r(n) <= 0 or r(n) >= 1")).claim.op is ops.OR
    with pytest.raises(Refused):
        arithmetic(read("h(n) <= 0 or h(n) >= 1"))
    with pytest.raises(Refused):
        rewrite(read("r(n)"), [suppose(t.eq(n, x))])


def test_the_parameters_of_a_formula_capture_no_index():
    formula = function_of([x, y], read("Sum(x - 2*y*i, (i, 1, 2))"))
    fact = instantiate(reflexive("Sum(Sum(s(j, k), (k, 1, j)), (j, 1, 3))"), {s: formula})
    expected = sum(j - 2 * k * m for j in (1, 2, 3) for k in range(1, j + 1) for m in (1, 2))
    assert Oracle().value(fact.claim.args[0]) == expected


def test_a_function_is_not_applied_to_some_of_its_arguments_or_bound():
    for make in (lambda: applied(s, x), lambda: t.Term(APPLY, (h,)), lambda: forall(h, x > 0)):
        with pytest.raises(IllSorted):
            make()


@pytest.mark.parametrize(
    ("left", "right"),
    [
        ("Prod(i/i, (i, 0, n))", "Prod(1, (i, 0, n))"),
        ("Max(h(i)/h(i), (i, 1, n))", "Max(1, (i, 1, n))"),
        ("Sup(-z/z, z)", "Sup(-1, z)"),
        ("Sup(-z^2, z, z/z == 1)", "Sup(-z^2, z, 1 == 1)"),
        ("norm(Sum(i/i*u, (i, 0, n)))", "norm(Sum(u, (i, 0, n)))"),
        ("Sum(F(i/i*u), (i, 0, n))", "Sum(F((i - i + 1)*u), (i, 0, n))"),
        ("Mean(h(X/X))", "Mean(h(1 + 0*X))"),
        (
            "Sum(Sum(dot(G(i), G(j)), (j, 1, i)), (i, 1, n))",
            "Sum(Sum(dot(G(j), G(j)), (j, 1, i)), (i, 1, n))",
        ),
    ],
)
def test_nothing_cancels_under_a_binder(left, right):
    with pytest.raises(Refused):
        ring(read(left), read(right))


@pytest.mark.parametrize("shape", ["h({})", "F(({})*u)", "norm(u, {})", "u[{}]", "Sup(-z^2*{}, z)"])
def test_what_cancels_inside_an_argument_keeps_its_condition(shape):
    fact = ring(read(shape.format("(2*x/x)")), read(shape.format("2")))
    assert fact.claim.args[0] is t.ne(x, 0)


@pytest.mark.parametrize(
    "text", ["h(x)", "norm(x*u)", "Max(i*x, (i, -1, 1))", "Prod(x, (i, 1, n))", "Sup(-z^2*x, z)"]
)
def test_calculus_takes_no_new_term_for_smooth_or_constant(text):
    f = read(text)
    with pytest.raises(Refused):
        monotone(f, Segment(x, t.ZERO, ONE), "==", lambda term: 0)
    with pytest.raises(Refused):
        convergence(read(f"Integral({text}, (x, 1, oo))"), (False, True), lambda term: 0)


@pytest.mark.parametrize("text", ["h(i)", "r(i)", "Prod(1/2, (j, 1, i))", "norm(G(i))"])
def test_an_arbitrary_sequence_has_no_limit(text):
    with pytest.raises(Refused):
        telescope(read("Sum(h(j), (j, 1, oo))"), "<=", read(text), i, lambda term: 0)
    with pytest.raises(Refused):
        convergence(read(f"Sum({text}/i^2, (i, 1, oo))"), (False, True), lambda term: 0)


def test_an_assumption_about_one_function_says_nothing_of_another():
    goal = Goal(read("h(x) > 0"))
    other = instantiate(specialize(suppose(goal.assumed), 0), {h: function_of([x], x)})
    with pytest.raises(Refused, match="other things"):
        confirm_vacuous(goal, arithmetic(t.FALSE, [other]), assuming=True)


@pytest.mark.parametrize(
    ("claim", "values"),
    [
        ("h(1) > 5", {h: function_of([x], 1 / x)}),
        ("h(1) > 5", {h: function_of([x], x + y)}),
        ("h(1) > 5", {h: function_of([x], read("c"))}),
        ("h(1) > 5", {h: function_of([x], read("0*Mean(X)"))}),
        ("h(1) > 5", {h: function_of([n], n)}),
        ("h(1) > 5", {h: ONE}),
        ("r(1) != 1/2", {r: function_of([n], n / 2)}),
        ("G(1) == 0", {d: ONE, G: function_of([x], unit(x, 1))}),
        ("norm(u) < 0", {d: ONE, u: vector(read("1/0"))}),
        ("norm(u) < 0", {d: ONE, u: ONE}),
        ("norm(u) < 0", {d: t.HALF, u: NULL}),
        ("norm(u) < 0", {u: vector(1)}),
        ("norm(w) < 0", {w: vector(1)}),
        ("norm(u) < 0", {d: ONE, u: sized(v, ONE), v: NULL}),
    ],
)
def test_a_counterexample_gives_total_constants_of_the_right_sort(claim, values):
    with pytest.raises(Refused):
        confirm(Goal(read(claim)), values)


@pytest.mark.parametrize(
    ("claim", "values"),
    [
        ("norm(u) >= 5", {d: ONE, u: vector(3, 4)}),
        ("norm(w) >= 5", {UNNAMED: t.ZERO, w: vector(3, 4)}),
        ("norm(G(4)) >= 5", {d: ONE, G: function_of([x], vector(3, x))}),
    ],
)
def test_a_counterexample_shows_no_coordinate_that_was_cut_off(claim, values):
    with pytest.raises(Refused):
        confirm(Goal(read(claim)), values)


def test_a_gram_matrix_is_no_counterexample():
    goal = Goal(read("dot(u, v)^2 <= dot(u, u)*dot(v, v)"))
    products = {read("dot(u, v)"): TWO, read("dot(u, u)"): ONE, read("dot(v, v)"): ONE}
    with pytest.raises(Refused, match="variable"):
        confirm(goal, {d: TWO, u: NULL, v: NULL, **products})


@pytest.mark.parametrize(
    "hypothesis",
    [
        "forall(h(i) >= 0, (i, 1, oo))",
        "forall(h(k) >= 0, k: int)",
        "forall(1 <= z and z <= 2 implies h(z - 1/2 + 2) >= 0, z)",
        "forall(1 <= k and k <= 2*k implies h(k) >= 0, k: int)",
        "forall(1 <= k and n <= 2 implies h(k) >= 0, k: int)",
        "forall(1 <= k and k <= 2 or k == 3 implies h(k) >= 0, k: int)",
        "forall(forall(1 <= j and j <= 2 implies h(k) >= 0, k: int), (j, 1, 2))",
        "forall(h(i) >= 0, (i, 5/2, 7/2))",
        "forall(h(i) >= 0, (i, 3, 3))",
        "not exists(h(i) < 0, (i, -1/2, 3))",
    ],
)
def test_no_index_of_a_hypothesis_is_skipped(hypothesis):
    values = {h: function_of([x], -t.indicator(t.eq(x, 3))), n: ONE}
    with pytest.raises(Refused):
        confirm(Goal(t.FALSE, (read(hypothesis),)), values)


@pytest.mark.parametrize(
    "claim",
    [
        "forall(1/(i - 2) > 0, (i, 1, 2))",
        "exists(1/(i - 2) < 0, (i, 1, 2))",
        "Prod((i - 1)/(i - 2), (i, 1, 2)) > 0",
        "Max(i, (i, 1, 0)) > 0",
        "Prod(i, (i, 1, 1/2)) > 1",
        "norm(0*[1/0]) > 0",
        "[1, 2][1 + 2*Ind(0 < 1)] > 0",
        "norm([1], 0) > 5",
    ],
)
def test_what_is_undefined_somewhere_is_not_called_false(claim):
    assert confirm(Goal(read(claim)), {}).verdict == "undefined"


def test_an_invalid_dimension_is_undefined_and_no_silent_hypothesis():
    assert confirm(Goal(norm(read("u")) < 0), {d: t.ZERO, u: NULL}).verdict == "undefined"


def test_the_parameter_of_a_value_hides_no_variable_of_the_claim():
    namesake = fresh("real")
    claim = t.eq(applied(s, 1, namesake), 1 - namesake)
    with pytest.raises(Refused, match="holds"):
        confirm(Goal(claim), {s: function_of([x, y], x - y), namesake: TWO})
