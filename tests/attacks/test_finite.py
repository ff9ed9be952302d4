"""Attempts to have a finite check, or a class, claim more than is so."""

from dataclasses import replace
from fractions import Fraction
from itertools import count

import pytest

from pacproof import FormulaError, Theorem, TheoremError
from pacproof.adversary import Adversary
from pacproof.checks import (
    CyclesObstruct,
    EmbeddingsShatter,
    FormsForest,
    LabelsDetermine,
    MetricsShatter,
    metric_vc,
)
from pacproof.classes import (
    ClassError,
    FormulaClass,
    SetSystem,
    for_all_classes,
    half_planes,
    intervals,
    natarajan_dimension,
    thresholds,
)
from pacproof.kernel import Refused
from pacproof.logic.term import TRUE
from pacproof.rademacher import rademacher_average
from pacproof.shatter import shatter, triplet_vc
from pacproof.theories.finite.checks import run
from pacproof.vc.certificates.formula_classes import ClassShattering

ONE = [(0, 1, 2)]
CHAIN = SetSystem([0, 1], [[], [0], [0, 1]])


def passes(check):
    try:
        return run(check).fact is not None
    except Refused:
        return False


def obliging(N, anchor, demands):
    return {point: 2 + i for demand in demands for i, point in enumerate(demand)}


def metrics(triplets, distances=obliging, elsewhere=2, N=3):
    return MetricsShatter(lambda N: triplets, distances, elsewhere=lambda N: elsewhere, N=[N])


def on_a_line(triplets=ONE, place=lambda N, d, anchor, demands: [demands[0][0]], p=(2,)):
    def fixed(N, d):
        return {point: [point] for point in range(N)}

    return EmbeddingsShatter(lambda N, d: triplets, fixed, place, sizes=[(3, 1)], p=p)


class TestConstructions:
    def test_the_honest_ones_pass(self):
        assert passes(metrics(ONE))
        assert passes(on_a_line())

    @pytest.mark.parametrize("again", [(0, 1, 2), (0, 2, 1)])
    def test_a_triplet_does_not_count_twice(self, again):
        twice = [*ONE, again]
        assert not passes(metrics(twice))
        assert not passes(on_a_line(twice))
        assert not passes(FormsForest(lambda N: twice, N=[3]))

    def test_anchors_that_share_a_distance_are_not_enumerated_alone(self):
        assert not passes(metrics([(0, 1, 2), (1, 2, 0), (2, 0, 1)]))
        assert not passes(on_a_line([(0, 1, 2), (1, 2, 0), (2, 0, 1)]))

    @pytest.mark.parametrize("elsewhere", [0, -1, 6, 2.0, True, float("nan"), "2"], ids=repr)
    def test_the_other_distances_are_exact_and_metric(self, elsewhere):
        assert not passes(metrics(ONE, elsewhere=elsewhere))

    def test_a_tie_realises_nothing(self):
        assert not passes(metrics(ONE, lambda *_: {1: 2, 2: Fraction(4, 2)}))
        assert not passes(on_a_line(place=lambda *_: [Fraction(3, 2)], p=["1/2"]))

    def test_a_float_coordinate_is_no_witness_either(self):
        with pytest.raises(Refused):
            run(on_a_line(place=lambda *_: [1.5]))

    def test_a_table_that_is_reused_is_copied_for_each_labeling(self):
        table = {}

        def distances(N, anchor, demands):
            [(near, far)] = demands
            table.update({near: 2, far: 3 if near == 1 else 100})
            return table

        assert not passes(metrics(ONE, distances))

    def test_a_family_that_grows_afterwards_is_not_claimed(self):
        triplets = list(ONE)
        check = FormsForest(lambda N: triplets, N=[3])
        triplets += [(1, 2, 0), (2, 0, 1)]
        assert run(check).fact.claim is (metric_vc(3) >= 1)

    def test_a_size_that_changes_is_asked_for_once(self):
        answers = count(3, -1)
        check = CyclesObstruct(lambda _: None, size=lambda N: next(answers), N=[3])
        assert check.claim is check.claim is (metric_vc(3) <= 2)

    @pytest.mark.parametrize("point", [3, -1, 2.0, True], ids=repr)
    def test_a_triplet_is_of_the_points_below_n(self, point):
        with pytest.raises(ValueError, match="N = 3"):
            FormsForest(lambda N: [(0, 2 - (point == 2), point)], N=[3])

    def test_a_range_with_a_gap_shows_it(self):
        assert FormsForest(lambda N: ONE, N=[3, 3, 5]).range == "N = 3, 5"

    def test_a_repeated_power_is_counted_once(self):
        assert run(on_a_line(p=[2, "2", Fraction(4, 2)])).cases == run(on_a_line()).cases

    @pytest.mark.parametrize("p", ["12", [0.5], ["1e999999999"], ["1/0"], 2], ids=repr)
    def test_powers_are_a_list_of_exact_numbers(self, p):
        with pytest.raises(ValueError, match=r"."):
            on_a_line(p=p)

    @pytest.mark.parametrize("cycle", [[], [0], [0, 0], [-1], [0, 1]], ids=repr)
    def test_a_cycle_must_close(self, cycle):
        assert not passes(CyclesObstruct(lambda _: ([1, 1], cycle), size=lambda N: 2, N=[3]))

    def test_no_set_at_all_is_no_check(self):
        assert not passes(CyclesObstruct(lambda _: None, size=lambda N: 4, N=[3]))

    def test_cycles_on_one_anchor_bound_nothing(self):
        check = CyclesObstruct(lambda _: None, size=lambda N: 3, N=[4], one_anchor=True)
        assert check.claim is TRUE

    def test_one_label_does_not_determine_the_rest(self):
        assert not passes(LabelsDetermine(lambda N: ONE, N=[3]))

    def test_a_subclass_is_no_check(self):
        class Lenient(FormsForest):
            def cases(self):
                yield 1

        with pytest.raises(TheoremError, match="one of those"):
            Theorem("Attempt").verify(Lenient(lambda N: ONE * 9, N=[3]))


class TestFiniteClasses:
    @pytest.mark.parametrize(
        "misuse",
        [
            lambda: SetSystem([1, 1.0], [[1]]),
            lambda: CHAIN.shatters([0, 0]),
            lambda: SetSystem([0, 1], [(0, 0), (0, 1), (1, 0), (1, 1)]),
            lambda: SetSystem(["a", "b"], [{"a": 1, "b": 0}, {"a": 0, "b": 1}]),
            lambda: SetSystem(["a", "b", "ab"], ["ab"]),
            lambda: natarajan_dimension([{"x": 0}, {"x": 1}]),
            lambda: CHAIN.is_alpha_sample([0], 0.1),
            lambda: CHAIN.discrepancy([0], {0: "1/2"}),
            lambda: CHAIN.union(SetSystem([1, 2], [[1]])),
        ],
    )
    def test_what_could_be_misread_is_refused(self, misuse):
        with pytest.raises(ClassError):
            misuse()

    def test_the_order_of_the_points_does_not_matter(self):
        assert CHAIN.union(SetSystem([1, 0], [[1]])) == SetSystem([0, 1], [[1], [0, 1]])


class TestAllClasses:
    @pytest.mark.parametrize(
        "claim",
        [
            "VC(n) <= n",
            "growth(H, H) >= 1",
            "Sum(VC(H), (n, 1, 0)) == 0",
            "Sum(growth(H, i), (i, 0, 0)) == 1",
            "VC(union(H, dual(H))) >= 0",
            "VC(H) <= d",
            "growth(H, -1) >= 0",
        ],
    )
    def test_a_name_has_one_meaning(self, claim):
        with pytest.raises(FormulaError):
            for_all_classes(claim, points=2)

    @pytest.mark.parametrize("claim", ["VC(H)/VC(H) == 1", "0*log(VC(H)) == 0", "1/VC(H) < 0"])
    def test_an_undefined_claim_does_not_pass(self, claim):
        assert not passes(for_all_classes(claim, points=2))

    def test_an_undefined_claim_confirms_no_erratum(self):
        with pytest.raises(Refused, match="undefined"):
            run(for_all_classes("VC(H)/VC(H) == 1", points=2))

    def test_a_claim_that_fails_only_on_fewer_points_does_not_pass(self):
        assert not passes(for_all_classes("n + VC(H) >= 2", points=2))

    def test_a_claim_that_fails_on_more_points_yields_no_fact_about_them(self):
        check = for_all_classes("VC(H) <= 2", points=2)
        assert run(check).fact.claim is TRUE
        assert "n <= 2" in check.range

    def test_a_logarithm_near_a_whole_number_is_not_rounded(self):
        claim = "floor(log2(2^size(H) - 1/10^30)) == size(H)"
        assert not passes(for_all_classes(claim, points=1))


class TestFormulaClasses:
    @pytest.mark.parametrize("member", ["x/t >= 0", "sqrt(t) >= x", "x >= t + 0/0", "x^t >= 0"])
    def test_every_point_has_a_label(self, member):
        with pytest.raises(ValueError, match=r"."):
            FormulaClass(member, "x", "t")

    @pytest.mark.parametrize("points", [[1, "1"], [0.5], [(1, 2)], True, "12"], ids=repr)
    def test_points_are_exact_and_distinct(self, points):
        with pytest.raises(ClassError):
            intervals.does_shatter(points)

    def test_one_set_that_is_not_shattered_bounds_nothing(self):
        assert run(half_planes.does_not_shatter([(0, 0), (1, 1), (2, 2)])).fact.claim is TRUE

    def test_classes_that_differ_do_not_share_a_dimension(self):
        others = [
            FormulaClass("x >= t", "x", "t", where="t == 0"),
            FormulaClass("x >= t", "t", "x"),
            FormulaClass("x >= t", "x, t", ""),
        ]
        assert len({family.dimension.name for family in (thresholds, *others)}) == 4

    def test_the_condition_on_the_parameters_binds(self):
        assert not passes(FormulaClass("x >= t", "x", "t", where="t > 5").does_shatter([0]))

    def test_a_search_that_only_says_so_is_not_believed(self):
        for answer in (ClassShattering(False), ClassShattering(True, ((Fraction(0),),))):
            check = thresholds.does_shatter(1)
            with pytest.raises(Refused):
                run(replace(check, search=lambda *_, answer=answer: (answer, None)))

    def test_undecided_is_not_taken_for_no(self):
        with pytest.raises(ValueError, match="undecided"):
            bool(half_planes.shatters(3, timeout=1e-9))


class TestTriplets:
    def test_a_mirrored_row_is_not_a_second_triplet(self):
        assert shatter(["abc", "acb"], dim=5).shattered is False

    def test_names_that_python_takes_for_equal_are_not_distinct(self):
        with pytest.raises(ValueError, match="distinct"):
            shatter([(1, 1.0, 2)])

    def test_a_search_that_ran_out_of_time_is_not_exact(self):
        found = triplet_vc(5, dim=1, timeout=1e-9, jobs=1)
        assert found.lower <= 6 <= found.upper
        assert not found.exact


class TestFormulasThatAreWrittenForTheUser:
    def test_a_table_of_labels_is_not_taken_for_the_set_of_its_queries(self):
        adversary = Adversary({"a": "1/2", "b": "1/2"}, flips={})
        with pytest.raises(TheoremError, match="set of"):
            adversary.distance({"a": 1, "b": 1}, {"a": 1, "b": 0})

    def test_one_target_does_not_lift_the_limit_on_samples(self):
        experiment = Adversary({"a": "1/2", "b": "1/2"}, flips={}).experiment([{"a"}])
        with pytest.raises(TheoremError, match="more than"):
            experiment.failures(21)

    def test_a_value_cannot_close_the_brackets_around_it(self):
        with pytest.raises(FormulaError):
            rademacher_average(["1) + (2"])
