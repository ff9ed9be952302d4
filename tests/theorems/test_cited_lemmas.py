"""The lemmas that are cited and not proved: a step can use each on its textbook case."""

import pytest

from pacproof import Theorem
from pacproof.lemmas import mcdiarmid, symmetrization
from tests.sweeps import exhaustive

INDEPENDENT = "independent(Z(i), (i, 1, m), r(i), (i, 1, m))"
BOUNDED_DIFFERENCES = {"F": "gap", "X": "i -> Z(i)", "G": "i -> rest(i) - 1", "c": "i -> 1"}


def empirical_process(independence):
    t = Theorem("The largest gap between a risk and its estimate, over a finite class")
    t.let("loss(h: int, z)", "real")
    t.let("Z(i: int)", "random")
    t.let("r(i: int)", "Rademacher")
    t.let(m="int", H="int", eps="real")
    t.given("m >= 1", "H >= 1", "eps >= 0", independence)
    t.given("forall(forall(0 <= loss(h, Z(i)) <= 1, (i, 1, m)), (h, 1, H))")
    t.define(gap="Max(Sum(Mean(loss(h, Z(j))) - loss(h, Z(j)), (j, 1, m)), (h, 1, H))")
    return t


def concentrated(independence):
    t = empirical_process(independence)
    t.define(
        "rest(i: int)",
        "Max(Sum(Mean(loss(h, Z(j))), (j, 1, m)) - Sum(loss(h, Z(j)), (j, 1, i - 1))"
        " - Sum(loss(h, Z(j)), (j, i + 1, m)), (h, 1, H))",
    )
    reason = mcdiarmid(**BOUNDED_DIFFERENCES, n="m", t="eps", v="m")
    t.conclude("P(gap - Mean(gap) >= eps) <= exp(-2*eps^2/m)", by=reason)
    return t.check(timeout=60)


def symmetrized(independence):
    t = empirical_process(independence)
    fit = "Max(Sum(r(i)*loss(h, Z(i)), (i, 1, m)), (h, 1, H))"
    t.conclude(f"Mean(gap) <= 2*Mean({fit})", by=symmetrization)
    return t.check(timeout=60)


@pytest.mark.parametrize(
    ("check", "independence", "cited"),
    [
        exhaustive(concentrated, "independent(Z(i), (i, 1, m))", "mcdiarmid"),
        (symmetrized, INDEPENDENT, "symmetrization"),
    ],
)
def test_a_step_can_use_it_and_then_rests_on_it(check, independence, cited):
    result = check(independence)
    assert result.verdict == "holds"
    assert [assumption.id for assumption in result.fact.rests_on] == [f"{cited}:{cited}"]


@pytest.mark.parametrize("check", [exhaustive(concentrated), symmetrized])
def test_it_does_not_apply_to_a_sample_that_may_be_dependent(check):
    assert check("independent(r(i), (i, 1, m))").fact is None
