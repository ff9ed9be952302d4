"""For each kind of reasoning: a claim that needs it, and a near miss that it must not prove."""

import pytest

from pacproof.kernel import Goal, suppose
from pacproof.lemmas import files, library
from pacproof.search.context import Context
from pacproof.search.decide import decide
from pacproof.search.prove.prover import prove
from pacproof.search.prove.strategies.direct import by_logic_alone
from pacproof.search.session import Session
from pacproof.syntax.scope import Scope
from pacproof.theories.probability.symbols import surely

KINDS = {
    "n": "int",
    "k": "int",
    "S": "Binomial(n, p)",
    "Z": "Normal(0, 1)",
    "X": "random",
    "A": "event",
    "B": "event",
}
COIN = "n >= 1; 0 < p < 1"


def outcome(claim, given="", seconds=40):
    scope = Scope(implicit=True)
    scope.declare_all(KINDS)
    hypotheses = tuple(surely(scope.claim(text)) for text in given.split(";") if text)
    return decide(Goal(surely(scope.claim(claim)), hypotheses), seconds=seconds, library=library)


PAIRS = {
    "polynomials": ("", "(a + b)^2 <= {}*(a^2 + b^2)", "2", "1.999"),
    "integer gaps": ("", "n^2 >= {}*n", "1", "1.001"),
    "floors": ("", "(x - floor(x))*(ceil(x) - x) <= {}", "1/4", "0.249"),
    "floors of roots": ("x >= 0", "floor(sqrt(floor(x))) == floor(sqrt(x + {}))", "0", "0.01"),
    "floors of logs": ("n >= 1", "ceil(log2(n + {})) == floor(log2(n)) + 1", "1", "2"),
    "whole powers": ("n >= {}", "ceil(4^n) == 4^n", "0", "-1"),
    "exact logs": ("", "log2(E)*log({}) == 3", "8", "8.000001"),
    "tight point": ("", "cosh(x) <= exp(x^2/{})", "2", "2.001"),
    "a power of cosh": ("c > 0", "cosh(x)^(c/2) <= exp(c*x^2/{})", "4", "4.01"),
    "a power that may be of 0": ("n >= 0; x >= -1", "(1 + x)^n <= exp({}*n*x)", "1", "0.99"),
    "tied exponentials": ("", "exp(1/7)*exp(1/7) <= exp({}/7)", "2", "1.999"),
    "a tied sum": ("", "(exp(1/7) + 1)^2 == exp(2/7) + {}*exp(1/7) + 1", "2", "2.001"),
    "a tied product": ("", "exp(1/101)*exp(1/103) == exp({}/10403)", "204", "205"),
    "Hoeffding's lemma": ("0 <= p <= 1", "log(1 - p + p*exp(s)) <= p*s + s^2/{}", "8", "8.01"),
    "concavity": ("0 < b <= 1; 0 <= x <= {}", "b^x <= 1 - (1 - b)*x", "1", "1.01"),
    "sample size": ("0 < d < 1; 0 < x < 1; n >= {}*log(1/d)/x", "(1 - x)^n <= d", "1", "0.99"),
    "critical point": ("n >= 1; 0 <= p <= 1", "p*(1 - p)^n <= 1/({}*n)", "E", "2.72"),
    "squaring": ("a >= 0; b >= 0", "sqrt(a) + sqrt(b) <= sqrt({}*(a + b))", "2", "1.999"),
    "intervals": ("-1 <= x <= 1", "x^2*exp(x) <= {}", "2.72", "2.718"),
    "induction": ("n >= {}", "2^n > n^2", "5", "4"),
    "Stirling": ("n >= 1", "factorial(n) >= sqrt({}*pi*n)*(n/E)^n", "2", "2.01"),
    "Sauer": ("k >= 1; n >= k", "Sum(binomial(n, i), (i, 0, k)) <= ({}*n/k)^k", "E", "2"),
    "part of a row": (
        "0 <= k <= n; x > 0",
        "Sum(binomial(n, i)*x^i, (i, 0, k)) <= ({} + x)^n",
        "1",
        "0.9",
    ),
    "split sum": (
        "0 <= k <= n",
        "Sum(sqrt(i), (i, 0, k)) + Sum(sqrt(i), (i, k + {}, n)) == Sum(sqrt(i), (i, 0, n))",
        "1",
        "0",
    ),
    "weighted row": ("n >= 1", "Sum(i*binomial(n, i), (i, 0, n)) == n*2^(n - {})", "1", "2"),
    "integral test": ("n >= 1", "Sum(1/i, (i, 1, n)) <= {} + log(n)", "1", "0.99"),
    "known series": ("d > 0", "Sum(d/(pi*i)^2, (i, 1, oo)) <= d/{}", "6", "6.1"),
    "geometric series": ("abs(x) < 1", "Sum(x^i, (i, {}, oo)) == 1/(1 - x)", "0", "1"),
    "antiderivative": ("a > 0", "Integral(t*exp(-a*t), (t, 0, oo)) <= {}/a^2", "1", "0.99"),
    "limits in either order": ("", "Integral(t, (t, x, 0)) == -x^2/{}", "2", "3"),
    "huge binomial": ("n == 1000000; p == 1/3", "P(S >= 334000) <= {}", "0.08", "0.07"),
    "point mass": (COIN, "P(S >= 1) >= 1 - exp(-{}*n*p)", "1", "1.01"),
    "moments": (COIN, "Var(S) == n*p*({} - p)", "1", "1.01"),
    "Jensen": (COIN, "Mean(abs(S/n - p)) <= {}/sqrt(n)", "1/2", "0.49"),
    "Chernoff": (COIN, "P(S >= 2*n*p) <= (E/{})^(n*p)", "4", "8"),
    "normal tail": ("x > 0", "P(Z >= x) <= exp(-x^2/2)/{}", "2", "2.01"),
    "bounded variable": ("0 <= X <= 1", "Var(X) <= {}", "1/4", "0.24"),
    "events": ("P(A) >= 0.9; P(B) >= 0.9", "P(A and B) >= {}", "0.8", "0.81"),
}


@pytest.mark.parametrize("kind", PAIRS)
def test_the_true_claim_is_proved_and_its_near_miss_refuted(kind):
    given, claim, right, wrong = PAIRS[kind]
    assert outcome(claim.format(right), given.format(right)).verdict == "proved"
    assert outcome(claim.format(wrong), given.format(wrong)).verdict == "refuted"


@pytest.mark.parametrize(
    ("claim", "given"),
    [
        ("Sum(1/i, (i, 1, oo)) > 0", ""),
        ("Sum(x^i, (i, 0, oo)) > 0", "x > 0"),
        ("Integral(1/t, (t, 0, 1)) > 0", ""),
        ("P(S >= 1) <= 1", "n >= 1"),
    ],
)
def test_divergence_and_invalid_parameters_are_undefined(claim, given):
    assert outcome(claim, given).verdict == "undefined"


def test_a_mean_that_may_not_exist_is_not_proved():
    assert outcome("Mean(X) >= 0", "X >= 0").verdict == "undefined"
    assert outcome("Mean(X) >= 0", "X >= 0; integrable(X)").verdict == "proved"


def test_a_cited_lemma_shows_in_what_the_proof_rests_on():
    found = outcome("P(S >= n*p + sqrt(n*p*(1 - p))) > 1/19", "0 < p < 1; n*p*(1 - p) >= 37")
    assert [a.id for a in found.record.holds.rests_on] == ["berry_esseen:berry_esseen"]


@pytest.mark.parametrize("name", sorted(files()))
def test_every_lemma_holds_and_only_six_are_cited(name):
    [lemma] = [lemma for lemma in library.bundled if lemma.name == name]
    cited = name in ("berry_esseen", "mcdiarmid", "symmetrization")
    cited |= name in ("binomial_median", "binomial_above_mean", "slud")
    assert bool(lemma.fact().rests_on) == lemma.assumes == cited


@pytest.mark.parametrize(
    ("claim", "given", "advice"),
    [
        ("exp(x) > 1 + x", "", "it holds with >="),
        ("log(x) > x", "x > 0", "the reverse holds, with <"),
        ("x^2 >= x", "x > 0", ""),
    ],
)
def test_a_refuted_claim_says_what_holds_instead(claim, given, advice):
    found = outcome(claim, given)
    assert (found.verdict, found.advice) == ("refuted", advice)


def test_a_counterexample_is_shrunk_to_round_numbers():
    values = outcome("(a + b)^2 <= a^2 + b^2").counterexample.values
    assert [str(value) for _, value in values] == ["1", "1"]


def test_an_unknown_names_the_goal_on_which_it_stuck():
    found = outcome("n^3 + k^3 != m^3 or m != floor(m)", "n >= 1; k >= 1", seconds=1)
    assert found.verdict == "unknown"
    assert found.stuck is not None


def test_the_first_query_has_the_first_premises_and_the_denominators_inside_atoms():
    scope = Scope(implicit=True)
    others = [f"x < {k} + log(y^2 + {k})" for k in range(1, 6)]
    premises = [suppose(scope.claim(text)) for text in ("log(2/d) <= x", *others)]
    context = Context(Session(prove, 40), [scope.claim("d > 0")], premises)
    claim = scope.claim("log(2/d) < x + 1")
    assert by_logic_alone(context, claim).claim is claim
