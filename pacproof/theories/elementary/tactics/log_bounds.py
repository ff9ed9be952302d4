"""Rational bounds on log that are tight at 1, each proved from the sign of a derivative."""

from __future__ import annotations

from pacproof.kernel import Fact
from pacproof.kernel.axioms import axiom, same_order
from pacproof.logic.term import ONE, Term
from pacproof.theories.calculus.tactics.slopes import T, X, around_root, lemma, restated
from pacproof.theories.elementary.symbols import log, sqrt


@lemma
def log_pade() -> Fact:
    def bound(x: Term) -> Term:
        return 2 * (x - 1) / (x + 1)

    sign = around_root(log(T) - bound(T), ONE, crosses=True, domain=X > 0)
    return restated(sign, same_order(X, ONE, log(X), bound(X)), X > 0)


@lemma
def log_pade_upper() -> Fact:
    def bound(x: Term) -> Term:
        return (x - 1) * (x + 5) / (4 * x + 2)

    sign = around_root(bound(T) - log(T), ONE, crosses=False, domain=X > 0)
    return restated(sign, log(X) <= bound(X), X > 0)


@lemma
def log_root() -> Fact:
    def bound(x: Term) -> Term:
        return (x - 1) / sqrt(x)

    root = [axiom("root", T, 2)]
    sign = around_root(bound(T) - log(T), ONE, crosses=True, domain=X > 0, known=root)
    return restated(sign, same_order(X, ONE, bound(X), log(X)), X > 0, known=[axiom("root", X, 2)])
