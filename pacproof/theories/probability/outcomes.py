"""Putting random terms for variables at one outcome. What a mean encloses does not see it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence

from pacproof.kernel import Refused, require
from pacproof.logic import ops
from pacproof.logic.binding import APPLY, at_random, bind, body_at, is_borel, opened, substitute
from pacproof.logic.signature import ENCLOSING, VALUES, accepts
from pacproof.logic.term import Term, is_integer, subterms
from pacproof.theories.functions.symbols import MAX, PROD
from pacproof.theories.sums.symbols import SUM
from pacproof.theories.vectors.symbols import VECTOR_SUM

RANGED = (SUM, VECTOR_SUM, PROD, MAX)


def under_binders(term: Term, change: Callable[[Term], Term], avoid: Iterable[Term] = ()) -> Term:
    """`term` with each argument changed. A bound index is then a variable, free in no `avoid`."""
    if not term.op.binds:
        return term.rebuilt(map(change, term.args))
    index, body = opened(term, avoid)
    return bind(term.op, index, change(body), *map(change, term.args[1:]))


def is_outcomewise(term: Term) -> bool:
    """Whether its value at an outcome is a Borel function of those of its parts there."""
    if term.op.binds:
        return term.value == "int" and term.op in (*RANGED, ops.FORALL, ops.AT)
    return term.op not in ENCLOSING and term.op not in (ops.RANDOM, ops.CONVERGES)


def is_jointly_measurable(term: Term, index: Term) -> bool:
    """Whether it is a measurable function of the pair of `index` and the outcome.

    A family with a real index, or a conditional mean, is fixed for one index at a time.
    """
    opaque = {*ENCLOSING, ops.RANDOM, ops.UNSPECIFIED, ops.AT, ops.CONVERGES}
    reached = (part.op for part in subterms(term) if index in part.free)
    return is_integer(index) or (is_borel(term, index) and opaque.isdisjoint(reached))


def at_outcome(term: Term, index: Term, value: Term) -> Term:
    """What `at_random` means, with `value` as far inside sums and quantifiers as it can go."""
    require(index.op is ops.VAR and accepts(index.sort, value.sort), "a value of another sort")
    require(not term.loose and not value.loose and index.sort in VALUES, "not whole terms")
    if not value.random:
        return substitute(term, {index: value})
    require(is_borel(term, index), "not a Borel function")

    def walk(part: Term) -> Term:
        if part is not index and index in part.free and is_outcomewise(part):
            return under_binders(part, walk, (index, value))
        try:
            return at_random(part, index, value)
        except ValueError as error:
            raise Refused(str(error)) from None

    return walk(term)


def pushed_in(term: Term) -> Term:
    """`term` with each function that stands at a random argument written by `at_outcome`."""
    if ops.AT not in term.ops:
        return term
    term = under_binders(term, pushed_in)
    if term.op is not ops.AT:
        return term
    if not term.args[1].random:
        return body_at(term, term.args[1])
    index, body = opened(term)
    return at_outcome(body, index, term.args[1])


def along_outcome(term: Term, values: Sequence[tuple[Term, tuple[Term, ...], Term]]) -> Term:
    """`term` where each number, vector or sequence has the value that a term has at the outcome."""
    given = {variable: (parameters, value) for variable, parameters, value in values}
    require(len(given) == len(values), "a variable has two values")
    for variable, (parameters, value) in given.items():
        require(all(x.op is ops.VAR and is_integer(x) for x in parameters), "not an integer index")
        require(len({*parameters}) == len(parameters), "an index is repeated")
        sort = "int->" * len(parameters) + value.sort
        fits = variable.op is ops.VAR and value.sort in VALUES and accepts(variable.sort, sort)
        require(fits, "a value of another sort")
        require(not value.loose and value.free.isdisjoint(given), "a value mentions a variable")
    sequences = {variable for variable, (parameters, _) in given.items() if parameters}
    avoid = [*given, *(value for _, value in given.values())]

    def walk(part: Term) -> Term:
        if sequences.isdisjoint(part.free):
            return part
        if part.op is APPLY and part.args[0] in sequences:
            parameters, value = given[part.args[0]]
            indices = [walk(arg) for arg in part.args[1:]]
            require(not any(index.random for index in indices), "a random index")
            return substitute(value, dict(zip(parameters, indices, strict=True)))
        require(is_outcomewise(part) and part.op is not ops.VAR, "a sequence inside a mean")
        return under_binders(part, walk, avoid)

    term = walk(term)
    for variable, (parameters, value) in given.items():
        term = term if parameters else at_outcome(term, variable, value)
    return term
