"""Powers with an integer exponent, by induction on it."""

from __future__ import annotations

from pacproof.kernel import Fact, instantiate
from pacproof.kernel.arithmetic import arithmetic
from pacproof.kernel.axioms import axiom, both, either, same_order
from pacproof.kernel.integers import floor
from pacproof.logic.term import ZERO, Term, eq, implies, ne, num
from pacproof.theories.calculus.tactics.slopes import X, Y, lemma_about
from pacproof.theories.sums.tactics.inductions import M, N, inductively


def _step(base: Term) -> Fact:
    return axiom("power_sum", base, N, 1)


def _inverse(base: Term) -> Fact:
    return axiom("power_sum", base, N, -N)


@lemma_about(M, N)
def integer_power() -> Fact:
    after, product = M ** (N + 1), M * floor(M**N)
    gaps = (
        axiom("integer_gap", floor(after), product - 1),
        axiom("integer_gap", product, floor(after)),
    )
    return inductively(eq(M**N, floor(M**N)), 0, _step(M), axiom("floor", after), *gaps)


@lemma_about(X, Y, N)
def power_product() -> Fact:
    claim, bases = eq((X * Y) ** N, X**N * Y**N), (X, Y, X * Y)
    upwards = inductively(claim, 0, *map(_step, bases))
    known = upwards, instantiate(upwards, {N: -N}), *map(_inverse, bases)
    return arithmetic(implies(either(ne(X * Y, 0), N >= 0), claim), known)


@lemma_about(N)
def power_parity() -> Fact:
    def at(n: Term) -> Term:
        return eq((-1) ** n, 1 - 2 * (n - 2 * floor(n / 2)))

    halves = [axiom("floor", n / 2) for n in (N, N + 1, -N, -N - 1)]
    halves += [axiom("integer_gap", floor((n + 1) / 2), floor(n / 2)) for n in (N, -N - 1)]
    steps = _step(num(-1)), axiom("power_sum", -1, -N, -1)
    outwards = inductively(both(at(N), at(-N)), 0, *steps, *halves)
    return arithmetic(at(N), [outwards, instantiate(outwards, {N: -N})])


@lemma_about(X, N)
def power_signs() -> Fact:
    """An even power is not negative, and an odd one has the sign of its base."""
    half, even, odd = X**N, X ** (2 * N), X ** (2 * N + 1)
    known = [axiom("power_sum", X, N, N), axiom("power_sum", X, 2 * N, 1)]
    known.append(inductively(implies(ne(X, 0), ne(half, 0)), 0, _step(X)))
    return arithmetic(implies(N >= 0, both(even >= 0, same_order(X, ZERO, odd, ZERO))), known)
