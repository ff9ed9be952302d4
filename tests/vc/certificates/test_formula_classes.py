"""The kernel confirms answers about classes with parameters, and refuses wrong ones."""

import random
from dataclasses import replace
from fractions import Fraction

import pytest

from pacproof.kernel import Assumption, Refused, postulate, suppose
from pacproof.logic import term as t
from pacproof.theories.elementary.symbols import log, sqrt
from pacproof.vc.certificates.formula_classes import (
    ClassShattering,
    Parametric,
    confirm_answer,
    is_realisation,
    labelings,
    read_class,
)
from pacproof.vc.certificates.set_systems import ClassError
from pacproof.vc.search.parameters import propose
from tests.judging import a, n, x, y

INTERVALS = read_class("a <= x <= b", "x", "a, b")
PLANES = read_class("a*x + b*y + c >= 0", "x, y", "a, b, c")
THRESHOLDS = read_class("x >= t", "x", "t")
RESERVED = t.variable("x@0")


def points(*values):
    return tuple((Fraction(value),) for value in values)


@pytest.mark.parametrize(
    "parts",
    [
        (a > 0, (), (a,), t.TRUE),
        (x > 0, (x,), (x,), t.TRUE),
        (x > n, (x,), (n,), t.TRUE),
        (x > RESERVED, (x,), (RESERVED,), t.TRUE),
        (x > y, (x,), (a,), t.TRUE),
        (x > a, (x,), (a,), x > 0),
        (log(x) > a, (x,), (a,), t.TRUE),
        (1 / x > a, (x,), (a,), t.TRUE),
        (sqrt(x) > a, (x,), (a,), t.TRUE),
        (x**a > 0, (x,), (a,), t.TRUE),
        (x > a, (x,), (a,), 1 / a > 0),
    ],
)
def test_a_class_is_polynomial_in_its_own_distinct_real_names(parts):
    with pytest.raises(ClassError):
        Parametric(*parts)


@pytest.mark.parametrize("seed", range(20))
def test_three_points_are_shattered_unless_collinear(seed):
    draw = random.Random(seed).randint
    points = tuple((Fraction(draw(0, 2)), Fraction(draw(0, 2), 3)) for _ in range(3))
    (a, b), (c, d), (e, f) = points
    answer = confirm_answer(PLANES, points, propose(PLANES, points))
    assert answer.shattered == ((c - a) * (f - b) != (d - b) * (e - a))


def test_wrong_or_missing_parameters_are_refused():
    answer, _ = propose(INTERVALS, 2)
    swapped = {**answer.parameters, (0, 1): answer.parameters[1, 0]}
    for parameters in (swapped, {}):
        with pytest.raises(Refused, match="not realised"):
            confirm_answer(INTERVALS, 2, (replace(answer, parameters=parameters), None))
    with pytest.raises(Refused, match="as many points"):
        confirm_answer(INTERVALS, 3, (answer, None))
    with pytest.raises(Refused, match="not realised"):
        confirm_answer(read_class("a <= x <= b", "x", "a, b", "a > 9"), 2, (answer, None))


@pytest.mark.parametrize("labeling", [(2, 0), (1,), None])
def test_an_impossible_labeling_has_a_label_for_each_point(labeling):
    answer = ClassShattering(False, points(0, 1), labeling=labeling)
    with pytest.raises(Refused, match="labeling"):
        confirm_answer(THRESHOLDS, answer.points, (answer, propose(THRESHOLDS, answer.points)[1]))


def test_parameters_too_close_to_call_realise_nothing():
    family, third = read_class("x^30000 > t^30000", "x", "t"), Fraction(1, 3)
    assert not is_realisation(family, points(third), (1,), (third,))


def test_a_proof_of_something_else_is_refused():
    for proposal in (propose(INTERVALS, 3), (ClassShattering(False), None)):
        with pytest.raises(Refused, match="something else"):
            confirm_answer(INTERVALS, 2, proposal)
    supposed = suppose(INTERVALS.never_all(INTERVALS.any_points(2), labelings(2)))
    with pytest.raises(Refused, match="assumes"):
        confirm_answer(INTERVALS, 2, (ClassShattering(False), supposed))


@pytest.mark.parametrize(("question", "answered"), [((0, 0), (0, 1)), ((0, 1), (0, 0))])
def test_an_answer_is_about_the_points_that_were_asked(question, answered):
    intervals = read_class("a <= x <= b", "x", "a, b")
    with pytest.raises(Refused, match="other points"):
        confirm_answer(intervals, points(*question), propose(intervals, points(*answered)))


def test_an_assumed_step_does_not_show_that_nothing_is_shattered():
    claim = THRESHOLDS.never_all(THRESHOLDS.any_points(1), labelings(1))
    assumed = postulate(claim, [], Assumption("cited", "nothing is shattered", "a book"))
    with pytest.raises(Refused, match="assumes"):
        confirm_answer(THRESHOLDS, 1, (ClassShattering(False), assumed))


def test_one_unshattered_set_says_nothing_of_the_others():
    line = tuple((Fraction(i), Fraction(i)) for i in range(3))
    with pytest.raises(Refused):
        confirm_answer(PLANES, 3, propose(PLANES, line))


def test_an_answer_for_all_points_names_none():
    answer = ClassShattering(False, points(0, 1), labeling=(0, 0))
    with pytest.raises(Refused):
        confirm_answer(THRESHOLDS, 2, (answer, propose(THRESHOLDS, 2)[1]))


def test_a_class_is_named_with_the_condition_on_its_parameters():
    assert str(read_class("x >= t", "x", "t", "t > 0")).endswith("with t > 0")


@pytest.mark.parametrize("shattered", [True, False, None])
def test_only_a_yes_is_true(shattered):
    assert bool(ClassShattering(shattered)) is (shattered is True)


def test_a_class_mentions_no_variable_but_its_own():
    with pytest.raises(ClassError, match="nothing else"):
        Parametric(x + y > a, (x,), (a,), t.TRUE)
