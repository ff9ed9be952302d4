"""The signs of factorials and binomial coefficients, and how fast a factorial grows."""

from __future__ import annotations

from pacproof.kernel import Fact
from pacproof.kernel.arithmetic import arithmetic
from pacproof.kernel.axioms import axiom, both, either
from pacproof.kernel.enclosure import compute
from pacproof.logic.domain import integer, natural
from pacproof.logic.term import Term, eq, implies
from pacproof.theories.calculus.tactics.slopes import X, Y, lemma, lemma_about
from pacproof.theories.counting.symbols import binomial, factorial
from pacproof.theories.sums.tactics.inductions import M, N, at_whole_numbers, inductively


@lemma
def factorial_positive() -> Fact:
    known = compute(eq(factorial(0), 1)), axiom("factorial_step", N)
    fact = inductively(factorial(N) >= 1, 0, *known)
    return at_whole_numbers(implies(natural(X), factorial(X) >= 1), fact, {N: X})


@lemma_about(X, Y)
def binomial_sign() -> Fact:
    def sign(n: Term, k: Term) -> Term:
        return both(binomial(n, k) >= 0, either(k < 0, k > n, binomial(n, k) >= 1))

    known = [axiom("binomial_inside", N, M), axiom("binomial_outside", N, M)]
    known += map(factorial_positive, (N, M, N - M))
    fact = arithmetic(implies(N >= 0, sign(N, M)), known)
    claim = implies(both(natural(X), integer(Y)), sign(X, Y))
    return at_whole_numbers(claim, fact, {N: X, M: Y})


@lemma_about(X, Y, N)
def _power_order() -> Fact:
    claim = implies(both(X >= 0, X <= Y), both(X**N >= 0, X**N <= Y**N))
    return inductively(claim, 0, axiom("power_sum", X, N, 1), axiom("power_sum", Y, N, 1))


@lemma_about(X, Y)
def factorial_order() -> Fact:
    """Each factor of y! that x! lacks is between x + 1 and y."""

    def between(m: Term, n: Term) -> Term:
        least, most = (factorial(m) * factor ** (n - m) for factor in (m + 1, n))
        return both(least <= factorial(n), factorial(n) <= most)

    known = [axiom("power_sum", factor, N - M, 1) for factor in (M + 1, N + 1)]
    known += [axiom("factorial_step", N), _power_order(N, N + 1, N - M)]
    known += map(factorial_positive, (M, N))
    fact = inductively(implies(M >= 0, between(M, N)), M, *known)
    claim = implies(both(natural(X), integer(Y), X <= Y), between(X, Y))
    return at_whole_numbers(claim, fact, {M: X, N: Y})
