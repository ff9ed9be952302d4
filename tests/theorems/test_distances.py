"""The lemmas about one variable and about two distributions hold, and a step can name them."""

import pytest

from pacproof import Theorem, lemmas, load

NAMES = ["hoeffding_lemma", "paley_zygmund", "poisson_upper", "poisson_lower"]
NAMES += ["pinsker", "le_cam", "le_cam_overlap"]


@pytest.mark.parametrize("name", [*NAMES, "laplace_mechanism"])
def test_it_holds_and_rests_on_nothing(name):
    result = (getattr(lemmas, name) if name in NAMES else load(name)).check(timeout=30)
    assert result.verdict == "holds"
    assert not result.rests_on


def test_the_sequences_of_pinsker_and_le_cam_are_matched_against_the_step():
    t = Theorem("Two points")
    t.let(K="int")
    for name in ("u(x: int)", "v(x: int)", "psi(x: int)"):
        t.let(name, "real")
    t.given("forall(u(x) > 0 and v(x) > 0 and 0 <= psi(x) <= 1, (x, 1, K))")
    t.given("Sum(u(x), (x, 1, K)) == 1", "Sum(v(x), (x, 1, K)) == 1")
    t.define(KL="Sum(u(x)*log(u(x)/v(x)), (x, 1, K))", TV="Sum(abs(u(x) - v(x)), (x, 1, K))/2")
    t.define(errors="Sum(u(x)*psi(x), (x, 1, K)) + Sum(v(x)*(1 - psi(x)), (x, 1, K))")
    t.conclude("TV <= sqrt(KL/2)", by=lemmas.pinsker)
    t.conclude("errors >= 1 - TV", by=lemmas.le_cam)
    assert t.check(timeout=30).verdict == "holds"


@pytest.mark.parametrize(
    ("bounds", "verdict"), [("-1 <= Y <= 1", "holds"), ("-1 <= Y <= 9", "fails")]
)
def test_hoeffdings_lemma_needs_the_bounds_that_it_is_given(bounds, verdict):
    t = Theorem("Bounded")
    t.let(Y="random", r="real")
    t.given(bounds)
    reason = lemmas.hoeffding_lemma("Y", a="-1", b="1", s="r")
    t.conclude("Mean(exp(r*(Y - Mean(Y)))) <= exp(r^2/2)", by=reason)
    assert t.check(timeout=30).verdict == verdict
