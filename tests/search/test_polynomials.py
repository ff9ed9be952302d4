"""Certificates for polynomials, each beside a near miss for which there must be none."""

from contextlib import suppress
from itertools import chain

import pytest
from flint import fmpq

from pacproof import prove
from pacproof.kernel import Refused
from pacproof.kernel.derivation import derivation, replayed
from pacproof.search.algebra import canonical, gap
from pacproof.search.context import Context
from pacproof.search.prove import prover
from pacproof.search.prove.moves import Task
from pacproof.search.prove.polynomials import gram
from pacproof.search.prove.polynomials.problem import ring_of
from pacproof.search.prove.strategies import polynomials
from pacproof.search.session import Session
from pacproof.syntax.scope import Scope

POSITIVE = "a > 0; b > 0; c > 0"
SCHUR = "a^3 + b^3 + c^3 + {}*a*b*c >= a^2*(b + c) + b^2*(a + c) + c^2*(a + b)"
BY_COEFFICIENTS = {
    "a form": (POSITIVE, SCHUR, "3", "2.99"),
    "weak signs": ("a >= 0; b >= 0; c >= 0", SCHUR, "3", "2.99"),
    "a simplex": (f"{POSITIVE}; a + b + c == 1", "a*b + b*c + c*a - 2*a*b*c <= {}", "7/27", "1/4"),
    "a box": ("0 <= a <= 1; 0 <= b <= 2", "a^3*b^3*(1 - a)*(2 - b) <= {}", "1/5", "1/6"),
    "a triangle's sides": (
        "a + b > c; b + c > a; c + a > b",
        "(a + b - c)*(b + c - a)*(c + a - b) <= {}*a*b*c",
        "1",
        "0.99",
    ),
    "a sphere": (f"{POSITIVE}; a^2 + b^2 + c^2 == 3", "a^2*b^2*c^2 <= {}", "1", "0.99"),
    "a product of 1": (f"{POSITIVE}; a*b*c == 1", "a + b + c >= {}", "3", "3.01"),
    "a strict claim": (POSITIVE, "a^3 + b^3 + c^3 > {}*a*b*c", "2.9", "3"),
}
BY_SQUARES = {
    "a tight form": ("", "a^4 + b^4 + c^4 + d^4 >= {}*a*b*c*d", "4", "4.001"),
    "a multiplier": ("", "a^4*b^2 + a^2*b^4 + c^6 >= {}*a^2*b^2*c^2", "3", "3.001"),
    "irrational ties": ("", "(a^2 + b^2 + c^2)^2 >= {}*(a^3*b + b^3*c + c^3*a)", "3", "3.001"),
    "an orthant": (POSITIVE, SCHUR, "3", "2.999"),
    "a ball": ("a^2 + b^2 + c^2 <= 3", "a*b*c + a + b + c <= {}", "4.1", "3.999"),
    "an equation": ("a^4 + b^4 + c^2 == 3", "a*b + c <= {}", "2.13", "2.12"),
    "a strict claim": ("", "a^4 + b^4 + {} > 4*a*b", "2.01", "2"),
}


def squares(task):
    return chain(polynomials.squares(task), polynomials.late_squares(task))


def certificate(strategy, given, claim):
    scope = Scope(implicit=True)
    conditions = [scope.claim(text) for text in given.split(";") if text]
    wanted = scope.claim(claim)
    context = Context(Session(prover.prove, 60), conditions, variables=wanted.free)
    task = Task(context, canonical(gap(wanted)), wanted.value.replace("<", ">"))
    for move in strategy(task):
        with suppress(Refused):
            fact = move.run(0)
            assert fact.claim is task.claim
            assert fact.hypotheses <= {*conditions}
            return fact
    return None


@pytest.mark.parametrize(
    ("strategy", "case"),
    [pytest.param(polynomials.coefficients, c, id=name) for name, c in BY_COEFFICIENTS.items()]
    + [pytest.param(squares, c, id=f"squares: {name}") for name, c in BY_SQUARES.items()],
)
def test_the_true_claim_has_a_certificate_that_replays_and_its_near_miss_none(strategy, case):
    given, claim, right, wrong = case
    fact = certificate(strategy, given, claim.format(right))
    inferences, [position] = derivation([fact])
    assert replayed(inferences, position).claim is fact.claim
    assert certificate(strategy, given, claim.format(wrong)) is None


def test_a_singular_gram_matrix_is_recovered_exactly():
    x, y, z = ring_of(3).gens()
    target = (x - y / 3) ** 2 + 2 * (y - fmpq(5, 7) * z) ** 2
    block = gram.Block(x**0, (x, y, z))
    [found] = gram.squares(target, [block], lambda p: dict(p.terms()), lambda: None)
    assert len(found) == 2
    assert all(c > 0 for c, _ in found)
    assert sum(c * root**2 for c, root in found) == target


def test_a_short_sum_of_squares_is_shown():
    found = prove("a^4 + b^4 + c^4 + d^4 >= 4*a*b*c*d")
    assert (found.verdict, found.method) == ("proved", "a sum of squares")
    assert "(a^2 - b^2)^2/3" in str(found.explanation[0]).partition("It is")[2]


def test_a_sum_of_quotients_is_proved_from_its_numerator():
    found = prove("a/(b + c) + b/(a + c) + c/(a + b) >= 3/2", POSITIVE.split(";"))
    assert (found.verdict, found.method) == ("proved", "signs of coefficients")


ONE_STEP = [
    "L > 0",
    "f1 - f0 + dot(h, g)/L <= -norm(g - h)^2/(2*L)",
    "f0 <= dot(g, x) - norm(g)^2/(2*L)",
    "f1 <= dot(h, x - g/L) - norm(h)^2/(2*L)",
]


@pytest.mark.parametrize(("share", "verdict"), [("6", "proved"), ("7", "refuted")])
def test_the_tight_rate_of_a_gradient_step_needs_squares_of_vectors(share, verdict):
    kinds = dict.fromkeys("xgh", "vector")
    assert prove(f"f1 <= L*norm(x)^2/{share}", ONE_STEP, kinds, timeout=30).verdict == verdict
