"""The public API for classes, as a user calls it."""

import json
import runpy
from fractions import Fraction
from itertools import product

import pytest

from pacproof import FormulaError, Theorem
from pacproof.classes import (
    ClassError,
    FormulaClass,
    SetSystem,
    for_all_classes,
    half_planes,
    intervals,
    smallest_counterexample,
    thresholds,
)
from tests.manual import blocks

EXAMPLES = blocks("shattering", "python", "Classes of sets")


@pytest.mark.parametrize("example", EXAMPLES, ids=range(len(EXAMPLES)))
def test_an_example_in_the_manual_runs(tmp_path, example):
    (tmp_path / "example.py").write_text(example, encoding="utf-8")
    names = runpy.run_path(str(tmp_path / "example.py"))
    assert "t" not in names or names["t"].check().verdict == "holds"


@pytest.mark.parametrize(
    ("family", "d"),
    [
        (thresholds, 1),
        (intervals, 2),
        (half_planes, 3),
        (FormulaClass("a*x + b*y > 0", "x, y", "a, b"), 2),
        (FormulaClass("y < a*x + b", "x, y", "a, b"), 2),
        (FormulaClass("x == a or x == b", "x", "a, b"), 2),
        (FormulaClass("x >= t", "x", "t", where="t == 0"), 0),
        (FormulaClass("1000 <= a <= x <= b <= 1001", "x", "a, b"), 2),
    ],
    ids=repr,
)
def test_known_dimensions(family, d):
    assert family.vc_dimension().exact == d


def test_the_parameters_realise_each_labeling():
    points = [(0, 0), (Fraction(1, 3), 0), (0, 7)]
    found = half_planes.shatters(points).parameters
    assert set(found) == set(product((0, 1), repeat=3))
    for labeling, (a, b, c) in found.items():
        assert tuple(int(a * x + b * y + c >= 0) for x, y in points) == labeling


def test_irrational_parameters_leave_the_question_open():
    family = FormulaClass("x >= t", "x", "t", where="t^2 == 2")
    assert family.shatters([0]).shattered is None


def test_a_search_that_runs_out_of_time_is_unknown():
    result = smallest_counterexample("size(H) <= (n + 1)^VC(H)", points=8, timeout=0.01)
    assert result.verdict == "unknown"
    assert half_planes.vc_dimension(timeout=1e-9).upper is None


def test_an_undefined_claim_is_not_called_false():
    result = smallest_counterexample("VC(H) >= floor(log2(VC(dual(H))))", points=3)
    assert (result.verdict, result.counterexample.values["VC(dual(H))"]) == ("undefined", 0)
    t = Theorem("Unguarded")
    t.conclude(for_all_classes("VC(H) >= floor(log2(VC(dual(H))))", points=3))
    assert t.check().steps[0].verdict == "unknown"


def test_an_erratum_shows_the_members():
    t = Theorem("Intersections")
    claim = "VC(intersection(H, F)) <= VC(H) + VC(F) + 1"
    t.erratum(for_all_classes(claim, points=5), where="Lemma 1", fix="Allow a factor.")
    t.conclude(for_all_classes(claim, points=4))
    result = t.check(timeout=120)
    assert result.verdict == "holds"
    assert [step.verdict for step in (*result.steps, *result.errata)] == ["checked", "refuted"]


@pytest.mark.parametrize(
    "check",
    [
        half_planes.has_vc_dimension(2),
        half_planes.has_vc_dimension(4),
        thresholds.does_shatter([0, 1]),
        intervals.does_not_shatter([0, 1]),
    ],
    ids=lambda check: check.statement,
)
def test_a_false_check_is_refuted(check):
    t = Theorem("False")
    t.conclude(check)
    assert t.check().steps[0].verdict == "refuted"
    assert json.dumps(next(x for x in check.cases() if not isinstance(x, int)).data)


def test_a_fact_about_one_class_says_nothing_of_another():
    rays, pairs = FormulaClass("x <= t", "x", "t"), FormulaClass("x == a or x == b", "x", "a, b")
    t = Theorem("Two classes")
    t.quantity(rays.dimension, pairs.dimension)
    t.define(d=rays.dimension.name, k=pairs.dimension.name)
    t.verify(rays.has_vc_dimension(1))
    t.have("d == 1")
    t.conclude("k == 1")
    assert [bool(step) for step in t.check().steps] == [True, True, False]


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda: SetSystem([1], [[2]]), "2 is not a point"),
        (lambda: SetSystem([1], []), "at least one member"),
        (lambda: SetSystem([1], [[1]]).union(SetSystem([2], [[2]])), "same points"),
        (lambda: SetSystem([1, 2], [[1]]).discrepancy([1], {1: "1/2"}), "add up to 1"),
        (lambda: thresholds.shatters([0.1]), "float"),
        (lambda: thresholds.shatters([1, "1"]), "twice"),
        (lambda: half_planes.shatters([1, 2]), "x1, x2"),
        (lambda: FormulaClass("1/x >= t", "x", "t"), "polynomials"),
        (lambda: FormulaClass("x >= s", "x", "t"), "s is not declared"),
        (lambda: FormulaClass("x >= t", "x", "t", where="x > 0"), "nothing else"),
        (lambda: FormulaClass("x >= t", "x", "t", where="t^2 < 0").vc_dimension(), "empty"),
        (lambda: for_all_classes("VC(H) <= d", 3), "d is not declared"),
        (lambda: for_all_classes("VC(union(H, dual(H))) <= 1", 3), "same points"),
        (lambda: for_all_classes("Sum(growth(H, i), (i, 0, n)) > 0", 3), "name of its own"),
        (lambda: for_all_classes("VC(H) <= n", 0), "from 1 to 8"),
    ],
)
def test_bad_input_gets_its_cause(attempt, message):
    with pytest.raises((ClassError, FormulaError), match=message):
        attempt()
