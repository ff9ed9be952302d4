"""Bound variables and substitution, without capture.

Code outside this module never handles a de Bruijn index: it builds a binder from a variable and a
body, and takes one apart with `body_at`.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import lru_cache

from pacproof.logic import ops
from pacproof.logic.signature import ENCLOSING, VALUES, IllSorted, Op, Sort, accepts
from pacproof.logic.term import TRUE, Operand, Term, is_integer, lift, subterms, variable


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
def _open(term: Term, value: Term | int, depth: int) -> Term:
    """Put `value` for the index at `depth`; or with an int, move `term` under so many binders."""
    if term.loose <= depth:
        return term
    if term.op is ops.BOUND:
        level, sort = term.value
        if isinstance(value, Term) and level == depth:
            return _open(value, depth, 0)
        return Term(ops.BOUND, (), (level + (-1 if isinstance(value, Term) else value), sort))
    binds = term.op.binds
    return term.rebuilt(
        _open(arg, value, depth + (binds and i == 0)) for i, arg in enumerate(term.args)
    )


def body_at(binder: Term, value: Operand) -> Term:
    """The body of `binder`, with `value` for its index."""
    value = lift(value)
    if not binder.op.binds or binder.loose or value.loose or value.is_proposition:
        raise ValueError("only a whole binder can be opened, and only at a number or a vector")
    if not accepts(binder.value, value.sort):
        wanted = "an integer" if binder.value == "int" else f"a {binder.value}"
        raise ValueError(f"{value!r} is not known to be {wanted}")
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
    A member of a family at a random integer is taken outcome by outcome, and has no law.
    """
    if index not in term.free:
        return term
    if term is index:
        return value
    if term.op is ops.RANDOM and not is_integer(index):
        raise ValueError(f"the parameters of {term.name} must not be random")
    if not (term.is_proposition or is_borel(term, index)):
        raise ValueError("a Sup or a forall over the reals has no mean at a random argument")
    if term.op.binds or term.op in ENCLOSING or term.op in (ops.CONVERGES, ops.RANDOM):
        return bind(ops.AT, index, term, value)
    return term.rebuilt(at_random(arg, index, value) for arg in term.args)


def is_borel(term: Term, index: Term) -> bool:
    """Whether the form of `term` shows it to be a Borel function of `index`."""
    wild = (part for part in subterms(term) if not part.op.measurable and part.value != "int")
    passed = any(part.op is ops.AT and index in part.free for part in subterms(term))
    return is_integer(index) or not any(index in p.free or (passed and p.loose) for p in wild)


def _abstraction(args: ops.Args, value: Sort) -> Sort | None:
    fits = len(args) == 1 and args[0].sort.endswith(VALUES) and not args[0].random
    return f"{value}->{args[0].sort}" if fits else None


def _application(args: ops.Args, value: None) -> Sort | None:
    *parameters, result = args[0].sort.split("->") if args else [""]
    fits = value is None and len(parameters) == len(args) - 1 > 0
    return result if fits and all(map(accepts, parameters, (a.sort for a in args[1:]))) else None


def _expanded(function: Term, *args: Term) -> Term | None:
    if function.op is not LAMBDA:
        return None
    enclosing = any(op in ENCLOSING or op is ops.CONVERGES for op in function.ops)
    if any(arg.random for arg in args) and (enclosing or ops.AT in function.ops):
        raise IllSorted("a mean in a function would average over its random argument too")
    for arg in args:
        if function.op is not LAMBDA:
            raise IllSorted("a function has a formula for all its parameters, or for none")
        function = _open(function.args[0], arg, 0)
    return function


LAMBDA = Op(name="lambda", sort=_abstraction, binds=True)
APPLY = Op(name="apply", sort=_application, reduced=_expanded)
"""A function at its arguments. One that has a formula is expanded, so what stays is a variable."""
