"""Means of several variables that no finite space lists, by way of the means of one at a time."""

from __future__ import annotations

from collections.abc import Hashable
from contextlib import suppress
from functools import reduce

from pacproof.kernel.oracles.interval import Undefined, Unsure
from pacproof.kernel.oracles.point import Point
from pacproof.logic import ops
from pacproof.logic.binding import body_at
from pacproof.logic.domain import is_infinite
from pacproof.logic.mentions import mentioned, random_variables, symbol
from pacproof.logic.term import Term, add, mul, num
from pacproof.theories.elementary.symbols import exp, maximum

_HIGHEST_POWER = 4


def written_out(point: Point, term: Term) -> Term:
    """`term` with its finite ranges in full, and with numerals that tell its members apart."""
    if not term.random:
        return term
    if term.op is ops.RANDOM:
        return term.rebuilt(_numeral(point, arg) for arg in term.args)
    if not (term.op.binds or term.op.conditional):
        return term.rebuilt(written_out(point, arg) for arg in term.args)
    name, limits = term.op.name, term.args[1:]
    if name in ("sum", "prod", "greatest") and not any(x.random or is_infinite(x) for x in limits):
        with suppress(Undefined):  # which a guard may keep from being reached
            indices = point.through(limits[0], limits[1], term)
            point.spend(len(indices) * term.size)
            parts = [written_out(point, body_at(term, i)) for i in indices]
            if name != "greatest":
                return add(*parts) if name == "sum" else mul(*parts)
            if parts:
                return reduce(maximum, parts)
    raise Unsure("a family of random variables")


def _numeral(point: Point, term: Term) -> Term:
    with suppress(Unsure, Undefined):
        return num(point.exact(term))
    return term


def source(point: Point, variable: Term) -> Hashable:
    """Variables whose sources differ are independent. That of all the listed ones is None."""
    law, space = variable.law, point.world.outcomes
    if not point.world.apart or law is None or law.is_arbitrary:
        return None
    if space and symbol(variable) in mentioned(*space[0][1]):
        return None
    try:
        return symbol(variable), *map(point.exact, variable.args[len(law.parameters) :])
    except Undefined:
        raise Unsure("an index that has no value may be guarded") from None


def separated(point: Point, term: Term) -> Term:
    """The mean `term` in terms of simpler means. If those exist, it does, and has that value."""
    (body,) = term.args
    point.spend(1 + body.size // 16)
    if body.op is ops.ADD:
        return add(*(term.rebuilt([arg]) for arg in body.args))
    factors = _factors(body)
    own = [{source(point, x) for x in random_variables(factor)} for factor in factors]
    for sources in own:
        inside = [f for f, its in zip(factors, own, strict=True) if its and its <= sources]
        outside = [f for f, its in zip(factors, own, strict=True) if its.isdisjoint(sources)]
        if inside and outside and len(inside) + len(outside) == len(factors):
            return term.rebuilt([mul(*inside)]) * term.rebuilt([mul(*outside)])
    for place, factor in enumerate(factors):
        if factor.op is ops.ADD and len(own[place]) > 1:
            others = [*factors[:place], *factors[place + 1 :]]
            return add(*(term.rebuilt([mul(part, *others)]) for part in factor.args))
    raise Unsure("the joint distribution is not known")


def _factors(term: Term) -> list[Term]:
    """Of which it is the product. They are defined just where it is."""
    if len(random_variables(term)) < 2:
        return [term]
    if term.op is ops.MUL:
        return [factor for arg in term.args for factor in _factors(arg)]
    if term.op is ops.POW and term.args[1] in map(num, range(2, _HIGHEST_POWER + 1)):
        return _factors(term.args[0]) * int(term.args[1].value.p)
    return [*map(exp, _summands(term.args[0]))] if term.op is exp else [term]


def _summands(term: Term) -> list[Term]:
    if term.op is ops.ADD:
        return [summand for arg in term.args for summand in _summands(arg)]
    if term.op is ops.MUL and len(varying := [arg for arg in term.args if arg.random]) == 1:
        fixed = [arg for arg in term.args if not arg.random]
        return [mul(*fixed, summand) for summand in _summands(varying[0])]
    return [term]
