"""The bound ``cosh(u) <= exp(u^2/2)``, for a claim that has its two exponentials only as a sum."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from pacproof.kernel import Fact, cut, instantiate, parts
from pacproof.kernel.arithmetic import arithmetic
from pacproof.kernel.axioms import axiom
from pacproof.logic.binding import fresh, substitute
from pacproof.logic.term import ZERO, Term, conjunction
from pacproof.search.algebra import all_atoms, canonical, mentions
from pacproof.search.explanation import Parts
from pacproof.search.prove.moves import Move, Task
from pacproof.theories.calculus.tactics.slopes import T, X, around_root, lemma
from pacproof.theories.elementary.symbols import exp


def _cosh(u: Term) -> Term:
    return (exp(u) + exp(-u)) / 2


@lemma
def cosh_range() -> Fact:
    """The ratio of the two sides falls away from 0, since tanh lies between 0 and its argument."""
    rising = [axiom("exp_order", T, -T)]
    excess = T * (exp(T) + exp(-T)) - exp(T) + exp(-T)
    sign = instantiate(around_root(excess, ZERO, crosses=True, known=rising), {X: T})
    known = [sign, axiom("exp_positive", -(T**2) / 2)]
    ratio = around_root(1 - _cosh(T) * exp(-(T**2) / 2), ZERO, crosses=False, known=known)
    half = X**2 / 2
    upper = [ratio, axiom("exp_sum", half, -half), axiom("exp_positive", half)]
    lower = [axiom("exp_tangent", u, 0) for u in (X, -X)]
    return arithmetic(conjunction(_cosh(X) >= 1, _cosh(X) <= exp(half)), [*upper, *lower])


def moves(task: Task) -> Iterator[Move]:
    context = task.context
    found = [atom for atom in all_atoms(task.f) if atom.op is exp and atom.free]
    for place, atom in enumerate(found if task.is_order else ()):
        (u,) = atom.args
        if (mirror := exp(canonical(-u))) not in found[:place]:
            continue
        c = fresh("real", task.f, context.variables, context.hypotheses, stem="y")
        g = canonical(substitute(task.f, {mirror: 2 * c - atom}))
        ends = (substitute(g, {c: end}) for end in (exp(u**2 / 2), exp(ZERO)))
        if not mentions(g, atom) and all(context.plausible(task.of(end)) for end in ends):
            yield Move("bounds on cosh", partial(_within_range, task, u, c, g))


def _within_range(task: Task, u: Term, c: Term, g: Term, depth: int) -> Fact:
    """`g` is the claim's term with `c` for the hyperbolic cosine."""
    context, bounds = task.context, cosh_range(u)
    mark = len(context.session.trail)
    proof = context.assuming(c >= 1, c <= exp(u**2 / 2)).prove(task.of(g), depth)
    context.session.remark(mark, None, {c: _cosh(u)})
    words: Parts = ("Use ", _cosh(u) <= exp(canonical(u**2 / 2)), ".")
    context.session.remark(mark, partial(tuple, words))
    return cut(instantiate(proof, {c: _cosh(u)}), *parts(bounds))
