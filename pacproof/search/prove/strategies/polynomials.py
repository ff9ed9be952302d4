"""Certificates for a polynomial's sign: coefficients that are not negative, and sums of squares."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice, product

from pacproof.kernel import Fact
from pacproof.logic import ops
from pacproof.search import budgets
from pacproof.search.algebra import monomials, top_atoms
from pacproof.search.explanation import Parts
from pacproof.search.prove.moves import Move, Task, once
from pacproof.search.prove.polynomials import reductions
from pacproof.search.prove.polynomials.coefficients import by_coefficients
from pacproof.search.prove.polynomials.problem import Problem, is_algebraic, posed
from pacproof.search.prove.polynomials.reductions import Reduction

_Method = Callable[[Problem], tuple[Fact, Parts]]


def coefficients(task: Task) -> Iterator[Move]:
    for reduction, is_local in product(_reduced(task)[0], (False, True)):
        method = partial(by_coefficients, is_local=is_local)
        yield Move("signs of coefficients", once(partial(_through, task, reduction, method)))


def squares(task: Task) -> Iterator[Move]:
    return _squares(task) if _is_too_hard_for_z3(task) else iter(())


def late_squares(task: Task) -> Iterator[Move]:
    """z3 mostly copes with a low degree, and a root is better removed by squaring."""
    return iter(()) if _is_too_hard_for_z3(task) else _squares(task)


def _is_too_hard_for_z3(task: Task) -> bool:
    is_polynomial = all(atom.op is ops.VAR for atom in top_atoms(task.f))
    return is_polynomial and any(sum(k for _, k in m) > 3 for m in monomials(task.f))


def _squares(task: Task) -> Iterator[Move]:
    on_orthants, others = _reduced(task)
    for raised, reduction in product(range(budgets.RAISED + 1), on_orthants[:1] or others):
        method = partial(_by_squares, raised=raised)
        yield Move("a sum of squares", once(partial(_through, task, reduction, method)))


def _by_squares(problem: Problem, raised: int) -> tuple[Fact, Parts]:
    with problem.context.session.uncounted():  # most runs never need the solver, which is large
        from pacproof.search.prove.polynomials.squares import by_squares

    return by_squares(problem, raised)


def _reduced(task: Task) -> tuple[list[Reduction], list[Reduction]]:
    """The weak inequalities that would do: those on an orthant, and the others."""

    def reduce() -> tuple[list[Reduction], list[Reduction]]:
        whole = Reduction(posed(task.context, task.f, task.symbol))
        plain = reductions.without_equations(whole.problem)
        orthants = map(plain.then, islice(reductions.orthants(plain.problem), 2))
        return _weakened(*orthants), _weakened(plain)

    if not (task.is_order and task.f.free and is_algebraic(task.f)):
        return [], []
    return task.context.memo(("polynomials", task.claim), reduce)


def _weakened(*found: Reduction) -> list[Reduction]:
    return [r.then(weak) for r in found if (weak := reductions.weakened(r.problem))]


def _through(task: Task, reduction: Reduction, method: _Method) -> Fact:
    session = task.context.session
    mark, methods = len(session.trail), len(session.methods)
    proof, words = method(reduction.problem)
    proof = reduction.back(proof)
    del session.trail[mark:], session.methods[methods:]
    session.remark(mark, lambda: ("Show ", task.claim, ". ", *reduction.words, *words))
    same = task.context.equal(task.f, proof.claim.args[0])
    return task.context.conclude(task.claim, proof, same, opaque=same.claim.args)
