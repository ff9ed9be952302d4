import pytest

from pacproof import FormulaError
from pacproof.kernel import Refused
from pacproof.kernel.oracles.interval import Undefined
from pacproof.vc.certificates.all_classes import decide_on
from pacproof.vc.certificates.class_claims import ClassClaim, refute
from pacproof.vc.certificates.set_systems import SetSystem

CHAIN = SetSystem([1, 2], [[], [1], [1, 2]])


class Imitation(SetSystem):
    """A subclass could count as it likes."""


@pytest.mark.parametrize(
    "text",
    [
        "n > 0",
        "VC(n) >= 0",
        "growth(H, H) >= 0",
        "Sum(VC(H), (n, 1, 2)) >= 0",
        "Sum(growth(H, m), (m, 0, 1)) >= 0",
        "Sum(VC(H), (H, 0, 1)) >= 0",
        "dual(H) >= VC(H)",
        "VC(H, F) >= 0",
        "growth(H) >= 0",
        "growth(H, 1.5) >= 0",
        "growth(H, pi) >= 0",
        "growth(H, n - 1) >= 0",
        "VC(H + F) >= 0",
        "VC(union(H)) >= 0",
        "VC(union(H, dual(H))) >= 0",
        "VC(union(dual(H), dual(F))) >= 0",
    ],
)
def test_a_claim_with_no_clear_meaning_is_refused(text):
    with pytest.raises(FormulaError):
        ClassClaim(text)


@pytest.mark.parametrize(
    ("classes", "counts"),
    [
        ({"H": CHAIN}, {"m": 3}),
        ({"H": CHAIN}, {"m": -1}),
        ({"H": CHAIN}, {"m": 1, "n": 0}),
        ({"H": CHAIN, "F": CHAIN}, {"m": 1}),
        ({"H": Imitation([1], [[]])}, {"m": 1}),
    ],
)
def test_a_counterexample_has_just_the_classes_and_counts_of_its_claim(classes, counts):
    with pytest.raises(Refused):
        refute(ClassClaim("growth(H, m) < 0"), classes, counts)


@pytest.mark.parametrize(
    ("quantity", "value"),
    [("VC(H)", 1), ("size(H)", 3), ("growth(H, 1)", 2), ("growth(H, 0)", 1), ("growth(H, n)", 3)],
)
def test_each_quantity_is_recounted(quantity, value):
    found = refute(ClassClaim(f"{quantity} < 0"), {"H": CHAIN}, {})
    assert (found.values[quantity], found.undefined) == (value, False)


def test_every_class_of_a_counterexample_is_a_set_system():
    with pytest.raises(Refused, match="set system"):
        refute(ClassClaim("VC(H) < VC(F)"), {"H": CHAIN, "F": Imitation([1, 2], [[]])}, {})


def test_an_undefined_claim_is_told_from_a_false_one():
    assert refute(ClassClaim("1/(VC(H) - 1) > 0"), {"H": CHAIN}, {}).undefined


@pytest.mark.parametrize("n", [0, -1])
def test_there_is_no_search_on_no_points(n):
    with pytest.raises(Refused):
        decide_on(ClassClaim("growth(H, m) >= 1"), n)


def test_the_smallest_count_is_zero():
    assert decide_on(ClassClaim("growth(H, m) <= 2*m"), 1).values["m"] == 0


@pytest.mark.parametrize(
    "text",
    [
        "log(size(H))/log(2) == 3",
        "log(1/size(H))/log(2) == -3",
        "1 < log(size(H))/log(3) < 2",
        "exp(size(H))/log(2) > 4",
        "log(size(H))/exp(2) < 1",
        "log(size(H))*log(2)^2 < 1",
        "log(size(H))*min(log(2), -1) < 0",
        "log(size(H)) + 1/log(2) > 3",
        "log(size(H))/log(2)*5 > 14",
        "Sum(log(k)/log(2), (k, 3, size(H))) > 1",
    ],
)
def test_only_a_quotient_of_logarithms_is_taken_exactly(text):
    assert ClassClaim(text).truth({"n": 3, "size(H)": 8})


@pytest.mark.parametrize("base", [1, 0, -2])
def test_a_logarithm_needs_its_base(base):
    with pytest.raises(Undefined):
        ClassClaim(f"log(size(H))/log({base}) == 0").truth({"n": 1, "size(H)": 1})


def test_a_counterexample_does_not_choose_its_number_of_points():
    with pytest.raises(Refused, match="not the numbers"):
        refute(ClassClaim("VC(H) <= n"), {"H": CHAIN}, {"n": 0})


def test_a_class_is_not_its_own_negation():
    assert decide_on(ClassClaim("size(union(H, negation(H))) >= size(H)"), 1) is None
    assert decide_on(ClassClaim("size(union(H, negation(H))) <= size(union(H, H))"), 2)
