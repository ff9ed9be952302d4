"""Each test tries to make something false hold, in a way that one of the eight rules closes."""

import pytest

from pacproof import FormulaError, Theorem, TheoremError, exhaustion, induction, pointwise
from pacproof.lemmas import chernoff_upper, markov


class TestAFactCarriesItsHypotheses:
    def test_a_fact_from_a_case_is_not_true_outside_it(self, t, outcome):
        with t.case("x > 1"):
            inside = t.have("x^2 > 1")
        assert outcome(t, t.conclude("x^2 > 1", using=inside)).verdict == "refuted"

    def test_a_fact_from_one_case_is_not_true_in_the_next(self, t, outcome):
        t.unspecified("f(x)")
        with t.case("x > 0"):
            positive = t.argued("f > 0", why="for the test")
        with t.otherwise():
            borrowed = t.have("f > 0", using=positive)
        assert outcome(t, borrowed).verdict in ("unjustified", "unknown")

    def test_cases_must_cover(self, t):
        with t.case("x > 0"):
            t.have("x^2 > 0")
        with t.case("x < 0"):
            t.have("x^2 > 0")
        result = t.check()
        cover, joined = result.steps[2:]
        assert (cover.verdict, cover.point["x"]) == ("unjustified", "0")
        assert (joined.fact, joined.blocked_by) == (None, (cover.step.id,))
        assert result.verdict == "fails"

    def test_an_empty_case_is_fine_and_proves_nothing_outside(self, t):
        t.given("x > 0")
        with t.suppose("x < 0"):
            absurd = t.have("0 == 1")
        t.conclude("x > 1", using=absurd)
        assert [found.verdict for found in t.check().steps] == ["proved", "refuted"]

    def test_a_variable_of_the_hypotheses_cannot_be_generalised(self, t):
        t.given("n >= 5")
        with pytest.raises(FormulaError, match="already declared"), t.fix("n"):
            t.have("n >= 5")

    def test_a_general_fact_keeps_its_range(self, t, outcome):
        with t.fix("k", "k >= 5"):
            large = t.have("k^2 >= 25")
        assert outcome(t, t.conclude("n^2 >= 25", using=large)).verdict == "refuted"

    def test_a_hypothesis_cannot_follow_a_step(self, t):
        t.have("x^2 >= 0")
        with pytest.raises(TheoremError, match="too late"):
            t.given("x > 1")

    def test_a_sympy_assumption_cannot_follow_a_step(self, t):
        import sympy

        t.have("x^2 >= 0")
        with pytest.raises(TheoremError, match="x > 0 comes too late"):
            t.have(sympy.Symbol("x", positive=True) > sympy.Symbol("y"))

    def test_a_name_is_declared_once_and_before_use(self, t):
        with pytest.raises(FormulaError, match="already declared"):
            t.define(x="1")
        with pytest.raises(FormulaError, match="z is not declared"):
            t.have("z == z")


class TestAFailedStepYieldsNoFact:
    def test_a_refuted_step_proves_nothing_after_it(self, t):
        false = t.have("x > 1")
        t.conclude("x > 0", using=false)
        result = t.check()
        assert [found.verdict for found in result.steps] == ["refuted", "refuted"]
        assert result.fact is None

    def test_a_step_that_needs_a_failed_one_is_blocked_and_not_blamed(self, t, outcome):
        t.unspecified("c")
        gap = t.have("c > 1")
        blocked = outcome(t, t.conclude("c > 0", using=gap))
        assert (blocked.verdict, blocked.blocked_by, blocked.fact) == ("unknown", (gap.id,), None)

    def test_a_false_step_does_not_make_the_next_vacuous(self, t, outcome):
        t.given("x > 0")
        false = t.have("x < 0")
        assert outcome(t, t.conclude("x^3 > 0", using=false)).verdict == "proved"

    def test_a_chain_with_a_broken_link_says_nothing_of_its_ends(self, t, outcome):
        t.unspecified("c")
        t.argued("c >= x", why="for the test")
        chain = t.calc("c", ">= x", ">= x + 1")
        assert outcome(t, t.conclude("c >= x + 1", using=chain)).fact is None

    def test_a_theorem_that_fails_is_no_lemma(self, t, outcome):
        false = Theorem("False")
        false.unspecified("c")
        false.let(z="real")
        false.have("c > 0")
        false.conclude("z^2 >= 0")
        blocked = outcome(t, t.conclude("x^2 >= 0", by=false("x")))
        assert (blocked.verdict, blocked.blocked_by) == ("unknown", (false.name,))

    def test_an_erratum_cannot_be_used(self, t):
        printed = t.erratum("x > 1", where="page 1", fix="none")
        with pytest.raises(TheoremError, match="not a fact"):
            t.have("x > 0", using=printed)


class TestAnAssumedStepIsExamined:
    def test_it_cannot_shrink_the_theorem(self, t):
        t.given("0 <= x <= 2")
        t.argued("x <= 1", why="without loss of generality")
        t.conclude("x^2 <= 1")
        assert [found.verdict for found in t.check().steps] == ["refuted", "refuted"]

    def test_it_must_be_defined(self, t, outcome):
        assert outcome(t, t.cite("log(x) <= x", source="a book")).verdict == "undefined"

    def test_two_cannot_contradict_each_other(self, t):
        t.unspecified("c")
        t.argued("c > 1", why="one reason")
        t.argued("c < 0", why="another")
        t.conclude("c == 7")
        result = t.check()
        assert result.steps[1].verdict in ("vacuous", "refuted")
        assert result.steps[2].fact is None

    def test_what_uses_it_rests_on_it(self, t):
        t.unspecified("c")
        t.argued("c > 1", why="one reason", name="large")
        t.conclude("c > 0")
        t.conclude("x^2 >= 0")
        result = t.check()
        assert [[a.id for a in found.rests_on] for found in result.steps[1:]] == [
            [f"{t.name}:large"],
            [],
        ]


class TestARangeSaysNothingBeyondItself:
    def test_exhaustion_does_not_reach_the_next_integer(self, t):
        t.given("2 <= n <= 10")
        with t.suppose("n <= 9"):
            small = t.have("2^n <= n^3", by=exhaustion("n"))
        t.conclude("2^n <= n^3", using=small)
        checked, beyond = t.check().steps
        assert (checked.verdict, checked.cases) == ("checked", 8)
        assert (beyond.verdict, beyond.point["n"]) == ("refuted", "10")

    def test_exhaustion_needs_a_finite_range(self, t, outcome):
        t.given("n >= 2")
        assert outcome(t, t.have("n^2 >= 4", by=exhaustion("n"))).verdict == "unknown"

    def test_a_function_is_evidence_and_no_proof(self, t, outcome):
        t.unspecified("c")
        found = outcome(t, t.argued("c > 0", why="I ran it", evidence=lambda: True))
        assert (found.verdict, len(found.rests_on)) == ("assumed", 1)

    def test_passing_evidence_does_not_excuse_a_false_step(self, t, outcome):
        t.given("n >= 2")
        step = t.argued("2^n <= n^3", why="small cases", evidence={"n": range(2, 10)})
        assert outcome(t, step).verdict == "refuted"


class TestRandomTermsAreNotNumbers:
    @pytest.mark.parametrize("block", ["case", "suppose"])
    def test_no_block_opens_on_an_outcome(self, t, block):
        t.let(M="Binomial(10, 1/2)")
        with pytest.raises(TheoremError, match="outcome"), getattr(t, block)("M <= 5"):
            t.have("P(M <= 5) == 1")

    def test_no_induction_on_a_random_variable(self, t):
        t.let(M="Binomial(10, 1/2)")
        with pytest.raises(TheoremError, match="needs an int variable"):
            t.have("M <= 3", by=induction("M"))

    def test_a_bare_formula_must_hold_almost_surely(self, t, outcome):
        t.let(M="Binomial(3, 1/2)")
        assert outcome(t, t.have("M <= 2")).verdict == "refuted"

    def test_a_pointwise_bound_holds_only_on_its_range(self, t, outcome):
        t.let(M="Binomial(4, 1/2)")
        with t.fix("k", "k >= 3"):
            large = t.have("k^2 >= 9")
        assert outcome(t, t.have("Mean(M^2) >= 9", by=pointwise(large))).verdict == "refuted"

    def test_nothing_is_independent_unless_declared(self, t, outcome):
        t.let(X="Bernoulli(1/2)", Y="Bernoulli(1/2)")
        assert outcome(t, t.have("Mean(X*Y) == 1/4"), timeout=1).fact is None

    def test_an_invalid_parameter_is_no_silent_hypothesis(self, t, outcome):
        t.let(S="Binomial(3, x)")
        assert outcome(t, t.have("P(S >= 1) <= 1")).verdict == "undefined"


class TestAnUnspecifiedQuantity:
    def test_a_countermodel_for_it_is_a_gap_and_no_refutation(self, t, outcome):
        t.unspecified("c")
        assert outcome(t, t.have("c > 0")).verdict == "unjustified"

    def test_it_is_not_universal(self, t, outcome):
        t.unspecified("f(n)")
        t.argued("f(1) > 0", why="for the test")
        assert outcome(t, t.conclude("f(2) > 0")).verdict == "unjustified"

    def test_another_theorem_has_another_constant_of_that_name(self, t, outcome):
        other = Theorem(t.title)
        other.unspecified("c")
        other.argued("c > 0", why="for the test")
        other.conclude("c > 0")
        t.unspecified("c")
        assert outcome(t, t.conclude("c > 0", by=other)).fact is None

    def test_no_gap_is_alleged_for_a_premise_that_was_not_offered(self, t, outcome):
        t.unspecified("c")
        t.argued("c > 100", why="for the test")
        for bound in range(1, 9):
            t.argued(f"c > {bound}", why="for the test")
        assert outcome(t, t.conclude("c > 50")).verdict == "proved"


class TestAHypothesisMustBeDefined:
    def test_it_does_not_excuse_itself(self, t, outcome):
        t.given("sqrt(x) >= 1")
        assert outcome(t, t.conclude("x >= 1")).verdict == "undefined"

    def test_nor_does_the_condition_of_a_block(self, t, outcome):
        with t.suppose("log(x) > 0"):
            inside = t.have("x > 1")
        assert outcome(t, inside).verdict == "undefined"

    def test_contradictory_hypotheses_prove_nothing(self, t, outcome):
        t.given("x > 1", "x < 0")
        found = outcome(t, t.conclude("0 == 1"))
        assert (found.verdict, set(found.clash)) == ("vacuous", {"x > 1", "x < 0"})


class TestAStatedReasonIsBinding:
    def test_a_true_step_is_unjustified_if_a_side_condition_fails(self, t, outcome):
        t.let(S="Binomial(10, 1/2)")
        found = outcome(t, t.have("P(S >= 15) <= exp(-20/3)", by=chernoff_upper("S", t="2")))
        assert (found.verdict, found.fact) == ("unjustified", None)
        assert found.side_condition is not None

    def test_a_false_step_is_refuted_whatever_its_reason(self, t, outcome):
        t.let(S="Binomial(2, 1/2)")
        step = t.have("P(S - 1 >= 1) <= Mean(S - 1)", by=markov("S - 1", "1"))
        assert outcome(t, step).verdict == "refuted"

    def test_a_hypothesis_binds_even_if_its_proof_did_not_need_it(self, t, outcome):
        square = Theorem("Square")
        square.let(z="real")
        square.given("z > 0")
        square.conclude("z^2 >= 0")
        assert outcome(t, t.have("x^2 >= 0", by=square("x"))).verdict == "unjustified"

    def test_pointwise_needs_its_step(self, t, outcome):
        with t.fix("k"):
            false = t.have("k >= 0")
        found = outcome(t, t.have("x^2 >= 0", by=pointwise(false)))
        assert (found.verdict, found.blocked_by) == ("unknown", (false.id,))
