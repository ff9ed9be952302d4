"""A step that restates or adds up an earlier one is proved, and its false neighbour is not."""

import pytest

from pacproof import Theorem

BOUND = "forall(a(i) <= b(i) + 1, (i, 1, n))"
CASES = {
    "an instance": (BOUND, "a(n) <= b(n) + 1", "a(n + 1) <= b(n + 1) + 1"),
    "added up": (
        BOUND,
        "Sum(a(i), (i, 1, n)) <= Sum(b(i), (i, 1, n)) + n",
        "Sum(a(i), (i, 1, n)) <= Sum(b(i), (i, 1, n)) + 1",
    ),
    "another range": (
        BOUND,
        "Sum(a(i), (i, 2, n)) <= Sum(b(i), (i, 2, n)) + n - 1",
        "Sum(a(i), (i, 0, n)) <= Sum(b(i), (i, 0, n)) + n + 1",
    ),
    "swapped": (
        BOUND,
        "Sum(Sum(f(i, j), (j, 1, 2*n)), (i, 1, n)) == Sum(Sum(f(i, j), (i, 1, n)), (j, 1, 2*n))",
        "Sum(Sum(f(i, j), (j, 1, i)), (i, 1, n)) == Sum(Sum(f(i, j), (i, 1, j)), (j, 1, n))",
    ),
    "one term": (
        BOUND,
        "Sum(Ind(i == n)*a(i), (i, 1, n)) == a(n)",
        "Sum(Ind(i == n + 1)*a(i), (i, 1, n)) == a(n + 1)",
    ),
    "binomial masses": (
        "0 < p < 1",
        "Mean(a(M)) == Sum(binomial(n, i)*p^i*(1 - p)^(n - i)*a(i), (i, 0, n))",
        "Mean(a(M)) == Sum(binomial(n, i)*p^i*(1 - p)^(n - i)*a(i), (i, 1, n))",
    ),
}


@pytest.mark.parametrize(("known", "true", "false"), CASES.values(), ids=CASES)
def test_the_true_one_is_proved_and_the_false_one_is_not(known, true, false):
    t = Theorem("Routine")
    t.let(n="int", p="real", M="Binomial(n, p)")
    for signature in ("a(i: int)", "b(i: int)", "f(i: int, j: int)"):
        t.let(signature, "real")
    t.given("n >= 1", known)
    t.have(known)
    t.conclude(true)
    t.have(false)
    *_, right, wrong = t.check(timeout=5).steps
    assert right.verdict == "proved"
    assert wrong.verdict in ("refuted", "unknown")


def test_a_step_rests_on_no_general_conclusion_about_a_quantity_that_it_does_not_know():
    general = Theorem("Two conclusions")
    general.let(x="real")
    general.unspecified("cost(k)")
    general.given("x >= 1")
    general.conclude("x^2 >= x")
    general.cite("forall(cost(k) >= k, k: int)", source="Folklore")
    general.conclude("forall(cost(k) + 1 >= k, k: int)")
    t = Theorem("Use")
    t.conclude("3^2 >= 3", by=general(x="3"))
    t.share(general, "cost")
    t.conclude("cost(5) >= 4", by=general(x="3"))
    plain, costly = t.check().steps
    assert (plain.verdict, len(plain.rests_on)) == ("proved", 0)
    assert (costly.verdict, len(costly.rests_on)) == ("proved", 1)
