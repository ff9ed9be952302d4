"""Values go for a lemma's variables and families all at once."""

import pytest

from pacproof.kernel import Refused, suppose
from pacproof.logic import ops
from pacproof.logic.term import indicator, random_variable, relation, variable
from pacproof.search.lemmas.instantiation import instance, statement
from pacproof.syntax.scope import Scope

KINDS = {
    **dict.fromkeys("nmd", "int"),
    **dict.fromkeys(("t", "p(i)", "q(i)"), "real"),
    **dict.fromkeys(("X(i: int)", "Y(i: int)", "Z"), "random"),
    "B(i: int)": "Bernoulli(p(i))",
    "C(i: int)": "Bernoulli(q(i))",
    "A(i: int)": "event",
    "G": "random Vector(d)",
    "V(i)": "random Vector(m)",
}


def applied(text, **bindings):
    scope = Scope()
    scope.declare_all(KINDS)
    values = {scope.names[n]: scope.standing_for(scope.names[n], v) for n, v in bindings.items()}
    claim = scope.claim(text)
    fact = instance(suppose(claim), values)
    assert fact.hypotheses == {fact.claim}
    assert statement(claim, values) is fact.claim
    return fact.claim, scope


@pytest.mark.parametrize(
    ("text", "bindings", "expected"),
    [
        ("Mean(X(1)) < Mean(Y(n))", {"X": "Y", "Y": "X"}, "Mean(Y(1)) < Mean(X(n))"),
        ("Mean(X(n)) < t", {"X": "i -> t*X(i + n)", "n": "m", "t": "n"}, "Mean(t*X(m + n)) < n"),
        ("Mean(X(n)*Z) < 0", {"X": "i -> i + Z", "Z": "X(2)"}, "Mean((n + Z)*X(2)) < 0"),
        ("iid(X(i), (i, 1, n))", {"X": "i -> Y(2*i)^2"}, "iid(Y(2*i)^2, (i, 1, n))"),
        ("iid(B(i), (i, 1, n))", {"B": "C", "p": "q"}, "iid(C(i), (i, 1, n))"),
        ("P(A(1)) < P(not A(n))", {"A": "i -> X(i) == t"}, "P(X(1) == t) < P(X(n) != t)"),
        ("Mean(norm(G)) < t", {"G": "V(n)", "d": "m"}, "Mean(norm(V(n))) < t"),
        (
            "Mean(X(n) | X(j), (j, 1, n - 1)) == 0",
            {"X": "k -> Sum(Y(j), (j, 1, k))"},
            "Mean(Sum(Y(j), (j, 1, n)) | Sum(Y(i), (i, 1, j)), (j, 1, n - 1)) == 0",
        ),
    ],
)
def test_no_value_is_changed_by_another(text, bindings, expected):
    claim, scope = applied(text, **bindings)
    assert claim is scope.claim(expected)


def test_a_family_with_a_law_must_have_the_parameters_that_the_lemma_gives_it():
    with pytest.raises(Refused, match=r"law of C has the parameter q\(i\), where that of B has p"):
        applied("Mean(B(1)) == p(1)", B="C")


def test_a_family_with_a_law_takes_no_other_term():
    with pytest.raises(Refused, match="another law"):
        applied("Mean(B(1)) == p(1)", B="i -> 2*B(i)")


@pytest.mark.parametrize(("symbol", "bound"), [(">=", 0), ("<", 0), (">", 1), ("<=", -1)])
def test_only_the_comparisons_that_are_an_event_become_its_proposition(symbol, bound):
    event, value = random_variable("A", ops.EVENT), indicator(variable("x") < 1)
    fact = instance(suppose(relation(event, symbol, bound)), {event: value})
    assert fact.claim is relation(value, symbol, bound)
