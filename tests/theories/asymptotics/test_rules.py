from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

from pacproof.kernel import Goal, Refused
from pacproof.kernel.integers import floor
from pacproof.logic import ops
from pacproof.logic import term as t
from pacproof.logic.term import conjuncts, random_variable
from pacproof.syntax.scope import Scope
from pacproof.theories.asymptotics.rules import confirm_family
from pacproof.theories.asymptotics.symbols import Asymptotic, Constants
from tests.oracle import Oracle, real

SCOPE = Scope()
SCOPE.declare_all({"t": "int", "n": "int", "x": "real"})
T, N, X = map(SCOPE.number, "tnx")
GROWS = SCOPE.asymptotic("n = O(1)")


def family(claim, given=(), **values):
    scope = Scope()
    scope.declare_all({"t": "int", "n": "int", "x": "real", "y": "real"})
    scope.unspecified("c")
    asymptotic = scope.asymptotic(claim)
    goal = Goal(asymptotic.zeros_agree, tuple(map(scope.claim, given)))
    terms = {scope.number(name): scope.number(value) for name, value in values.items()}
    return confirm_family(goal, asymptotic, T, terms)


def is_allowed(hypothesis):
    with suppress(Refused):
        return confirm_family(Goal(GROWS.zeros_agree, (hypothesis,)), GROWS, T, {N: T}) is not None
    return False


@pytest.mark.parametrize(
    ("claim", "given", "values"),
    [
        ("(x - 1)*(n - x) = Omega(n*x)", ["1 < x < n"], {"n": "t", "x": "t - 1"}),
        ("log(n) = O(1)", ["n >= 10^9"], {"n": "2^t"}),
        ("ceil(x) = O(x)", ["x > 0"], {"x": "1/t"}),
        ("min(x, y) = Theta(max(x, y))", ["x > 0", "y > 0"], {"x": "t", "y": "1"}),
        ("binomial(n, 2) = O(n)", ["n >= 0"], {"n": "t"}),
        ("x = O(x - y)", [], {"x": "t", "y": "t"}),
    ],
)
def test_a_family_that_beats_every_constant_is_confirmed(claim, given, values):
    found = family(claim, given, **values)
    assert {x.name for x, _ in found.values} == set(values)


@pytest.mark.parametrize(
    ("claim", "given", "values", "reason"),
    [
        ("5*x = O(x)", [], {"x": "t"}, "bounded"),
        ("x^2 = Omega(x)", [], {"x": "t"}, "bounded"),
        ("x - x = O(0)", [], {"x": "t"}, "bounded"),
        ("min(x, 7) = O(1)", [], {"x": "t"}, "bounded"),
        ("floor(x) = O(x^2)", [], {"x": "1/t"}, "bounded"),
        ("x = O(1)", ["x <= 10^100"], {"x": "t"}, "excluded"),
        ("x = O(1)", ["x < y"], {"x": "t", "y": "t"}, "excluded"),
        ("n = O(1)", [], {"n": "t/2"}, "integer"),
        ("1/n = O(1)", [], {"n": "2^(-t)"}, "integer"),
        ("x*y/y = O(1)", [], {"x": "t", "y": "0"}, "undefined"),
        ("x = O(1)", ["0*log(-x) == 0"], {"x": "t"}, "undefined"),
        ("x = O(1)", [], {"x": "t + 0*sqrt(-t)"}, "undefined"),
        ("x = O(1)", ["y < 0"], {"x": "t"}, "variables"),
        ("x = O(1)", [], {"x": "t + y"}, "parameter"),
        ("x + c = O(1)", [], {"x": "t"}, "no value"),
        ("n = O(1)", ["(-1)^n > 0"], {"n": "t"}, None),
        ("n - 2*floor(n/2) = O(1/n)", [], {"n": "2*t"}, "bounded"),
    ],
)
def test_a_family_that_shows_nothing_is_refused(claim, given, values, reason):
    with pytest.raises(Refused, match=reason):
        family(claim, given, **values)


@pytest.mark.parametrize(
    "text",
    [
        "exp(-n)",
        "exp(1/n)",
        "exp(log(1/n))",
        "1/n + exp(n^3/10^15)",
        "binomial(n, -1)",
        "binomial(n, 0)",
        "binomial(n, 2)/n^2",
        "binomial(n, 3)/n^3",
        "floor(1/n - 10)",
        "floor(1/n)",
        "floor(-1/n)",
        "floor(1 - 1/n)",
        "floor(1 + 1/n)",
        "floor(n/n)",
        "floor(2^-n)",
        "abs(1/n - 1)",
        "min(n, 1)",
        "max(-n, 1)",
    ],
)
def test_only_what_holds_far_out_is_eventually_true(text):
    term, far = SCOPE.number(text), Oracle({N: 10**6}, digits=40)
    for level in (t.num(-5), t.num(-1, 2), t.ZERO, t.num(1, 6), t.HALF, t.ONE):
        for claim in (term < level, term > level, t.eq(term, level)):
            assert far.value(claim) or not is_allowed(claim), claim


@pytest.mark.parametrize("first", [N > 0, N < 0], ids=repr)
@pytest.mark.parametrize("second", [N > 1, N < 1], ids=repr)
def test_a_connective_is_eventually_what_its_parts_make_it(first, second):
    joined = [join(first, second) for join in (t.conjunction, t.disjunction, t.implies)]
    for claim in (*joined, *map(t.negation, joined), t.indicator(first) > t.indicator(second)):
        assert is_allowed(claim) == Oracle({N: 9}).value(claim), claim


@pytest.mark.parametrize("text", ["n/2", "2^-n", "n^-1", "n^(1/2)", "2^n/3", "exp(n)"])
def test_a_term_is_not_whole_because_part_of_it_is(text):
    assert not is_allowed(t.isint(SCOPE.number(text)))


def test_an_integer_is_never_eventually_a_fraction():
    assert not is_allowed(t.negation(t.isint(N)))


def test_a_constant_too_small_to_see_is_not_taken_for_zero():
    assert not is_allowed(SCOPE.claim("log(6) + 10^-400 == log(2) + log(3)"))


def test_a_family_cannot_be_forged():
    found = family("x = O(1)", x="t")
    with pytest.raises(TypeError):
        replace(found, values=())


@pytest.mark.parametrize("parameter", [X, T + 1])
def test_the_parameter_is_an_integer_variable(parameter):
    with pytest.raises(Refused, match="parameter is an integer"):
        confirm_family(Goal(GROWS.zeros_agree), GROWS, parameter, {N: floor(parameter)})


def test_confirmed_families_are_allowed_and_grow_numerically():
    rng = Random(0)
    shapes = ["{} + {}", "{} - {}", "{}*{}", "{}/{}", "min({}, {})", "max({}, {})"]
    shapes += ["abs({})", "floor({})", "ceil({})", "sqrt({})", "log({})"]

    def term(depth):
        if not depth:
            return rng.choice(["x", "x", "y", "n", "1", "2"])
        return f"({rng.choice(shapes).format(term(depth - 1), term(rng.randrange(depth)))})"

    paths, confirmed = ["t", "t - 1", "t^2", "3", "-t", "1/t", "1 - 1/t"], 0
    for _ in range(700):
        claim = f"{term(2)} = {rng.choice(['O', 'Omega'])}({term(2)})"
        given = f"{term(1)} {rng.choice(['<', '<=', '!='])} {term(1)}"
        values = {"x": rng.choice(paths), "y": rng.choice(paths), "n": rng.choice(paths[:5])}
        try:
            found = family(claim, [given, "x + y + n == n + y + x"], **values)
        except Refused:
            continue
        confirmed += 1
        ratios = []
        for stop in (10**6, 10**60):
            point = Oracle({x: Oracle({T: stop}).value(value) for x, value in found.values})
            assert point.status(found.goal.given[0]) is True, (given, values)
            above, below = (abs(real(point.value(side))) for side in (found.above, found.below))
            assert above > 0, (claim, values)
            ratios += [above / below] if below else []
        assert not ratios or ratios[1] > 1.5 * ratios[0], (claim, values)
    assert confirmed >= 40


@pytest.mark.parametrize(
    ("order", "constants", "parts"),
    [
        ("O", {"upper": 3}, ["abs(x) <= 3*abs(n)"]),
        ("O", {"upper": 3, "signs": (1, -1)}, ["x >= 0", "x <= 3*(-n)"]),
        ("Omega", {"lower": 2, "signs": (1, 1)}, ["n >= 0", "x >= 2*n"]),
        ("Omega", {"lower": 0}, ["0 > 0", "abs(x) >= 0*abs(n)"]),
        ("Omega", {"lower": "log(1)"}, ["log(1) > 0", "abs(x) >= log(1)*abs(n)"]),
        ("Theta", {"lower": 2, "upper": 3}, ["abs(x) >= 2*abs(n)", "abs(x) <= 3*abs(n)"]),
    ],
)
def test_an_explicit_bound_states_each_sign_that_it_relies_on(order, constants, parts):
    given = {k: v if k == "signs" else SCOPE.number(str(v)) for k, v in constants.items()}
    explicit = Asymptotic(X, order, N).explicit(Constants(**given))
    assert conjuncts(explicit) == tuple(map(SCOPE.claim, parts))


@pytest.mark.parametrize("constant", [None, N, random_variable("R", ops.ANY)])
def test_a_constant_depends_on_nothing(constant):
    with pytest.raises(ValueError, match="depend on nothing"):
        GROWS.explicit(Constants(upper=constant))


@pytest.mark.parametrize(("f", "order"), [(N, "o"), (random_variable("R", ops.ANY), "O")])
def test_an_asymptotic_claim_has_a_known_order_and_is_not_random(f, order):
    with pytest.raises(ValueError, match=r"order|not random"):
        Asymptotic(f, order, N)


def test_a_bound_says_of_zeros_only_that_those_of_the_larger_side_are_shared():
    assert Asymptotic(X, "O", N).zeros_agree is SCOPE.claim("n != 0 or x == 0")
