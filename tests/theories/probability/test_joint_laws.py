"""Joint laws at a point: on a table of outcomes, and of the variables that no table lists."""

from collections import Counter
from contextlib import suppress
from fractions import Fraction
from itertools import product
from math import prod
from random import Random

import pytest
from flint import fmpq

from pacproof.kernel import Goal, Refused, confirm
from pacproof.kernel.enclosure import compute
from pacproof.kernel.oracles.interval import Undefined, Unsure
from pacproof.kernel.oracles.point import Point, World
from pacproof.logic.term import ONE, num, subterms, variable
from pacproof.syntax.scope import Scope
from pacproof.theories.probability.symbols import surely
from pacproof.theories.vectors.symbols import UNNAMED, listed

SCOPE = Scope()
SCOPE.declare_all(
    {
        "X(i)": "random",
        "Y": "random",
        "H": "random int",
        "V": "random vector",
        "R(i)": "Rademacher",
        "B(i)": "Bernoulli(1/3)",
        "C(i)": "Bernoulli(2/i)",
        "Z(i)": "Normal(0, 1)",
        "U": "Uniform(0, 1)",
        "G": "Geometric(1/2)",
    }
)
HALF = fmpq(1, 2)


def read(text):
    return surely(SCOPE.claim(text))


def number(text):
    return SCOPE.claim(f"{text} >= 0").args[0]


def member(text):
    return next(part for part in subterms(SCOPE.claim(f"{text} == {text}")) if part.law)


def at(outcomes=(), apart=False):
    return Point({}, World(outcomes=tuple(outcomes), apart=apart))


def table(**columns):
    """Equally likely outcomes. X1 stands for X(1)."""
    names = [member(f"{name[0]}({name[1:]})" if name[1:] else name) for name in columns]
    rows = list(zip(*columns.values(), strict=True))
    return [(fmpq(1, len(rows)), dict(zip(names, map(fmpq, row), strict=True))) for row in rows]


@pytest.fixture(autouse=True)
def _precision(working_precision):
    """These tests call evaluators directly."""


def test_independence_is_that_every_combination_of_values_has_the_product_of_the_masses():
    rng, seen = Random(0), Counter()
    for _ in range(200):
        coins = list(product((0, 1), repeat=3))
        rules = [lambda c, k=k: c[k] for k in range(3)]
        rules += [
            lambda c: c[0] ^ c[1],
            lambda c: c[1] * c[2],
            lambda c: 2 * c[0] + c[2],
            lambda c: 1,
        ]
        columns = [[*map(rng.choice(rules), coins)] for _ in range(3)]
        rows = list(zip(*columns, strict=True))
        expected = all(
            Fraction(rows.count(values), 8)
            == prod(Fraction(c.count(v), 8) for c, v in zip(columns, values, strict=True))
            for values in product(*map(set, columns))
        )
        one_law = all(sorted(column) == sorted(columns[0]) for column in columns)
        point = at(table(X1=columns[0], X2=columns[1], X3=columns[2]))
        assert point.truth(read("independent(X(i), (i, 1, 3))")) is expected
        assert point.truth(read("independent(exp(X(i) + 1), (i, 1, 3))")) is expected
        assert point.truth(read("iid(X(i), (i, 1, 3))")) is (expected and one_law)
        seen[expected, one_law] += 1
    assert len(seen) == 4


@pytest.mark.parametrize(
    "claim",
    [
        "independent(X(i), (i, 1, 3))",
        "independent(X(i), (i, 1, oo))",
        "Mean(Sum(X(i), (i, 1, 3))) == 0",
        "Mean(X(1) | Y) == 0",
        "Mean(X(H + 1)) == 0",
        "independent(exp(X(1)^2), X(2))",
        "independent(Z(1), X(1))",
    ],
)
def test_what_the_table_does_not_settle_is_not_evaluated(claim):
    with pytest.raises(Unsure):
        at(table(X1=(1, -1), X2=(0, 1), H=(1, 2))).truth(read(claim))


def test_a_mean_is_not_remembered_from_another_index_or_outcome():
    point = at(table(X1=(0, 2, 4, 6), X2=(1, 1, 3, 7), Y=(0, 0, 1, 1), H=(2, 1, 1, 2)))
    assert point.number(number("Mean(Sum(Mean(X(i) | Y)^2, (i, 1, 2)))")) == 26
    assert point.number(number("Mean(X(H))")) == fmpq(7, 2)
    assert point.number(number("Mean(Sum((X(i) - i*Mean(X(i)))^2, (i, 1, 2)))")) == 20


def test_an_integral_of_a_tail_is_enclosed():
    rng = Random(0)
    for _ in range(10):
        values = [fmpq(rng.randint(-4, 12), 4) for _ in range(3)]
        total = at(table(Y=values)).number(number("Integral(t*P(Y > t), (t, 0, oo))"))
        assert total.contains(sum(y * y / 6 for y in values if y > 0))
        assert total.rad() < 1e-6


def test_a_mean_of_independent_variables_is_that_over_their_product_space():
    rng, answered = Random(0), 0
    masses = [{1: HALF, -1: HALF}] * 2 + [{1: fmpq(1, 3), 0: fmpq(2, 3)}] * 2
    names = [member(name) for name in ("R(1)", "R(2)", "B(1)", "B(2)")]
    space = [
        (
            prod(m[v] for m, v in zip(masses, row, strict=True)),
            dict(zip(names, map(fmpq, row), strict=True)),
        )
        for row in product(*masses)
    ]
    leaves = ["R(1)", "R(2)", "B(1)", "B(1 + 1)", "B(2)", "2", "Sum(i*R(i)*B(1), (i, 1, 2))"]
    leaves += ["Prod(B(i) + i, (i, 1, 2))", "Max(R(i), (i, 1, 2))", "Mean(R(1) + B(2))"]
    forms = ["({} + {})", "({}*{})", "({} - {})^2", "exp(({} + {})/9)", "abs({})*{}"]

    def drawn(depth):
        if not depth:
            return rng.choice(leaves)
        return rng.choice(forms).format(drawn(depth - 1), drawn(rng.randrange(depth)))

    for _ in range(150):
        term = number(f"Mean({drawn(2)})")
        try:
            value = at(apart=True).number(term)
        except Unsure:
            continue
        assert abs(value - at(space).number(term)) < fmpq(1, 10**9), term
        answered += 1
    assert answered > 60


@pytest.mark.parametrize(
    "claim", ["independent(Z(i), (i, 1, 2))", "Mean(Z(1)*Z(2)) == 0", "Mean(R(1)*B(1)) == 0"]
)
def test_nothing_is_independent_unless_the_model_says_so(claim):
    assert at(apart=True).truth(read(claim))
    with pytest.raises(Refused):
        compute(read(claim))


def test_a_variable_that_stands_twice_is_not_independent_of_itself():
    assert not at(apart=True).truth(read("independent(Z(i), (i, 1, 2), Z(1 + 1))"))
    assert at(apart=True).number(number("Mean(Z(2)*Z(1 + 1))")) == 1


def test_terms_that_share_a_variable_are_shown_dependent_only_if_they_are():
    assert not at(apart=True).truth(read("independent(i*Z(1) + Z(1), (i, 1, 2))"))
    for claim in ("independent(i*Z(1), (i, 0, 1))", "independent(Z(1), Z(1), log(Z(2)))"):
        with pytest.raises((Unsure, Undefined)):
            at(apart=True).truth(read(claim))


def test_a_listed_variable_keeps_its_joint_law_beside_independent_ones():
    point = at(table(R1=(1, -1), R2=(1, -1)), apart=True)
    assert point.number(number("Mean(R(1)*B(1)*R(2))")) == fmpq(1, 3)
    assert not point.truth(read("independent(R(1), Z(1), R(2))"))
    with pytest.raises(Unsure):
        point.number(number("Mean(R(1)*R(3))"))


def test_an_invalid_member_is_not_independent_of_anything():
    with pytest.raises(Undefined):
        at(apart=True).truth(read("independent(C(i), (i, 1, 3))"))


def test_members_with_different_laws_are_not_taken_as_iid():
    with pytest.raises(Unsure):
        at(apart=True).truth(read("iid(C(i), (i, 2, 3))"))


def test_the_members_of_a_family_may_all_be_one_variable():
    copies = {member("Z(1)"): member("Z(1)")}
    claim = read("Var(Sum(Z(i), (i, 1, 2))) <= 3")
    assert confirm(Goal(claim), {}, constants=copies, apart=True).verdict == "refuted"
    with pytest.raises(Refused, match="excluded"):
        confirm(Goal(claim, (read("iid(Z(1), Z(2))"),)), {}, constants=copies, apart=True)


@pytest.mark.parametrize(
    ("constants", "claim"),
    [
        ({"Y": "Z(2)", "Z(1)": "Z(1)"}, "Mean(Y*Z(1)) >= 1/2"),
        ({"Y": "X(1)", "X(1)": "U"}, "Mean(Z(1)) >= 1"),
        ({"Y": "Y + 1"}, "Mean(Z(1)) >= 1"),
    ],
    ids=["another copy", "a chain", "a cycle"],
)
def test_a_term_for_a_variable_mentions_nothing_that_is_replaced_in_turn(constants, claim):
    """The first would be shown as Y = Z(2) and Z(i) = Z(1), where the claim is true."""
    constants = {member(name): number(value) for name, value in constants.items()}
    with pytest.raises(Refused, match="replaced in turn"):
        confirm(Goal(read(claim)), {}, constants=constants, apart=True)


def test_a_variable_that_is_not_random_is_not_given_a_random_value():
    x = variable("x")
    with pytest.raises(Refused, match="not a number"):
        confirm(Goal(x > 0), {x: member("U")})


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("Z(1)", "U"),
        ("Z(1)", "7"),
        ("Z(1)", "2*Z(1)"),
        ("Y", "log(Z(1))"),
        ("H", "U"),
        ("Y", "x*U"),
    ],
)
def test_a_family_is_not_given_a_term_that_breaks_its_law_or_has_no_value(name, value):
    scope = Scope(implicit=True)
    scope.declare_all({"U": "Uniform(0, 1)", "Z(i)": "Normal(0, 1)"})
    constants = {member(name): scope.claim(f"{value} >= 0").args[0]}
    with pytest.raises(Refused, match="not free to be constant"):
        confirm(Goal(read("1 < 0")), {}, constants=constants)


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("V", (fmpq(1), fmpq(0))),
        ("V", (listed([member("Y")]), listed([ONE]))),
        ("Y", (listed([ONE]), listed([ONE]))),
        ("Y", (num(1), num(2))),
        ("R(1)", (fmpq(1), fmpq(1))),
        ("C(1)", (fmpq(1), fmpq(0))),
    ],
)
def test_a_listed_variable_has_its_sort_and_its_law(name, values):
    key = member(name)
    key = key.rebuilt(num(Point({}).exact(arg)) for arg in key.args)
    with pytest.raises(Refused):
        confirm(Goal(read("1 < 0")), {}, outcomes=[(HALF, {key: value}) for value in values])


def test_a_random_vector_has_no_coordinates_beyond_its_dimension():
    goal, space = Goal(read("norm(V) < 1")), [(fmpq(1), {member("V"): listed([ONE, ONE])})]
    assert confirm(goal, {UNNAMED: num(2)}, outcomes=space).verdict == "refuted"
    with pytest.raises(Refused):
        confirm(goal, {UNNAMED: ONE}, outcomes=space)


def test_an_integral_of_a_random_term_is_not_written_out():
    with suppress(Unsure):
        assert at(apart=True).truth(read("Mean(Integral(R(1)^2 + s, (s, 0, 1))) < 7/4"))
