"""A finding says what helps, and says it once."""

import pytest

from pacproof import Theorem, prove
from pacproof.report.terminal.overview import result_lines
from pacproof.report.terminal.styles import plain
from pacproof.syntax.printers.quoting import describe


def printed(result):
    return "\n".join(map(plain, result_lines(result)))


def theorem(*hypotheses):
    t = Theorem("Test")
    t.let(x="real", y="real", n="int", S="Binomial(4, 1/2)")
    t.given(*hypotheses)
    return t


def test_a_hypothesis_that_is_undefined_is_reported_once_at_its_own_line():
    t = theorem("sqrt(x) >= 1")
    t.have("x >= 1")
    t.have("x + 1 > x")
    t.conclude("x^2 >= x")
    text = printed(t.check())
    [line] = (line for line in text.splitlines() if ": undefined: " in line)
    assert line.endswith("the hypothesis sqrt(x) >= 1")
    assert f":{t.proof.hypotheses[0].place.line}" in line


def test_people_see_only_the_variables_that_matter_and_programs_see_all():
    t = theorem("0 < x < 1", "n >= 1", "y > n")
    t.have("x^2 >= x")
    result = t.check()
    [line] = (line for line in printed(result).splitlines() if line.startswith("    at "))
    assert "x = " in line
    assert "," not in line
    assert set(result.steps[0].point) >= {"x", "y", "n"}


def test_a_variable_that_bounds_one_of_the_claim_is_shown():
    t = theorem("y > 0", "0 < x < y")
    t.have("x^2 >= x")
    assert ", y = " in printed(t.check())


def test_more_time_is_advised_only_when_it_ran_out():
    hard = "Sum(binomial(n, i)^2, (i, 0, n)) == binomial(2*n, n)"
    assert "--timeout" in prove(hard, "n >= 0", {"n": "int"}, timeout=0.05).advice
    hopeless = prove("10^(10^(10^10)) < 3", timeout=60)
    assert hopeless.verdict == "unknown"
    assert "time" not in hopeless.advice


@pytest.mark.parametrize(
    "claim",
    ["binomial(n, k) >= (n/k)^k", "Sum(sqrt(i)*log(i), (i, k, n)) <= n^(3/2)*log(n)"],
)
def test_a_subgoal_is_shown_only_if_short_and_in_the_authors_names(claim):
    found = prove(claim, "1 <= k <= n", {"n": "int", "k": "int"}, timeout=1)
    if found.stuck is not None and found.stuck is not found.step.claim:
        assert len(describe(found.stuck)) <= 70
    assert {x.name for x in getattr(found.stuck, "free", ())} <= {"n", "k"}
