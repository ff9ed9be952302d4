import pytest

from pacproof import Theorem, TheoremError


def cited(title, claim, *given, **kinds):
    """A lemma that the search cannot prove by itself, so that its use shows under "rests on"."""
    lemma = Theorem(title, implicit=True)
    if kinds:
        lemma.let(**kinds)
    lemma.given(*given)
    lemma.cite(claim, source="a book", name=title)
    lemma.conclude(claim)
    return lemma


def checked(claim, *given, lemmas=(), timeout=20, cache=True, **kinds):
    t = Theorem("User", implicit=True)
    if kinds:
        t.let(**kinds)
    t.given(*given)
    if lemmas:
        t.lemmas(*lemmas)
    t.conclude(claim)
    return t.check(timeout=timeout, cache=cache).steps[-1]


def names(step):
    return [assumption.id.rpartition(":")[2] for assumption in step.rests_on]


@pytest.fixture
def irrational():
    """It holds because pi is irrational, which the search does not know."""
    return cited("irrational", "cos(k)^2 > 0", k="int")


def test_a_lemma_is_found_by_its_conclusion(irrational):
    claim = "cos(2*n + 1)^2 + x^2 > 0"
    assert checked(claim, n="int", timeout=1).verdict == "unknown"
    step = checked(claim, lemmas=[irrational], n="int")
    assert (step.verdict, step.method, names(step)) == ("proved", "irrational", ["irrational"])
    assert "with 2*n + 1 for k" in "\n".join(map(str, step.explanation))


def test_a_remembered_step_rests_on_what_the_lemma_rests_on_now(irrational):
    claim = "2*cos(3*n)^2 > 0"
    checked(claim, lemmas=[irrational], n="int")
    again = Theorem("irrational")
    again.let(k="int")
    again.cite("cos(k)^2 > 0", source="another book", name="renamed")
    again.conclude("cos(k)^2 > 0")
    step = checked(claim, lemmas=[again], n="int")
    assert (step.cached, names(step)) == (True, ["renamed"])


def test_a_proved_lemma_leaves_no_assumption():
    lemma = Theorem("Third turn")
    lemma.let(u="real")
    lemma.given("4*pi < u < 5*pi")
    lemma.have("sin(u - 4*pi) > 0")
    lemma.conclude("sin(u) > 0")
    step = checked("sin(x*y) + y^2 > 0", "4*pi < x*y < 5*pi", lemmas=[lemma])
    assert (step.verdict, step.method, names(step)) == ("proved", "Third turn", [])


def test_a_bound_on_a_tail_is_found_by_its_event():
    lemma = cited(
        "median", "P(S >= n*p) >= 1/4", "n >= 2", "1/n < p <= 1", n="int", S="Binomial(n, p)"
    )
    step = checked("P(B < m/3) <= 3/4", "m >= 4", lemmas=[lemma], m="int", B="Binomial(m, 1/3)")
    assert (step.verdict, names(step)) == ("proved", ["median"])


def test_a_sum_is_matched_through_its_body():
    lemma = cited("waves", "abs(Sum(sin(k*a)/k, (k, 1, n))) <= 2", "1 <= n <= 40", n="int")
    step = checked("Sum(sin(j*x)/j, (j, 1, 2*m)) < 3", "1 <= m <= 20", lemmas=[lemma], m="int")
    assert (step.verdict, names(step)) == ("proved", ["waves"])


def test_an_integer_of_the_lemma_takes_no_real(irrational):
    assert checked("cos(pi*x)^2 > 0", lemmas=[irrational]).verdict == "refuted"


def test_the_hypotheses_of_a_lemma_must_be_proved():
    lemma = cited("sign", "sin(u) >= 0", "0 <= u <= 3")
    assert checked("sin(x) >= 0", "0 <= x <= 4", lemmas=[lemma]).verdict == "refuted"


def test_a_lemma_that_does_not_hold_is_not_tried():
    lemma = Theorem("Wrong")
    lemma.let(u="real")
    lemma.conclude("cos(u)^2 > 0")
    step = checked("cos(n)^2 > 0", lemmas=[lemma], n="int", timeout=1)
    assert step.verdict == "unknown"
    assert "does not hold, and was not tried" in step.advice


def test_what_cannot_be_a_lemma_is_refused():
    t, vague = Theorem("User"), Theorem("Vague")
    vague.unspecified("c")
    vague.conclude("c^2 >= 0")
    causes = {"takes theorems": "markov", "own proof": t, "with by=": vague}
    for cause, lemma in {**causes, "concludes nothing": Theorem("Empty")}.items():
        with pytest.raises(TheoremError, match=cause):
            t.lemmas(lemma)
