"""A theorem about random families, vectors or events serves as a reason in another."""

import pytest

from pacproof import FormulaError, Theorem, TheoremError

# To examine a cited lemma takes longer than to apply it.
pytestmark = pytest.mark.usefixtures("shared_cache")


def theorem(kinds, *hypotheses):
    t = Theorem("A use")
    for signature, kind in kinds.items():
        t.let(signature, kind)
    t.given(*hypotheses)
    return t


def cited(kinds, *hypotheses, claim):
    t = theorem(kinds, *hypotheses)
    t.title = "The lemma"
    t.cite(claim, source="a textbook")
    t.conclude(claim)
    return t


def result(t, claim, by):
    t.conclude(claim, by=by)
    return t.check(timeout=5).steps[-1]


def assert_applies(t, claim, by):
    step = result(t, claim, by)
    assert (step.verdict, step.method) == ("proved", "The lemma"), step
    return str(step.explanation[0])


def tail(x, n="n", t="t", i="i"):
    return f"P(Sum({x}, ({i}, 1, {n})) >= {t}) <= exp(-{t}^2/(2*{n}))"


def signs(x, n="n"):
    return [
        f"{n} >= 1",
        f"independent({x}, (i, 1, {n}))",
        f"forall(abs({x}) <= 1, (i, 1, {n}))",
        f"forall(P({x} > 0) == 0, (i, 1, {n}))",
    ]


@pytest.fixture(scope="module")
def bound():
    kinds = {"n": "int", "t": "real", "X(i)": "random"}
    return cited(kinds, "t > 0", *signs("X(i)"), claim=tail("X(i)"))


def test_a_family_takes_a_formula(bound):
    kinds = {"m": "int", "t": "real", "n(i)": "real", "X(i: int)": "random"}
    t = theorem(kinds, "t > 0", *signs("n(i)*X(i)", "m"))
    said = assert_applies(t, tail("n(i)*X(i)", "m"), bound(X="k -> n(k)*X(k)", n="m"))
    assert "n(i)*X(i) for X(i)" in said


@pytest.mark.parametrize("bindings", [{}, {"X": "Z"}, {"n": "m", "t": "u"}])
def test_what_is_left_out_is_matched_against_the_step(bound, bindings):
    t = theorem({"m": "int", "u": "real", "Z(j)": "random"}, "u > 0", *signs("Z(i)", "m"))
    assert_applies(t, tail("Z(i)", "m", "u"), bound(**bindings))


def test_a_family_of_the_same_name_is_the_default(bound):
    kinds = {"n": "int", "t": "real", "X(i: int)": "random int"}
    t = theorem(kinds, "t > 0", *signs("X(i)"))
    assert_applies(t, tail("X(i)"), bound)


def test_families_come_last_among_the_positional_values(bound):
    assert bound.proof.parameters == ["n", "t", "X"]


def test_a_missing_hypothesis_is_not_passed_over(bound):
    t = theorem({"n": "int", "t": "real", "Z(i)": "random"}, *signs("Z(i)"))
    assert result(t, tail("Z(i)"), bound(X="Z")).verdict != "proved"


@pytest.fixture(scope="module")
def coins():
    kinds = {"n": "int", "p(i: int)": "real", "B(i: int)": "Bernoulli(p(i))"}
    valid = "forall(0 <= p(i) <= 1, (i, 1, n))"
    return cited(kinds, valid, claim="forall(P(B(i) > 0) == p(i), (i, 1, n))")


def about_losses():
    kinds = {"n": "int", "r(h, i)": "real", "L(h, i)": "Bernoulli(r(h, i))"}
    return theorem(kinds, "forall(0 <= r(2, i) <= 1, (i, 1, n))")


LOSSES = "forall(P(L(2, i) > 0) == r(2, i), (i, 1, n))"


@pytest.mark.parametrize("bindings", [{}, {"B": "i -> L(2, i)"}])
def test_a_family_with_a_law_fixes_its_parameters(coins, bindings):
    assert "r(2, " in assert_applies(about_losses(), LOSSES, coins(**bindings))


def test_other_parameters_than_those_of_the_family_are_reported(coins):
    step = result(about_losses(), LOSSES, coins(B="i -> L(2, i)", p="i -> 1/2"))
    assert step.verdict == "unknown"
    assert "the law of L has the parameter r(2, i), where that of B has 1/2" in step.advice


@pytest.mark.parametrize("named", [False, True])
@pytest.mark.parametrize("event", ["Bad(i)", "X(i) >= i", "Bad(i) or X(i) > 0"])
def test_a_family_of_events_takes_any_proposition(event, named):
    claim = "P(exists({0}, (i, 1, n))) <= Sum(P({0}), (i, 1, n))"
    union = cited({"n": "int", "A(i)": "event"}, claim=claim.format("A(i)"))
    t = theorem({"n": "int", "Bad(h)": "event", "X(h)": "random"})
    assert_applies(t, claim.format(event), union(A=f"i -> {event}") if named else union)


@pytest.mark.parametrize("bindings", [{}, {"A": "X < 1"}])
def test_so_does_one_event(bindings):
    lemma = cited({"A": "event"}, claim="P(A)*P(not A) <= 1/4")
    assert_applies(theorem({"X": "random"}), "P(X < 1)*P(X >= 1) <= 1/4", lemma(**bindings))


@pytest.mark.parametrize("bindings", [{}, {"G": "W(2)"}])
def test_a_random_vector_brings_its_dimension(bindings):
    claim = "P(norm({0}) > 2) <= P(norm({0}) > 1)"
    lemma = cited({"G": "random vector"}, claim=claim.format("G"))
    t = theorem({"d": "int", "W(k)": "random Vector(d)"}, "d >= 1")
    assert_applies(t, claim.format("W(2)"), lemma(**bindings))


@pytest.mark.parametrize(
    ("bindings", "cause"),
    [
        ({"X": "Z(1)"}, r"X is a family: .* such as i -> X\(i\)"),
        ({"X": "(i, j) -> Z(i)"}, "a function of 1 parameter"),
        ({"X": "i -> Z(i) > 0"}, "a number is needed"),
        ({"X": "G"}, "is a vector"),
        ({"t": "Z(1)"}, "t of .* is not random"),
    ],
)
def test_a_value_of_the_wrong_kind_is_refused_where_it_is_written(bound, bindings, cause):
    t = theorem({"Z(i)": "random", "G(i)": "random vector"})
    with pytest.raises((FormulaError, TheoremError), match=cause):
        t.have("0 < 1", by=bound(**bindings))


def test_a_family_with_a_law_takes_only_one_with_that_law(coins):
    t = theorem({"Z(i)": "random"})
    with pytest.raises(TheoremError, match=r"a binomial random variable, and Z\(i\) is not one"):
        t.have("0 < 1", by=coins(B="Z"))


def test_a_case_on_a_conditional_mean_is_refused():
    t = theorem({"X": "random", "Y": "random"})
    with pytest.raises(TheoremError, match="depends on the outcome"), t.case("Mean(X | Y) > 0"):
        pass


@pytest.mark.parametrize("bindings", [{}, {"f": "x -> x^2"}, {"X": "2*W"}])
def test_a_function_of_a_random_variable_is_matched_too(bindings):
    kinds, needs = {"f(x)": "real", "X": "random"}, ["integrable(X)", "integrable(f(X))"]
    lemma = cited(kinds, "convex(f)", *needs, claim="f(Mean(X)) <= Mean(f(X))")
    t = theorem({"W": "random"}, "integrable(2*W)", "integrable((2*W)^2)")
    assert_applies(t, "Mean(2*W)^2 <= Mean((2*W)^2)", lemma(**bindings))


def test_a_family_that_both_declare_alike_needs_no_value():
    kinds = {"n": "int", "p": "real", "B(k)": "Binomial(k, p)"}
    lemma = cited(kinds, "n >= 1", "0 < p < 1", claim="P(B(n) >= n) <= p")
    t = theorem({**kinds, "m": "int"}, "m >= 1", "0 < p < 1")
    assert_applies(t, "P(B(m) >= m) <= 2*p", lemma("m"))


def test_a_family_that_serves_only_its_proof_casts_no_doubt_on_a_gap():
    kinds = {"x": "real", "y": "real", "B(k)": "Binomial(k, 1/2)"}
    lemma = cited(kinds, "x > 1", claim="exp(x) + y^2 >= 2")
    t = theorem({"x": "real", "y": "real"}, "x >= 1")
    assert result(t, "exp(x) + y^2 >= 1", lemma).verdict == "unjustified"
