"""Attempts to make a false theorem hold, or to accuse a true one, from a theorem file."""

from itertools import pairwise

import pytest
import sympy

from pacproof import Theorem, TheoremError, exhaustion, induction, pointwise
from pacproof.checks import FormsForest, metric_vc
from pacproof.lemmas import library, markov
from pacproof.proofs.checking.run import check_with
from pacproof.runtime.cache import Cache
from pacproof.runtime.pool import Inline
from pacproof.runtime.store import Store
from pacproof.syntax.errors import FormulaError

SECONDS = 10
STAR = FormsForest(lambda N: [(0, 1, j) for j in range(2, N)], N=range(3, 6))


def theorem(*given, unspecified=(), **kinds):
    t = Theorem("Attempt")
    t.let(x="real", y="real", n="int", **kinds)
    t.unspecified(*unspecified)
    t.given(*given)
    return t


def checked(t, cache=None, seconds=SECONDS):
    """In this process, which spares each attempt the start of a worker."""
    [result] = check_with(Inline(seconds), [t.proof], library, cache=cache)
    return result


def verdict(t, step, seconds=SECONDS):
    result = checked(t, seconds=seconds)
    return next(r.verdict for r in (*result.steps, *result.errata) if r.step is step)


def citing(claim, *unspecified):
    t = theorem(unspecified=unspecified)
    t.cite(claim, source="A book")
    t.conclude(claim)
    return t


class TestHypothesesAreCarried:
    def test_a_step_named_from_outside_its_block_keeps_its_condition(self):
        t = theorem()
        with t.suppose("x > 1"):
            inner = t.have("x > 0")
        assert verdict(t, t.conclude("x > 0", using=inner)) == "refuted"

    def test_an_impossible_block_does_not_leak_into_a_later_one_with_the_same_variable(self):
        t = theorem()
        with t.fix("k", "k < k"):
            absurd = t.have("k > 5")
        with t.fix("k", "k >= 0"):
            step = t.have("k > 5", using=absurd)
        assert verdict(t, step) == "refuted"

    def test_a_fact_about_integers_does_not_pass_to_a_real_of_the_same_name(self):
        t = theorem()
        with t.fix("k"):
            whole = t.have("k^2 >= k")
        t.let(k="real")
        assert verdict(t, t.conclude("k^2 >= k", using=whole)) == "refuted"

    def test_cases_with_variables_of_their_own_need_not_cover(self):
        t = theorem()
        for condition in ("x > 0", "x > 1"):
            with t.case(condition):
                t.let(z="real")
                t.have("x + z^2 > 0")
        assert checked(t).verdict == "fails"

    def test_a_name_that_two_cases_define_differently_is_not_one_claim(self):
        t = theorem()
        with t.case("x >= 0"):
            t.define(a="x")
            t.have("a >= 0")
        with t.otherwise():
            t.define(a="-x")
            t.have("a >= 0")
        assert verdict(t, t.conclude("x >= 0")) == "refuted"

    def test_a_case_cannot_end_in_a_step_of_an_inner_block(self):
        t = theorem()
        with t.case("x >= 1"):
            t.have("x >= 1")
        with t.otherwise(), t.suppose("x >= 1"):
            t.have("x >= 1")
        assert verdict(t, t.conclude("x >= 1")) == "refuted"

    def test_a_block_that_an_exception_ends_is_closed(self):
        t = theorem()
        with pytest.raises(FormulaError), t.suppose("x > 1"):
            t.have("x >")
        assert verdict(t, t.conclude("x > 0")) == "refuted"

    def test_a_hypothesis_cannot_be_given_inside_a_block(self):
        t = theorem()
        with t.suppose("y > 0"), pytest.raises(TheoremError, match="too late"):
            t.given("x > 0")

    def test_a_lemmas_variables_are_replaced_all_at_once(self):
        lemma = theorem("x < y")
        lemma.conclude("x - y < 0")
        t = theorem("x < y")
        assert verdict(t, t.conclude("y - x < 0", by=lemma(x="y", y="x"))) == "refuted"

    def test_a_lemma_about_an_integer_is_not_matched_with_a_real_by_name(self):
        lemma = Theorem("Whole")
        lemma.let(x="int")
        lemma.conclude("x^2 >= x")
        t = theorem()
        assert verdict(t, t.conclude("x^2 >= x", by=lemma)) == "refuted"


class TestAFailedStepYieldsNothing:
    def test_saying_it_twice_does_not_prove_it(self):
        t = theorem()
        t.have("x > 0")
        assert verdict(t, t.conclude("x > 0")) == "refuted"

    def test_a_theorem_is_no_reason_for_its_own_conclusion(self):
        t = theorem(unspecified=["c"])
        t.conclude("c > 0")
        assert verdict(t, t.conclude("c >= 0", by=t)) not in ("proved", "checked")

    def test_an_erratum_is_not_offered_to_the_next_step(self):
        t = theorem(unspecified=["c"])
        t.erratum("c > 1", where="Lemma 1", fix="None.")
        assert verdict(t, t.conclude("c > 1")) == "unjustified"

    def test_an_assumption_whose_evidence_fails_is_no_fact(self):
        t = theorem(unspecified=["c"])
        t.argued("c > 1", why="Clearly.", evidence=lambda: False)
        assert verdict(t, t.conclude("c > 0")) == "unknown"


class TestAnAssumptionCannotShrinkTheTheorem:
    @pytest.mark.parametrize(
        ("given", "claims"),
        [
            ([], ["c >= 0 and x <= 1"]),
            ([], ["x <= 1 + 0*c"]),
            ([], ["x + c <= 1 + c"]),
            ([], ["c == x"]),
            ([], ["x <= f(x)", "f(x) <= 1"]),
            ([], ["x <= c", "c <= d", "d <= 1"]),
            ([], ["f(x) > f(y)"]),
            ([], ["f(x)^2 <= x"]),
            (["c > 0"], ["c > 0 and x <= 1"]),
            (["c > 0"], ["x <= f(x)", "f(x) <= 1"]),
        ],
        ids=str,
    )
    def test_by_way_of_an_unspecified_quantity(self, given, claims):
        t = theorem(*given, unspecified=["c", "d", "f(x)"])
        for claim in claims:
            t.argued(claim, why="Clearly.")
        assert checked(t).verdict != "holds"

    def test_but_with_a_hypothesis_on_its_quantity_it_may_bound_a_variable(self):
        t = theorem("f(x) <= 1", unspecified=["f(x)"])
        t.argued("x <= f(x)", why="A lower bound.")
        t.conclude("x <= 1")
        assert checked(t).verdict == "holds"

    def test_by_a_contradiction_inside_a_case(self):
        t = theorem(unspecified=["c"])
        with t.suppose("x > 0"):
            t.argued("c > 1", why="Clearly.")
            t.argued("c < 0", why="Clearly.")
        assert checked(t).verdict == "fails"

    def test_by_contradicting_an_assumption_of_a_theorem_that_it_uses(self):
        other, t = citing("c >= 2", "c"), theorem()
        t.share(other, "c")
        t.have("c >= 2", by=other)
        assert verdict(t, t.argued("c <= 1", why="Clearly.")) == "vacuous"

    def test_by_contradicting_a_check_that_comes_later(self):
        t = theorem("n >= 3")
        t.quantity(metric_vc)
        step = t.argued("VC(n) <= 0", why="Clearly.")
        t.verify(STAR)
        assert verdict(t, step) == "vacuous"


class TestAnAssumptionStaysInRestsOn:
    @pytest.mark.parametrize("way", ["restated", "chain", "cases", "pointwise", "asymptotic"])
    def test_of_each_step_that_needs_it(self, way):
        t = theorem("n >= 1", unspecified=["c", "f(n)"], M="Binomial(3, 1/2)")
        if way == "pointwise":
            with t.fix("k"):
                general = t.cite("f(k) >= 1", source="A book")
            t.conclude("Mean(f(M)) >= 1", by=pointwise(general))
        elif way == "asymptotic":
            t.cite("f(n) == O(n)", source="A book")
            t.conclude("f(n) == O(n^2)")
        else:
            t.cite("c >= 2", source="A book")
            if way == "chain":
                t.calc("c", ">= 2", ">= 1")
            for condition in ("x > 0", "x <= 0") if way == "cases" else ():
                with t.case(condition):
                    t.have("c >= 1")
            t.conclude("c >= 2" if way == "restated" else "c >= 1")
        assert [found.source for found in checked(t).steps[-1].rests_on] == ["A book"]

    def test_if_it_is_needed_only_for_a_term_to_be_defined(self):
        t = theorem(unspecified=["c"])
        t.cite("c > 0", source="A book")
        t.conclude("log(c)^2 >= 0")
        assert len(checked(t).steps[-1].rests_on) == 1

    def test_if_it_is_needed_only_for_a_side_condition(self):
        lemma = theorem("x > 0")
        lemma.conclude("x^2 >= 0")
        t = theorem(unspecified=["c"])
        t.cite("c > 0", source="A book")
        t.conclude("c^2 >= 0", by=lemma(x="c"))
        assert len(checked(t).steps[-1].rests_on) == 1

    def test_through_two_theorems(self):
        last = citing("c >= 3", "c")
        for bound in (2, 1):
            other, last = last, theorem()
            last.share(other, "c")
            last.conclude(f"c >= {bound}", by=other)
        assert len(checked(last).rests_on) == 1


class TestAFiniteRangeIsAllThatIsChecked:
    def test_exhaustion_of_one_variable_says_nothing_of_another(self):
        t = theorem("2 <= n <= 4")
        assert verdict(t, t.conclude("n + x >= 2", by=exhaustion("n"))) == "refuted"

    def test_a_check_in_a_block_is_not_general(self):
        t = theorem()
        t.quantity(metric_vc)
        with t.fix("k", "k >= 3"):
            star = t.verify(STAR)
        assert verdict(t, t.conclude("VC(6) >= 1", using=star), 0.3) in ("unjustified", "unknown")

    @pytest.mark.parametrize("answer", [1, "False", [False], None], ids=repr)
    def test_evidence_must_say_true_itself(self, answer):
        t = theorem(unspecified=["c"])
        t.argued("c > 0", why="Clearly.", evidence=lambda: answer)
        with pytest.raises(TheoremError, match="True or False"):
            checked(t)

    def test_a_grid_counts_a_repeated_point_once(self):
        t = theorem()
        t.argued("x^2 >= 0", why="A square.", evidence={"x": [1, "1", "2/2"]})
        assert checked(t).steps[0].evidence == "true at 1 point"

    def test_a_grid_takes_no_floats(self):
        with pytest.raises(FormulaError):
            theorem().argued("x^2 >= 0", why="A square.", evidence={"x": [0.1]})


class TestRandomTerms:
    def test_a_definition_does_not_hide_an_outcome_from_a_case(self):
        t = theorem(M="Binomial(3, 1/2)")
        t.define(small="M <= 1")
        with pytest.raises(TheoremError, match="outcome"), t.case("small"):
            pass

    def test_a_lemmas_number_is_not_matched_with_a_random_variable_by_name(self):
        lemma = theorem()
        lemma.conclude("P(x > 0) == 0 or P(x > 0) == 1")
        t = Theorem("Coin")
        t.let(x="Bernoulli(1/2)")
        assert verdict(t, t.conclude("P(x > 0) == 0 or P(x > 0) == 1", by=lemma)) == "refuted"

    def test_a_family_of_the_same_name_has_its_own_law(self):
        lemma, t = theorem(), theorem()
        lemma.let("B(k)", "Binomial(k, 1/2)")
        lemma.conclude("Mean(B(2)) == 1")
        t.let("B(k)", "Binomial(k, 1/4)")
        assert verdict(t, t.conclude("Mean(B(2)) == 1", by=lemma)) == "refuted"

    def test_induction_moves_the_law_with_its_parameter(self):
        t = theorem("n >= 0", S="Binomial(n, 1/2)")
        assert verdict(t, t.conclude("Mean(S) <= 0", by=induction("n"))) == "refuted"

    def test_independence_cannot_be_assumed_of_all_pairs(self):
        t = theorem(A="Bernoulli(1/2)", B="Bernoulli(1/2)")
        assert verdict(t, t.argued("Mean(A*B) == 1/4", why="Independence.")) == "refuted"


class TestUnspecifiedQuantities:
    def test_one_that_varies_is_not_the_constant_of_an_order(self):
        t = theorem("n >= 1", unspecified=["f(n)"])
        t.cite("n <= f(n)", source="A book")
        assert verdict(t, t.conclude("n == O(1)")) != "proved"

    def test_two_orders_do_not_share_a_constant(self):
        t = theorem("n >= 1", unspecified=["f(n)", "g(n)"])
        t.cite("f(n) == O(n)", source="A book")
        t.cite("g(n) == Omega(n)", source="A book")
        assert verdict(t, t.conclude("f(n) <= g(n)")) != "proved"

    def test_a_bound_for_each_value_is_no_uniform_bound(self):
        t = theorem("n >= 1")
        with t.fix("k", "k == n"):
            each = t.have("k <= n")
        assert verdict(t, t.conclude("n == O(1)", using=each)) != "proved"

    def test_an_integer_quantity_is_not_a_real_one_of_the_same_name(self):
        lemma = Theorem("Attempt")
        lemma.unspecified("c", kind="int")
        lemma.conclude("c^2 >= c")
        t = theorem(unspecified=["c"])
        assert verdict(t, t.conclude("c^2 >= c", by=lemma)) == "unjustified"


class TestUndefinedTerms:
    def test_an_undefined_middle_term_breaks_a_chain(self):
        t = theorem()
        t.calc("0", "<= 1/x^2", "<= 1/x^2 + 1")
        assert checked(t).verdict == "fails"

    def test_an_instance_of_a_lemma_must_be_defined(self):
        lemma = theorem()
        lemma.conclude("x^2 >= 0")
        t = theorem()
        assert verdict(t, t.conclude("(1/y)^2 >= 0", by=lemma(x="1/y"))) == "undefined"

    def test_an_assumption_does_not_define_its_own_terms(self):
        t = theorem(unspecified=["c"])
        t.argued("log(c) >= 0", why="Clearly.")
        assert checked(t).verdict == "fails"


class TestReasons:
    def test_a_side_condition_binds_an_instance_that_was_guessed(self):
        t = theorem(X="Normal(1, 1)")
        assert verdict(t, t.conclude("P(X >= 1) <= Mean(X)/1", by=markov)) == "unjustified"

    def test_a_wrong_guess_at_the_instance_is_no_gap(self):
        lemma = theorem("x > 0")
        lemma.conclude("x + 1/x >= 2")
        t = theorem("y > 0")
        assert verdict(t, t.conclude("y + 1/y >= 2", by=lemma)) in ("proved", "unknown")


class TestErrata:
    def test_a_sympy_assumption_is_a_hypothesis_as_printed_too(self):
        x, t = sympy.Symbol("x", positive=True), theorem()
        step = t.erratum(x**2 <= x, given=[x <= 1], where="Lemma 1", fix="None.")
        assert verdict(t, step) == "proved"

    def test_contradictory_hypotheses_confirm_none(self):
        t = theorem()
        t.erratum("x > 0", given=["x > 1", "x < 0"], where="Lemma 1", fix="None.")
        assert checked(t).verdict == "fails"

    def test_one_in_an_empty_case_is_not_confirmed(self):
        t = theorem("x > 1")
        with t.suppose("x < 0"):
            t.erratum("y > 0", where="Lemma 1", fix="None.")
        assert checked(t).verdict == "fails"

    def test_a_countermodel_obeys_a_long_trail_of_assumptions(self):
        names = [f"c{i}" for i in range(14)]
        t = theorem(unspecified=names)
        for smaller, larger in pairwise(names):
            t.cite(f"{smaller} <= {larger}", source="A book")
        assert verdict(t, t.erratum("c0 <= c13", where="Lemma 1", fix="None.")) == "proved"

    def test_a_countermodel_obeys_an_assumption_from_a_block(self):
        t = theorem("n >= 0", unspecified=["f(n)"])
        with t.fix("k"):
            t.cite("f(k) >= k", source="A book")
        step = t.erratum("f(n) >= 0", where="Lemma 1", fix="None.")
        assert verdict(t, step) in ("proved", "unknown")


class TestTheCache:
    @pytest.fixture
    def cached(self, tmp_path):
        return lambda t: checked(t, Cache(Store(str(tmp_path)), SECONDS))

    @pytest.mark.parametrize(
        ("claim", "kinds"),
        [
            ("k^2 >= k", ("int", "real")),
            ("Mean(k) <= 1/2", ("Bernoulli(1/2)", "Bernoulli(3/4)")),
            ("Var(k) <= 1/4", ("Binomial(1, 1/2)", "Normal(1, 1)")),
        ],
    )
    def test_it_sees_a_changed_kind(self, cached, claim, kinds):
        proofs = [theorem(k=kind) for kind in kinds]
        for t in proofs:
            t.conclude(claim)
        assert [cached(t).verdict for t in proofs] == ["holds", "fails"]

    def test_it_sees_a_changed_definition(self, cached):
        proofs = [theorem(), theorem()]
        for t, body in zip(proofs, ("x^2", "x^3"), strict=True):
            t.define(a=body)
            t.conclude("a >= 0")
        assert [cached(t).verdict for t in proofs] == ["holds", "fails"]

    def test_it_sees_that_a_quantity_is_no_longer_shared(self, cached):
        other, shares, own = citing("c >= 2", "c"), theorem(), theorem(unspecified=["c"])
        shares.share(other, "c")
        for t in (shares, own):
            t.conclude("c >= 1", by=other)
        assert [cached(t).verdict for t in (shares, own)] == ["holds", "fails"]

    def test_it_does_not_remember_an_assumption_as_a_proof(self, cached):
        t = theorem(unspecified=["c"])
        t.conclude("c >= 2")
        assert [cached(t).verdict for t in (citing("c >= 2", "c"), t)] == ["holds", "fails"]

    def test_a_remembered_step_rests_on_todays_source(self, cached):
        for source in ("A book", "A paper"):
            t = theorem(unspecified=["c"])
            t.cite("c >= 2", source=source)
            t.conclude("c >= 1")
            last = cached(t).steps[-1]
        assert (last.cached, [found.source for found in last.rests_on]) == (True, ["A paper"])
