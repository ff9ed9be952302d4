"""Bound variables and substitution, without capture.

Code outside this module never handles a de Bruijn index: it builds a binder from a variable and a
body, and takes one apart with `body_at`.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import lru_cache

from pacproof.logic import ops
from pacproof.logic.signature import Op, Sort
from pacproof.logic.term import TRUE, Operand, Term, is_integer, lift, variable


def fresh(sort: Sort, *avoid: Term | Iterable[Term], stem: str = "t") -> Term:
    """A variable that is free in none of `avoid`, and that no user can write."""
    terms = [t for item in avoid for t in ((item,) if isinstance(item, Term) else item)]
    taken = {var.name for term in terms for var in term.free}
    name = f"{stem}'"
    while name in taken:
        name += "'"
    return variable(name, sort)


def forall(index: Term, claim: Term) -> Term:
    return TRUE if claim is TRUE else bind(ops.FORALL, index, claim)


def bind(op: Op, index: Term, body: Operand, *rest: Operand) -> Term:
    """The term in which `op` binds the variable `index` in `body`."""
    if index.op is not ops.VAR:
        raise ValueError("only a variable can be bound")
    return Term(op, (_close(lift(body), index, 0), *map(lift, rest)), index.value[1])


@lru_cache(maxsize=20_000)
def _close(term: Term, index: Term, depth: int) -> Term:
    if index not in term.free:
        return term
    if term is index:
        return Term(ops.BOUND, (), (depth, index.value[1]))
    binds = term.op.binds
    return term.rebuilt(
        _close(arg, index, depth + (binds and i == 0)) for i, arg in enumerate(term.args)
    )


@lru_cache(maxsize=20_000)
def _open(term: Term, value: Term, depth: int) -> Term:
    if term.loose <= depth:
        return term
    if term.op is ops.BOUND:
        return value
    binds = term.op.binds
    return term.rebuilt(
        _open(arg, value, depth + (binds and i == 0)) for i, arg in enumerate(term.args)
    )


def body_at(binder: Term, value: Operand) -> Term:
    """The body of `binder`, with `value` for its index."""
    value = lift(value)
    if not binder.op.binds or binder.loose or value.loose or value.is_proposition:
        raise ValueError("only a whole binder can be opened, and only at a number")
    if binder.value == "int" and not is_integer(value):
        raise ValueError(f"{value!r} is not known to be an integer")
    if not value.random:
        return _open(binder.args[0], value, 0)
    index = fresh(binder.value, binder, value)
    return at_random(_open(binder.args[0], index, 0), index, value)


def opened(binder: Term, *avoid: Term | Iterable[Term]) -> tuple[Term, Term]:
    """A fresh variable, and the body of `binder` in terms of it."""
    index = fresh(binder.value, binder, *avoid, stem="i" if binder.value == "int" else "t")
    return index, body_at(binder, index)


def substitute(term: Term, values: Mapping[Term, Term]) -> Term:
    """Replace subterms, all at once. To put a random term for a variable, use `at_random`."""
    if any(new.random and not old.random for old, new in values.items()):
        raise ValueError("a random term cannot stand for one that is not random")
    only_variables = all(old.op is ops.VAR for old in values)
    done = dict(values)

    def walk(part: Term) -> Term:
        if not part.args or (only_variables and part.free.isdisjoint(values)):
            return done.get(part, part)
        if part not in done:
            done[part] = part.rebuilt(map(walk, part.args))
        return done[part]

    return walk(term)


def at_random(term: Term, index: Term, value: Term) -> Term:
    """`term` as a function of `index`, evaluated at the random `value`.

    Plain substitution would be wrong: with g(k) = P(B > k), g(M) is random, and P(B > M) is not.
    """
    if index not in term.free:
        return term
    if term is index:
        return value
    if term.op is ops.RANDOM:
        raise ValueError(f"the parameters of {term.name} must not be random")
    if term.op.binds or term.op.averages or term.op is ops.CONVERGES:
        return bind(ops.AT, index, term, value)
    return term.rebuilt(at_random(arg, index, value) for arg in term.args)
