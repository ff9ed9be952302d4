"""Take logarithms of both sides, or exponentiate both."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from math import lcm

from pacproof.kernel import Fact
from pacproof.kernel.axioms import axiom
from pacproof.kernel.integers import floor
from pacproof.kernel.normal_form import monomial_term
from pacproof.logic import ops
from pacproof.logic.term import ZERO, Term, add, eq, mul
from pacproof.search.algebra import all_atoms, canonical, constant, grouped, is_root, top_atoms
from pacproof.search.context import Context
from pacproof.search.prove.moves import Move, Task
from pacproof.search.prove.subjects import for_atom
from pacproof.theories.counting.symbols import factorial
from pacproof.theories.elementary.symbols import exp, log


def sides(context: Context, f: Term) -> tuple[Term, Term] | None:
    """`f` as A - B, where one of the two is a product with an exponential or a factorial in it."""
    # A claim with no variable gets here only if evaluation has met a tie.
    if not any(_is_exponential(a) or (a.op is exp and not f.free) for a in top_atoms(f)):
        return None
    if any(atom.op.converges or for_atom(atom).family == "mean" for atom in top_atoms(f)):
        return None
    groups = grouped(f, lambda a: a.op in (exp, factorial) or is_root(a))
    if len(groups) > 2:
        groups = grouped(f, _is_exponential)
    plus, minus = list[Term](), list[Term]()
    for monomial, coefficient in groups.items():
        signs = context.signs(coefficient)
        if {-1, 1} <= signs and len(groups) > 2:
            return None
        if {-1, 1} <= signs:
            positive = all(-1 in context.signs(c) for m, c in groups.items() if m != monomial)
        else:
            positive = -1 not in signs
        (plus if positive else minus).append(coefficient * monomial_term(monomial))
    if min(len(plus), len(minus)) != 1:
        return None
    return canonical(add(*plus)), canonical(-add(*minus))


def compared_logs(context: Context, f: Term, a: Term, b: Term, depth: int = 1) -> list[Fact]:
    """What ties the sign of ``f = a - b`` to that of ``log(a) - log(b)``."""
    return [context.use(axiom("log_order", a, b), depth), context.equal(f, a - b)]


def moves(task: Task) -> Iterator[Move]:
    found = sides(task.context, task.f) if task.symbol != "!=" else None
    if found is None:
        return
    a, b = found
    context = task.context

    def by_logs(depth: int) -> Fact:
        ties = compared_logs(context, task.f, a, b, min(depth, 1))
        proof = context.prove(task.of(log(a) - log(b)), depth)
        return context.conclude(task.claim, proof, *ties, opaque=(task.f, a, b, log(a), log(b)))

    if context.plausible(a > 0) and context.plausible(b > 0):
        products = all(len(grouped(side, _is_exponential)) == 1 for side in (a, b))
        easy = all(context.attempt(side > 0) for side in (a, b))
        words = ("Compare the logarithms of ", a, " and ", b, ".")
        yield Move("logarithms", by_logs, final=products and easy, say=lambda: words)
    elif task.is_order and context.plausible(a >= 0) and context.signs(b) > {1}:
        yield Move("", partial(context.by_cases, task.claim, [b <= 0, b > 0]), final=True)


def _is_exponential(atom: Term) -> bool:
    return atom.op in (exp, factorial) and bool(atom.free)


def exponentiate_to_polynomial(task: Task) -> Iterator[Move]:
    if all(not atom.free or atom.op is log for atom in top_atoms(task.f)):
        inner = (a for atom in top_atoms(task.f) for a in all_atoms(atom) if a is not atom)
        if all(a.op is ops.VAR or not a.free or is_root(a) for a in inner):
            yield from exponentiate(task)


def exponentiate(task: Task) -> Iterator[Move]:
    """A sum of logarithms with rational weights compares two products."""
    groups = grouped(task.f, lambda atom: atom.op is log and bool(atom.free))
    rest = groups.pop((), ZERO)
    weights = {m[0][0]: constant(c) for m, c in groups.items() if len(m) == 1 and m[0][1] == 1}
    rationals = {atom: w for atom, w in weights.items() if w is not None}
    if len(rationals) != len(groups) or not groups or task.symbol == "!=":
        return
    scale = lcm(*(int(w.q) for w in rationals.values()))
    if any(abs(w * scale) > 12 for w in rationals.values()):
        return
    if rest.free and floor not in rest.ops and len(groups) > 1:
        return
    a = mul(*(atom.args[0] ** (w * scale) for atom, w in rationals.items() if w > 0))
    b = mul(*(atom.args[0] ** (-w * scale) for atom, w in rationals.items() if w < 0))
    a, b = canonical(a * exp(scale * rest)), canonical(b)
    context = task.context

    def by_products(depth: int) -> Fact:
        proof = context.prove(task.of(a - b), depth)
        order = context.use(axiom("log_order", a, b), 1)
        same = context.prove(eq(scale * task.f, log(a) - log(b)))
        hidden = (task.f, a, b, log(a), log(b))
        return context.conclude(task.claim, proof, order, same, opaque=hidden)

    yield Move(
        "exponentiation",
        by_products,
        say=lambda: ("Exponentiate, which leaves ", task.of(a - b), "."),
    )
