"""Vectors as combinations of their simplest parts, and inner products multiplied out."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from pacproof.kernel import Fact, detach, instantiate, parts
from pacproof.kernel.arithmetic import arithmetic, rewrite
from pacproof.kernel.axioms import axiom, indicator_axiom
from pacproof.kernel.normal_form import monomial_term, normal, tidy_arguments
from pacproof.logic import ops
from pacproof.logic.binding import APPLY, LAMBDA, body_at, opened
from pacproof.logic.term import (
    ONE,
    ZERO,
    Term,
    add,
    eq,
    implies,
    is_integer,
    num,
    ordered,
    subterms,
    variable,
)
from pacproof.search.algebra import canonical, constant, inverses, separated
from pacproof.search.prove.structured.quantifiers import new_variable
from pacproof.theories.elementary.symbols import absolute
from pacproof.theories.functions.symbols import applied
from pacproof.theories.sums.tactics.linearity import (
    FIRST,
    INDEX,
    LAST,
    WRITTEN_OUT,
    is_finite,
    peeled,
)
from pacproof.theories.vectors.rules import (
    bilinear,
    coordinates,
    euclidean,
    exchange,
    orthonormal,
    summed_dot,
)
from pacproof.theories.vectors.symbols import (
    DOT,
    NORM,
    NULL,
    PLUS,
    SCALED,
    TWO,
    UNIT,
    VECTOR_SUM,
    combination,
    dimension,
    dot,
    lies_in,
    minus,
    norm,
    plus,
    same,
    scaled,
    vector_sum,
)

if TYPE_CHECKING:
    from pacproof.search.context import Context
    from pacproof.search.prove.structured.expansion import Expander

U, V, W = (variable(f"{name}'", "vector") for name in ("one", "other", "third"))
FACTOR, _EACH = variable("factor'"), variable("each'", "int->vector")


@lru_cache(maxsize=20_000)
def components(vector: Term) -> Mapping[Term, Term]:
    """The coefficient of each vector in it that is no sum or multiple. It is only a guess."""
    found: dict[Term, list[Term]] = {}
    for c, part in combination(vector):
        for atom, d in _of_part(part).items():
            found.setdefault(atom, []).append(c * d)
    totals = {atom: canonical(add(*found[atom])) for atom in ordered(found)}
    return {atom: c for atom, c in totals.items() if c is not ZERO}


def _of_part(part: Term) -> Mapping[Term, Term]:
    if part.op is not VECTOR_SUM or part.loose or not is_finite(part):
        return {tidy_vectors(part): ONE}
    _, lower, upper = part.args
    if (length := constant(upper - lower + 1)) is not None and length <= WRITTEN_OUT:
        return components(plus(*(body_at(part, lower + k) for k in range(int(length.p)))))
    i, body = opened(part)
    return {
        tidy_arguments(vector_sum(i, scaled(monomial_term(monomial), atom), lower, upper))[0]: c
        for atom, coefficient in components(body).items()
        for monomial, c in separated(coefficient, lambda factor: i in factor.free).items()
    }


def combined(coefficients: Mapping[Term, Term]) -> Term:
    return plus(*(scaled(c, atom) for atom, c in coefficients.items()))


@lru_cache(maxsize=20_000)
def tidy_vectors(term: Term) -> Term:
    """`term` with its arguments in normal form, and those that are vectors as their components."""

    def walk(part: Term) -> Term:
        if part.op is APPLY:
            args = (combined(components(a)) if a.sort == "vector" else a for a in part.args)
            return part.rebuilt(args)
        return part.rebuilt(map(walk, part.args)) if APPLY in part.ops else part

    return tidy_arguments(walk(term))[0]


def equal_vectors(context: Context, u: Term, v: Term, prove: Callable[[Term], Fact]) -> Fact:
    """That two vectors are the same, from a proof that their difference is orthogonal to any."""
    any_vector = new_variable(context, "vector", u, v, stem="w")
    return instantiate(prove(eq(dot(minus(u, v), any_vector), 0)), {any_vector: minus(u, v)})


@cache
def _orthogonal() -> Fact:
    facts = [exchange(dot(U, W), U, V), bilinear(minus(U, V), W)]
    return arithmetic(implies(same(U, V), eq(dot(minus(U, V), W), 0)), facts)


def orthogonal(equation: Fact, u: Term, v: Term, other: Term) -> Fact:
    """From ``u == v``, that their difference is orthogonal to `other`."""
    return detach(instantiate(_orthogonal(), {U: u, V: v, W: other}), equation)


def by_expansion(expander: Expander, u: Term, v: Term, *known: Callable[[Term], Fact]) -> Fact:
    """That u and v are the same. Each of the `known` gives a fact about any vector."""

    def prove(claim: Term) -> Fact:
        [any_vector] = claim.free - u.free - v.free
        facts = [fact(any_vector) for fact in known]
        sides = [side for c in (claim, *(fact.claim for fact in facts)) for side in c.args]
        facts += filter(None, map(expander.equation, sides))
        opaque = inverses(*(fact.claim for fact in facts))
        return expander.context.conclude(claim, *facts, opaque=opaque)

    return equal_vectors(expander.context, u, v, prove)


@cache
def _peeled() -> Fact:
    whole, rest = (vector_sum(INDEX, applied(_EACH, INDEX), FIRST, end) for end in (LAST, LAST - 1))
    both = plus(rest, applied(_EACH, LAST))
    across = summed_dot(whole, W)
    facts = [
        bilinear(minus(whole, both), W),
        across,
        summed_dot(rest, W),
        peeled(across.claim.args[1]),
    ]
    proof = arithmetic(implies(FIRST <= LAST, eq(dot(minus(whole, both), W), 0)), facts)
    return instantiate(proof, {W: minus(whole, both)})


def peeled_vectors(total: Term) -> Fact:
    """If the range is not empty, a sum of vectors is that of the others plus its last."""
    body, lower, upper = total.args
    return instantiate(_peeled(), {_EACH: Term(LAMBDA, (body,), "int"), FIRST: lower, LAST: upper})


def is_power_of_norm(term: Term) -> bool:
    """Whether it is the pth power of the norm for p."""
    return term.op is ops.POW and term.args[0].op is NORM and term.args[0].args[1] is term.args[1]


def _without_root(context: Context, atom: Term) -> Fact:
    length, p = atom.args
    size = dimension(length.args[0])
    root = context.use(coordinates(length, ONE if size is None else size))
    total = root.claim.args[1].args[0]
    facts = [
        axiom("power_of_power", total, 1 / p, p),
        context.evident(total >= 0),
        context.evident(p > 0),
    ]
    if p.op is ops.NUM and is_integer(p):
        facts.append(axiom("root", total, p))
    return context.conclude(eq(atom, total), rewrite(atom, [root]), *facts)


def multiplied_out(expander: Expander, atom: Term) -> Fact | None:
    context = expander.context
    if is_power_of_norm(atom):
        squared = atom.args[1] is TWO
        return (
            parts(euclidean(atom.args[0].args[0]))[1] if squared else _without_root(context, atom)
        )
    if atom.op is NORM and atom.args[1] is not TWO:
        size = dimension(atom.args[0])
        return context.use(coordinates(atom, ONE if size is None else size))
    if atom.op is not DOT:
        return None
    u, v = atom.args
    if {u.op, v.op} & {PLUS, SCALED}:
        return bilinear(u, v)
    if VECTOR_SUM in (u.op, v.op):
        return summed_dot(u, v) if u.op is VECTOR_SUM else summed_dot(v, u)
    if u.op is UNIT and v.op is UNIT:
        return _of_units(context, u, v)
    size = dimension(u)
    if size in expander.dimensions and UNIT not in (u.op, v.op) and lies_in(v, size):
        return context.use(coordinates(atom, size))
    return None


def _of_units(context: Context, u: Term, v: Term) -> Fact:
    fact = context.use(orthonormal(u.args[0], v.args[0], u.args[1]))
    if (apart := constant(u.args[0] - v.args[0])) is None:
        return fact
    product, indicator = fact.claim.args
    return arithmetic(eq(product, int(apart == 0)), [fact, indicator_axiom(indicator.args[0])])


@cache
def _homogeneous() -> Fact:
    longer = scaled(FACTOR, U)
    facts = [euclidean(U), euclidean(longer), bilinear(longer, longer), axiom("abs", FACTOR)]
    return arithmetic(eq(norm(longer), absolute(FACTOR) * norm(U)), facts)


def _common_factor(coefficients: Mapping[Term, Term]) -> Term:
    """One that leaves the first coefficient positive, and none of them longer."""
    first, *others = map(normal, coefficients.values())
    shared = tuple(f for f in first.factors if all(f in form.factors for form in others))
    return monomial_term(shared, first.coefficient)


def with_plain_vectors(expander: Expander, atom: Term) -> Fact | None:
    """Put a combination of components for a vector in a norm, or under a function."""
    if atom.op is NORM:
        return _plain_norm(expander, atom)
    for part in subterms(atom):
        for old in part.args if part.op is APPLY else ():
            if (
                old.sort == "vector"
                and not old.loose
                and (new := combined(components(old))) is not old
            ):
                return detach(exchange(atom, old, new), by_expansion(expander, old, new))
    return None


def _plain_norm(expander: Expander, atom: Term) -> Fact | None:
    context, old = expander.context, atom.args[0]
    if old is NULL:
        return arithmetic(eq(atom, 0), [euclidean(old), bilinear(old, old)])
    found = components(old)
    factor = _common_factor(found) if found else ONE
    plain = combined({part: canonical(c / factor) for part, c in found.items()})
    if (new := scaled(factor, plain)) is not old:
        step = detach(exchange(atom, old, new), by_expansion(expander, old, new))
    elif factor is ONE:
        return None
    else:
        step = None
    if factor is ONE:
        return step
    outside = instantiate(_homogeneous(), {FACTOR: factor, U: plain})
    if factor.op is ops.NUM:
        value = num(abs(factor.value)) * norm(plain)
        outside = context.chain(outside, context.equal(outside.claim.args[1], value))
    return context.chain(step, outside) if step else outside
