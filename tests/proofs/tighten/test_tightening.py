from fractions import Fraction

import pytest
from flint import fmpq

from pacproof import TheoremError, tighten
from pacproof.logic import ops
from pacproof.logic.binding import fresh
from pacproof.logic.term import num
from pacproof.proofs.tighten import tightening
from pacproof.proofs.tighten.bracketing import Levels, is_tight
from pacproof.search.outcome import Outcome
from pacproof.search.tighten import tight_points
from pacproof.search.tighten.tuning import Name, Survey

PINSKER = "p*log(p/q) + (1 - p)*log((1 - p)/(1 - q)) >= C*(p - q)^2"
SAMPLE_SIZE = ["n >= C*log(1/delta)/eps^2", "eps > 0", "0 < delta < 1"]


@pytest.mark.parametrize(
    ("claim", "assume", "direction", "exact"),
    [
        ("2*a + b + c <= C*sqrt(a^2 + b^2 + c^2)", [], "minimize", "sqrt(6)"),
        (PINSKER, ["0 < p < 1", "0 < q < 1"], "maximize", "2"),
        ("exp(-2*n*eps^2) <= delta", SAMPLE_SIZE, "minimize", "1/2"),
        ("x^2 - x >= C", [], "maximize", "-1/4"),
    ],
)
def test_names_the_best_constant(claim, assume, direction, exact):
    found = tighten(claim, assume, **{direction: "C"})
    assert (found.exact, found.attained, found.monotone) == (exact, True, True)
    proved, refuted = Fraction(found.proved), Fraction(found.refuted)
    assert (proved > refuted) == (direction == "minimize")
    assert abs(proved - refuted) <= abs(proved) / 1000


def test_a_strict_claim_does_not_attain_its_threshold():
    found = tighten("(1 - exp(-1/17))/19 > 1/C", "C > 0", minimize="C")
    assert (found.refuted, found.proved) == ("332.5", "332.6")
    assert (found.exact, found.attained) == ("19/(1 - exp(-1/17))", False)


def test_a_threshold_without_a_closed_form_is_only_bracketed():
    found = tighten("2^c > 8*E*c", "c >= 1", minimize="c")
    assert (found.refuted, found.proved, found.exact) == ("7.313", "7.314", None)


def test_an_integer_constant_gets_neighbouring_integers():
    found = tighten("2^c > 8*E*c", "c >= 1", {"c": "int"}, minimize="c")
    assert (found.refuted, found.proved, found.exact) == ("7", "8", "8")


def test_a_claim_that_holds_on_an_interval_is_not_called_monotone():
    found = tighten("C^2 <= 2", minimize="C")
    assert (found.refuted, found.proved) == ("-1.415", "-1.414")
    assert not found.monotone
    assert not found.holds_beyond


def test_a_better_isolated_value_keeps_a_threshold_from_being_named():
    found = tighten("C >= 2 or C == 1.234", minimize="C")
    assert found.exact is None
    assert not found.fails_beyond


def test_a_wrong_guess_is_neither_named_nor_bracketed(monkeypatch):
    def misleading(family, seed, seconds):
        [x], d = family.variables, fresh("real", stem="d")
        names = tuple(Name(num(v), ({x: num(1)}, {x: num(v) - d})) for v in (3, 1))
        return Survey("unknown", level=fmpq(3), names=names)

    monkeypatch.setattr(tight_points, "survey", misleading)
    found = tighten("x <= C", "0 <= x <= 2", minimize="C")
    assert found.exact is None
    assert Fraction(found.refuted) < 2 <= Fraction(found.proved)


def test_undecided_values_widen_the_bracket(monkeypatch):
    run = tightening._Tightening._run

    def blind_near_the_threshold(self, task, share):
        if isinstance(task, tightening.Decide):
            bound = task.goal.claim.args[-1]
            if bound.op is ops.NUM and 2 <= bound.value < fmpq(201, 100):
                return Outcome("unknown")
        return run(self, task, share)

    monkeypatch.setattr(tightening._Tightening, "_run", blind_near_the_threshold)
    found = tighten("x <= C", "0 <= x <= 2", minimize="C")
    assert found.verdict == "loose"
    assert Fraction(found.proved) >= Fraction("2.01")
    assert ("2", "unknown") in found.undecided


@pytest.mark.parametrize(
    ("claim", "assume", "verdict"),
    [
        ("x^2 + C^2 >= 0", [], "always"),
        ("x <= C", [], "never"),
        ("log(x) <= C*x", [], "undefined"),
        ("x <= C", ["x > 1", "x < 0"], "vacuous"),
    ],
)
def test_says_why_there_is_no_bracket(claim, assume, verdict):
    found = tighten(claim, assume, minimize="C")
    assert (found.verdict, found.proved, found.exact) == (verdict, None, None)


def test_the_constant_must_matter():
    with pytest.raises(TheoremError, match="does not depend on C"):
        tighten("x^2 >= 0", "C > 0", minimize="C")


@pytest.mark.parametrize("estimate", [fmpq(1, 7), fmpq(41), fmpq(9000)])
def test_a_poor_estimate_still_closes_in(estimate):
    levels, threshold = Levels(False, estimate), fmpq(1234, 29)
    while (level := levels.next()) is not None:
        levels.asked.add(level)
        setattr(levels, "high" if level >= threshold else "low", level)
    assert levels.low < threshold <= levels.high
    assert is_tight(levels.low, levels.high, False)
