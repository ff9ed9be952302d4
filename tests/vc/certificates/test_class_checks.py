"""A check of a class gives just the fact, and names just the range, that its cases support."""

from fractions import Fraction

import pytest

from pacproof.kernel import Refused
from pacproof.logic.term import TRUE, eq
from pacproof.theories.finite.checks import run
from pacproof.vc.certificates.class_checks import AllClasses, HasDimension, Shatters, dimension_of
from pacproof.vc.certificates.class_claims import ClassClaim
from pacproof.vc.certificates.formula_classes import ClassShattering, read_class
from pacproof.vc.search.parameters import propose

THRESHOLDS = read_class("x >= t", "x", "t")
DIMENSION = dimension_of(THRESHOLDS)()
ONE_POINT, TWO_POINTS = ((Fraction(0),),), ((Fraction(0),), (Fraction(1),))


@pytest.mark.parametrize(
    ("question", "shattered", "claim", "statement", "scope"),
    [
        (1, True, DIMENSION >= 1, "shatters some set of size 1", "one set of size 1"),
        (2, False, DIMENSION < 2, "shatters no set of size 2", "any set of size 2"),
        (ONE_POINT, True, DIMENSION >= 1, "t shatters {0}", "one set of size 1"),
        (TWO_POINTS, False, TRUE, "does not shatter {0, 1}", "one set of size 2"),
    ],
)
def test_shattering_is_reported_as_it_was_checked(question, shattered, claim, statement, scope):
    check = Shatters(THRESHOLDS, question, shattered, propose)
    assert run(check).fact.claim is claim
    assert check.statement.endswith(statement)
    assert check.range.endswith(scope)
    opposite = run(Shatters(THRESHOLDS, question, not shattered, propose))
    assert opposite.fact is None
    assert opposite.witness.data["shattered"] is shattered
    assert opposite.witness.text.startswith("no set") == (question == 2)


@pytest.mark.parametrize("expected", [True, False])
def test_an_open_question_gives_neither_a_fact_nor_a_witness(expected):
    with pytest.raises(Refused, match="not decided"):
        run(Shatters(THRESHOLDS, 1, expected, lambda *_: (ClassShattering(None), None)))


def test_only_the_true_dimension_is_confirmed():
    facts = [run(HasDimension(THRESHOLDS, d, propose)).fact for d in range(3)]
    assert [fact and fact.claim for fact in facts] == [None, eq(DIMENSION, 1), None]


def test_different_classes_have_different_dimensions():
    classes = [
        THRESHOLDS,
        read_class("x <= t", "x", "t"),
        read_class("x >= t", "t", "x"),
        read_class("x >= t", "x", "t", "t == 0"),
        read_class("x >= t + y", "x, y", "t"),
        read_class("x >= t + y", "x", "y, t"),
    ]
    assert len({dimension_of(family)() for family in classes}) == len(classes)


@pytest.mark.parametrize("n", [1, 2, 3])
def test_every_number_of_points_in_the_range_is_searched(n):
    claim = ClassClaim(f"size(H) < 2^n or n != {n}")
    assert len(run(AllClasses(claim, 3)).witness.data["H"]) == 2**n
    assert run(AllClasses(claim, n)).fact is None


def test_a_witness_lists_the_members_of_its_class():
    found = run(AllClasses(ClassClaim("VC(H) == 0"), 1))
    assert found.witness.data["H"] == [[], [1]]


def test_the_cases_are_all_nonempty_classes_and_all_counts():
    assert run(AllClasses(ClassClaim("growth(H, m) <= 2^m"), 2)).cases == 3 * 2 + 15 * 3


def test_an_undefined_claim_is_not_called_false():
    with pytest.raises(Refused, match="undefined"):
        run(AllClasses(ClassClaim("1/VC(H) >= 0"), 1))
