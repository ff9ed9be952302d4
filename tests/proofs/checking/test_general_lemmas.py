"""A theorem about any function, sequence or vector serves in another file."""

import pytest

from pacproof import Theorem, induction, load, tighten
from pacproof.lemmas import jensen_finite

STABILITY = """
from pacproof import Theorem

t = Theorem("A Lipschitz function of two sequences")
t.let("f(x)", "real")
t.let("a(i)", "real")
t.let("b(i)", "real")
t.let(n="int", L="real")
t.given("lipschitz(f, L)")
t.conclude("Sum(f(a(i)) - f(b(i)), (i, 1, n)) <= L*Sum(abs(a(i) - b(i)), (i, 1, n))")
"""
CLAIM = "Sum(loss(y(s)) - loss(2*s), (s, 1, T)) <= 3*Sum(abs(y(s) - 2*s), (s, 1, T))"


@pytest.fixture
def stability(tmp_path):
    (tmp_path / "stability.py").write_text(STABILITY)
    return load(tmp_path / "stability.py")


def about_a_loss(*hypotheses):
    t = Theorem("A use")
    t.let("loss(x)", "real")
    t.let("y(s)", "real")
    t.let(T="int")
    t.given(*hypotheses)
    return t


def test_its_functions_take_names_and_formulas(stability):
    t = about_a_loss("lipschitz(loss, 3)")
    t.conclude(CLAIM, by=stability(f="loss", a="y", b="s -> 2*s", n="T", L="3"))
    [step] = t.check().steps
    assert (step.verdict, step.method) == ("proved", stability.title)


def test_what_is_left_out_is_matched_against_the_step():
    t = about_a_loss("T >= 1", "convex(loss)")
    t.conclude("loss(Sum(y(s)/T, (s, 1, T))) <= Sum(loss(y(s))/T, (s, 1, T))", by=jensen_finite)
    [step] = t.check().steps
    assert (step.verdict, step.method) == ("proved", "Jensen's inequality")


def test_a_function_that_breaks_a_hypothesis_leaves_the_step_unjustified():
    t = about_a_loss("T >= 1")
    reason = jensen_finite(f="x -> -x^2", x="y", p="s -> 1/T", m="1", n="T")
    t.conclude("Sum(y(s)^2, (s, 1, T)) >= 0", by=reason)
    assert t.check().steps[0].verdict == "unjustified"


def test_a_partial_function_does_not_make_an_undefined_step_hold():
    same = Theorem("Reflexivity")
    same.let("f(x)", "real")
    same.conclude("f(0) == f(0)")
    t = Theorem("A use")
    t.conclude("1/0 == 1/0", by=same(f="x -> 1/x"))
    assert t.check().steps[0].verdict == "undefined"


def test_a_theorem_about_vectors_serves_in_a_named_dimension():
    general = Theorem("Three vectors")
    general.let(u="vector", v="vector", w="vector")
    general.conclude("norm(u - w)^2 <= 2*norm(u - v)^2 + 2*norm(v - w)^2")
    t = Theorem("A use")
    t.let(d="int", a="Vector(d)", b="Vector(d)")
    t.given("d >= 1")
    t.conclude("norm(a + b)^2 <= 2*norm(a)^2 + 2*norm(b)^2", by=general("a", "0", "-b"))
    [step] = t.check().steps
    assert (step.verdict, step.method) == ("proved", general.title)


def test_the_search_finds_an_offered_lemma_about_sequences():
    """The induction needs a stronger statement, so the search cannot do without the lemma."""
    abel = Theorem("Abel's bound")
    abel.let("D(s)", "real")
    abel.let("r(s)", "real")
    abel.let(n="int", B="real")
    abel.given("n >= 1", "r(1) >= 0", "forall(0 <= D(s) <= B, (s, 1, n + 1))")
    abel.given("forall(r(s) <= r(s + 1), (s, 1, n))")
    total = "Sum(r(s)*(D(s) - D(s + 1)), (s, 1, n))"
    abel.have(f"{total} <= r(n)*(B - D(n + 1)) and r(n) >= 0", by=induction("n"))
    abel.conclude(f"{total} <= r(n)*B")
    t = about_a_loss("T >= 1", "forall(0 <= y(s) <= loss(0), (s, 1, T + 1))")
    t.lemmas(abel)
    t.conclude("Sum(sqrt(s)*(y(s) - y(s + 1)), (s, 1, T)) <= sqrt(T)*loss(0)")
    [step] = t.check(timeout=30).steps
    assert step.verdict == "proved"
    assert abel.title in step.method


def test_tighten_names_the_best_constant_for_vectors_and_sequences():
    vectors = dict.fromkeys("abc", "vector")
    claim = "norm(a + b + c)^2 <= C*(norm(a)^2 + norm(b)^2 + norm(c)^2)"
    assert tighten(claim, [], vectors, minimize="C").exact == "3"
    sequences = {"a(i)": "real", "b(i)": "real", "n": "int"}
    claim = "Sum(a(i)*b(i), (i, 1, n)) <= C*Sum(a(i)^2 + b(i)^2, (i, 1, n))"
    assert tighten(claim, ["n >= 1"], sequences, minimize="C").exact == "1/2"
