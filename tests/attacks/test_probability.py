"""The false results that a careless theory of independence and conditioning would give.

Each is tried on the kernel, and then as a user would write it.
"""

from contextlib import nullcontext
from itertools import product

import pytest
from flint import fmpq

from pacproof import FormulaError, prove
from pacproof.kernel import (
    Assumption,
    Goal,
    Refused,
    confirm,
    generalize,
    instantiate,
    outcomewise,
    postulate,
    specialize,
    suppose,
)
from pacproof.kernel.arithmetic import arithmetic, ring
from pacproof.logic import ops
from pacproof.logic import term as t
from pacproof.logic.binding import bind, forall
from pacproof.logic.domain import domain, own_condition
from pacproof.logic.signature import LAWS
from pacproof.syntax.scope import Scope
from pacproof.theories.binomial.rules import binomial_mass
from pacproof.theories.conditioning.rules import conditional_expectation, freeze
from pacproof.theories.conditioning.symbols import conditional
from pacproof.theories.independence.rules import product_mean
from pacproof.theories.independence.symbols import independent
from pacproof.theories.probability.rules import instantiate_families, pathwise, unfolded
from pacproof.theories.probability.symbols import integrable, mean, surely
from tests.theories.random_terms import conditions_of

KINDS = {
    **dict.fromkeys("ijkn", "int"),
    **dict.fromkeys(("X", "Y", "L(i)"), "random"),
    **dict.fromkeys("RST", "Rademacher"),
    "x": "real",
    "N": "random int",
    "B": "Bernoulli(1/2)",
    "C(i)": "Bernoulli(1/2)",
    "Z": "Normal(0, 1)",
    "A(i)": "event",
}
SCOPE = Scope("test")
SCOPE.declare_all(KINDS)
read = SCOPE.term
k, x, B, N, R, S, T, X, Y, Z = map(read, "kxBNRSTXYZ")
DECLARED = [law for law in LAWS.values() if not law.is_arbitrary]


def verdict(claim, *assume):
    """It takes only the names that it uses, so that no other law stands in a refuter's way."""
    words = set("".join(c if c.isalnum() else " " for c in " ".join((claim, *assume))).split())
    kinds = {name: kind for name, kind in KINDS.items() if name[0] in words}
    return prove(claim, assume, kinds, timeout=3).verdict


def assumed(claim):
    return postulate(claim, [], Assumption("any", "", ""))


def with_law(law):
    parameters = [t.ONE, t.num(2)] if law.name == "Uniform" else [t.ONE] * len(law.parameters)
    return t.random_variable("U", law, *parameters)


@pytest.mark.parametrize("law", DECLARED, ids=str)
@pytest.mark.parametrize("value", [t.ONE, N], ids=["constant", "arbitrary"])
def test_a_variable_with_a_law_has_no_arbitrary_instance(law, value):
    general = t.random_variable("U", law, *map(t.variable, law.parameters))
    fact = suppose(t.eq(mean(general), 0))
    with pytest.raises(Refused, match="another law"):
        instantiate(fact, {general: value})
    with pytest.raises(Refused, match="another law"):
        instantiate_families(fact, {general: value})


@pytest.mark.parametrize("law", DECLARED, ids=str)
def test_the_law_in_a_counterexample_is_checked(law):
    variable = with_law(law)
    goal = Goal(surely(t.ne(variable, 7)))
    with pytest.raises(Refused, match=r"not a finite law|it is false"):
        confirm(goal, {}, outcomes=[(fmpq(1), {variable: fmpq(7)})])
    with pytest.raises(Refused, match="not free to be constant"):
        confirm(goal, {}, constants={variable: t.num(7)})


def test_a_random_integer_in_a_counterexample_is_an_integer():
    with pytest.raises(Refused, match="another sort"):
        confirm(Goal(surely(t.ne(2 * N, 1))), {}, outcomes=[(fmpq(1), {N: fmpq(1, 2)})])
    assert verdict("2*N != 1") != "refuted"


@pytest.mark.parametrize("text", ["Mean(X | Y)", "independent(X, Y)", "iid(X, Y)", "Mean(X)"])
def test_no_op_is_defined_by_default(text):
    with pytest.raises(Refused, match="no domain of its own"):
        own_condition(read(text))


@pytest.mark.parametrize(
    "claim",
    [
        "Mean(B | 1/B) == Mean(B | 1/B)",
        "independent(1/B, R) or not independent(1/B, R)",
        "iid(1/C(i), (i, 1, 2)) or not iid(1/C(i), (i, 1, 2))",
        "Mean(R | B > 1) == Mean(R | B > 1)",
    ],
)
def test_what_is_undefined_in_a_block_is_not_proved(claim):
    assert verdict(claim) in ("undefined", "unknown")


def test_a_real_forall_stays_outside_surely():
    assert read("forall(Z != x, x)") is forall(x, surely(t.ne(Z, x)))
    at_itself = specialize(suppose(read("forall(Z != x, x)")), Z)
    assert at_itself.claim is bind(ops.AT, x, surely(t.ne(Z, x)), Z)
    with pytest.raises(Refused, match="null sets"):
        pathwise(assumed(t.ne(Z, x)), [(x, (), Z)])
    assert verdict("Z != Z", "forall(Z != x, x)") in ("refuted", "unknown")


@pytest.mark.parametrize(
    "claim", ["P(forall(Z != x, x)) == 1", "not forall(Z != x, x)", "exists(Z == x, x)"]
)
def test_a_real_forall_with_a_random_body_is_no_event(claim):
    with pytest.raises(FormulaError, match="reals or vectors"):
        read(claim)


def test_a_random_argument_does_not_enter_a_conditional_mean():
    constant = conditional(k, Z)
    fact = specialize(generalize(assumed(t.eq(constant, k)), k), N)
    assert fact.claim is t.eq(bind(ops.AT, k, constant, N), N)
    assert conditional(N, Z) not in set(t.subterms(unfolded(fact.claim).claim))
    given = "forall(Mean(k | Z) == k, k: int)", "integrable(N)"
    assert verdict("Mean(N | Z) == N", *given) in ("refuted", "unknown")


def test_a_random_argument_does_not_enter_a_claim_of_independence():
    """Each constant is independent of N."""
    fact = assumed(independent(k, N))
    for chosen in (outcomewise(fact, [(k, N)]), pathwise(fact, [(k, (), N)])):
        assert chosen.claim is bind(ops.AT, k, independent(k, N), N)
    given = "forall(independent(L(i), N), i: int)"
    assert verdict("independent(L(N), N)", given) in ("refuted", "unknown")


def test_a_member_at_a_random_index_has_no_law():
    assert verdict("Mean(C(N)) == 1/2") in ("refuted", "unknown")
    assert verdict("Mean(C(N)) == 1/2", "iid(C(i), (i, 1, 2))", "1 <= N <= 2") != "proved"


def test_the_mass_of_a_binomial_does_not_enter_a_conditional_mean():
    with pytest.raises(Refused, match="this variable alone"):
        binomial_mass(B, read("Mean(B | 0*B)^2"))
    assert verdict("Mean(Mean(B | 0*B)^2) == 1/2") in ("refuted", "unknown")
    assert verdict("Mean(Mean(B | 0*B)^2) == 1/4") in ("proved", "unknown")


def test_nothing_cancels_inside_a_conditional_mean():
    ratio, one = read("Mean(B/B | Z)"), read("Mean(1 | Z)")
    with pytest.raises(Refused):
        ring(ratio, one)
    with pytest.raises(Refused):
        arithmetic(t.eq(ratio, one), [suppose(t.ne(B, 0))])
    assert verdict("B != 0 implies Mean(B/B | Z) == Mean(1 | Z)") in ("undefined", "unknown")


def test_the_versions_of_a_conditional_mean_get_no_random_real_argument():
    with pytest.raises(Refused):
        specialize(suppose(forall(x, read("P(Z == x | Z) == 0"))), Z)
    scope = SCOPE.child()
    scope.define("g(y)", "Mean(Ind(Z == y) | Z)")
    for text in ("g(Z)", "Integral(g(y), (y, 0, 1))"):
        with pytest.raises(FormulaError, match="fixed only almost surely"):
            scope.term(text)
    assert verdict("P(Z == Z | Z) == 0", "forall(P(Z == x | Z) == 0, x)") in ("refuted", "unknown")


def test_a_random_function_does_not_make_a_variable_independent_of_itself():
    y = t.variable("y")
    with pytest.raises(Refused, match="must not be random"):
        freeze(y * Y, [], [(y, X)], Y)
    assert verdict("independent(X*Y, Y)", "independent(X, Y)") in ("refuted", "unknown")


def test_a_conditional_mean_that_does_not_exist_is_not_what_is_known():
    """For a Cauchy Y, Mean(Y | Y) is 0 inside a fact."""
    assert integrable(Y) in conditions_of(
        conditional_expectation([(t.ONE, Y), (-Y, t.ONE)], "==", Y)
    )
    assert integrable(Y) in t.conjuncts(domain(read("Mean(Y | Y) == Y")))
    assert verdict("Mean(Y | Y) == Y") in ("undefined", "unknown")
    assert verdict("Mean(exp(Z^2) | Z) == exp(Z^2)") in ("undefined", "unknown")


def test_different_terms_are_not_taken_as_independent():
    first, second = read("L(i)"), read("L(j)")
    assert independent(first, second) in conditions_of(product_mean(first, second))
    given = "iid(C(k), (k, 1, n))", "1 <= i <= n", "1 <= j <= n"
    assert verdict("Mean(C(i)*C(j)) == 1/4", *given) in ("refuted", "unknown")
    assert verdict("independent(C(i), C(j))", *given) in ("refuted", "unknown")
    assert verdict("Mean(C(i)*C(j)) == 1/4", *given, "i != j") in ("proved", "unknown")


def test_what_surely_has_a_witness_need_not_have_a_fixed_one():
    some = read("exists(A(i), (i, 1, 2))")
    assert some is t.negation(read("forall(not A(i), (i, 1, 2))"))
    fixed = "exists(P(A(i)) == 1, (i, 1, 2))"
    rows = [{read(f"A({i})").args[0]: fmpq(i == one) for i in (1, 2)} for one in (1, 2)]
    space = [(fmpq(1, 2), row) for row in rows]
    assert confirm(Goal(read(fixed), (surely(some),)), {}, outcomes=space).verdict == "refuted"
    assert verdict(fixed, "exists(A(i), (i, 1, 2))") in ("refuted", "unknown")


IN_PAIRS = ("independent(R, S)", "independent(R, T)", "independent(S, T)")


@pytest.mark.parametrize(
    ("given", "outcome"),
    [
        (IN_PAIRS, nullcontext()),
        (("independent(R, S, T)",), pytest.raises(Refused, match="excluded")),
        (("iid(R, S, T)",), pytest.raises(Refused, match="excluded")),
    ],
    ids=["in pairs", "independent", "iid"],
)
def test_independence_is_checked_on_the_joint_law_and_not_in_pairs(given, outcome):
    signs = product((fmpq(1), fmpq(-1)), repeat=2)
    parity = [(fmpq(1, 4), {R: a, S: b, T: a * b}) for a, b in signs]
    with outcome:
        confirm(Goal(read("Mean(R*S*T) == 0"), tuple(map(read, given))), {}, outcomes=parity)
    wrong = "proved" if given is IN_PAIRS else "refuted"
    assert verdict("Mean(R*S*T) == 0", *given) != wrong


@pytest.mark.parametrize(
    "text", ["independent(L(i), C(i), (i, 1, n))", "Mean(X | L(i), C(i), (i, 1, n))"]
)
def test_an_index_that_is_declared_too_does_not_quietly_leave_an_item_out_of_its_range(text):
    with pytest.raises(FormulaError, match=r"give L\(i\) a range of its own"):
        read(text)
