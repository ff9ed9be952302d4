"""To and from sympy, which is never asked to evaluate or decide anything."""

from __future__ import annotations

from collections.abc import Callable
from functools import reduce
from typing import Any, NamedTuple

import sympy
from sympy.core.function import AppliedUndef
from sympy.logic.boolalg import BooleanAtom, BooleanFunction

from pacproof.kernel.integers import floor
from pacproof.logic import ops
from pacproof.logic import term as t
from pacproof.logic.binding import APPLY, bind, body_at, fresh
from pacproof.logic.domain import domain, is_infinite
from pacproof.logic.operators import Function
from pacproof.logic.signature import OPS, Op
from pacproof.logic.term import Term
from pacproof.syntax.bridges.coordinates import without_vectors
from pacproof.syntax.bridges.foreign import (
    MAX_EXPANSION,
    Imported,
    already_evaluated,
    applied,
    check_sayable,
    inexact,
    plain_name,
    plainly_opened,
    qualified_name,
    restated,
    signature,
    unsayable,
)
from pacproof.syntax.errors import FormulaError
from pacproof.syntax.meaning import logarithm
from pacproof.theories.calculus import symbols as calculus
from pacproof.theories.calculus.symbols import INTEGRAL, integral
from pacproof.theories.elementary.symbols import PI, E, ceil, maximum, minimum
from pacproof.theories.functions import symbols as functions
from pacproof.theories.functions.symbols import PROD, product
from pacproof.theories.probability import symbols as probability_symbols
from pacproof.theories.probability.symbols import SURELY
from pacproof.theories.sums import symbols as sums
from pacproof.theories.sums.symbols import summation

# sympy has no such propositions. Its own probability assumes independence, so that is opaque too.
AlmostSurely = type("AlmostSurely", (BooleanFunction,), {"__module__": __name__})
Converges = type("Converges", (BooleanFunction,), {"__module__": __name__})
ForAll = type("ForAll", (BooleanFunction,), {"__module__": __name__})

_FUNCTIONS = [op for op in OPS.values() if isinstance(op, Function)]
_HEADS: dict[Op, Any] = {
    ops.ADD: sympy.Add,
    ops.MUL: sympy.Mul,
    ops.POW: sympy.Pow,
    ops.NOT: sympy.Not,
    ops.AND: sympy.And,
    ops.OR: sympy.Or,
    ops.IMPLIES: sympy.Implies,
    SURELY: AlmostSurely,
    ops.CONVERGES: Converges,
    **{function: getattr(sympy, function.sympy) for function in _FUNCTIONS if function.sympy},
}
_CONSTANTS = {E: sympy.E, PI: sympy.pi, t.INF: sympy.oo, t.NEG_INF: -sympy.oo}
_HARMLESS = frozenset({ops.NUM, ops.VAR, ops.ADD, ops.MUL})
"""Ops on which sympy's automatic evaluation can lose no domain and cannot take long."""


def term_to_sympy(term: Term) -> Any:
    """`term` as an unevaluated sympy expression over real and integer symbols.

    ``x/x`` is still ``x/x`` in it, until ``doit``, ``subs`` or pickling lets sympy evaluate it.
    """
    check_sayable("sympy", term)
    return _expression(without_vectors(term, "sympy"))


def _expression(term: Term) -> Any:
    if term in _CONSTANTS:
        return _CONSTANTS[term]
    match term.op:
        case ops.TRUE | ops.FALSE:
            return sympy.true if term is t.TRUE else sympy.false
        case ops.NUM:
            return sympy.Rational(int(term.value.p), int(term.value.q))
        case ops.VAR:
            return sympy.Symbol(term.name, **{"integer" if t.is_integer(term) else "real": True})
        case sums.SUM | functions.PROD | calculus.INTEGRAL | ops.FORALL | ops.AT:
            return _binder_to_sympy(term)
        case functions.MAX:
            return _maximum_to_sympy(term)
        case functions.SUP:
            raise unsayable("sympy", term, ": it has no supremum")
        case op if op is APPLY:
            name, *given = term.args
            kind = {"integer" if t.is_integer(term) else "real": True}
            return sympy.Function(name.name, **kind)(*map(_expression, given))
        case probability_symbols.MEAN if term.args[0].op is ops.IND:
            return sympy.Function("P", real=True)(_expression(term.args[0].args[0]))
    args = [_expression(arg) for arg in term.args]
    match term.op:
        case ops.RANDOM:
            return sympy.Function(term.name, real=True)(*args)
        case ops.UNSPECIFIED:
            return sympy.Function(qualified_name(term), real=True)(*args)
        case probability_symbols.MEAN:
            return sympy.Function("Mean", real=True)(*args)
        case ops.IND:
            return sympy.Piecewise((1, args[0]), (0, True), evaluate=False)
        case Function(to_sympy=express) if express:
            return express(sympy, *args)
        case ops.ISINT:
            return sympy.Eq(sympy.floor(args[0], evaluate=False), args[0], evaluate=False)
        case ops.REL:
            return sympy.Rel(*args, term.value, evaluate=False)
    return _HEADS[term.op](*args, evaluate=term.ops <= _HARMLESS)


def _binder_to_sympy(term: Term) -> Any:
    variable, inner = plainly_opened(term)
    index = _expression(variable)
    rest = [_expression(arg) for arg in term.args[1:]]
    if term.op is ops.AT:
        function = sympy.Lambda(
            index, _expression(t.indicator(inner) if inner.is_proposition else inner)
        )
        value = sympy.Function("at", real=True)(function, *rest)
        return sympy.Eq(value, 1, evaluate=False) if inner.is_proposition else value
    body = _expression(inner)
    if term.op is ops.FORALL:
        return ForAll(index, body)
    if term.op is INTEGRAL:
        return sympy.Integral(body, (index, *rest))
    _, lower, upper = term.args
    if not (is_infinite(lower) or is_infinite(upper)):
        # With its limits reversed, sympy negates a sum and inverts a product. Ours are empty.
        numerals = lower.op == upper.op == ops.NUM
        rest[1] = sympy.Max(rest[1], _expression(lower - 1), evaluate=numerals)
    return (sympy.Product if term.op is PROD else sympy.Sum)(body, (index, *rest))


def _maximum_to_sympy(term: Term) -> Any:
    _, lower, upper = term.args
    if not all(limit.op is ops.NUM and t.is_integer(limit) for limit in (lower, upper)):
        raise unsayable("sympy", term, ": its Max takes a list, so the limits must be numerals")
    indices = range(int(lower.value.p), int(upper.value.p) + 1)
    if not 0 < indices.stop - indices.start <= MAX_EXPANSION:
        raise unsayable("sympy", term, f": its Max takes 1 to {MAX_EXPANSION:,} terms here")
    return sympy.Max(*(_expression(body_at(term, i)) for i in indices), evaluate=False)


def _sum(*terms: Term) -> Term:
    """With the constant last, where people write it."""
    return t.add(*sorted(terms, key=lambda term: term.op is ops.NUM))


_BUILDERS: dict[Any, Callable[..., Term]] = {
    **{_HEADS[function]: function for function in _FUNCTIONS if function.sympy},
    **{getattr(sympy, name): build for f in _FUNCTIONS for name, build in f.from_sympy.items()},
    sympy.Add: _sum,
    sympy.Mul: t.mul,
    sympy.Pow: t.power,
    sympy.log: logarithm,
    sympy.ceiling: ceil,
    sympy.Min: lambda *terms: reduce(minimum, terms),
    sympy.Max: lambda *terms: reduce(maximum, terms),
    sympy.cosh: lambda x: applied("cosh", [x]),
    sympy.sinh: lambda x: applied("sinh", [x]),
    sympy.tanh: lambda x: applied("tanh", [x]),
    sympy.Not: t.negation,
    sympy.And: lambda *claims: t.conjunction(*_guards_first(claims)),
    sympy.Or: lambda *claims: t.disjunction(*_guards_first(claims)),
    sympy.Implies: t.implies,
}
_FROM_CONSTANTS = {constant: term for term, constant in _CONSTANTS.items()}
_PLAIN = sympy.Function("f").default_assumptions
_REAL = sympy.Function("f", real=True).default_assumptions
_INTEGER = sympy.Function("f", integer=True).default_assumptions
_SIGNS = (
    ("zero", True, "=="),
    ("positive", True, ">"),
    ("negative", True, "<"),
    ("nonnegative", True, ">="),
    ("nonpositive", True, "<="),
    ("zero", False, "!="),
)


class _Head(NamedTuple):
    """An undefined function, or the base of an Indexed."""

    arity: int
    kind: str


def from_sympy(expression: Any) -> Imported:
    """`expression` as syntax, with the assumptions of its symbols as hypotheses and kinds."""
    symbols: dict[str, Any] = {}
    syntax = restated(_term(expression, {}, symbols))
    hypotheses: list[Term] = []
    kinds, declared = {}, []
    for name, symbol in sorted(symbols.items()):
        if isinstance(symbol, _Head):
            declared.append((signature(name, symbol.arity), symbol.kind))
            continue
        hypotheses += _hypotheses(t.variable(name), symbol)
        # A symbol named e has been declared, so it is no slip for Euler's number.
        if symbol.is_integer or name == "e":
            kinds[name] = "int" if symbol.is_integer else "real"
    return Imported(syntax, tuple(map(restated, hypotheses)), kinds, tuple(declared))


def _guards_first(claims: tuple[Term, ...]) -> list[Term]:
    """sympy forgets the order of And and Or, so let the parts that are always defined guard."""
    return sorted(claims, key=lambda claim: domain(claim) is not t.TRUE)


def _term(node: Any, bound: dict[Any, Term], symbols: dict[str, Any]) -> Term:
    def read(part: Any) -> Term:
        return _term(part, bound, symbols)

    if isinstance(node, BooleanAtom):
        raise already_evaluated(node)
    if isinstance(node, sympy.Float):
        raise inexact(node)
    if isinstance(node, sympy.Rational):
        return t.num(int(node.p), int(node.q))
    if isinstance(node, sympy.Symbol):
        if node in bound:
            return bound[node]
        name = plain_name(node.name)
        if isinstance(known := symbols.setdefault(name, node), _Head) or known != node:
            raise FormulaError(f"two different symbols are named {name}: use one of them")
        return t.variable(name)
    if not node.args and node in _FROM_CONSTANTS:
        return _FROM_CONSTANTS[node]
    if isinstance(node, sympy.Rel):
        return t.relation(read(node.lhs), node.rel_op, read(node.rhs))
    if isinstance(node, sympy.Sum | sympy.Product | sympy.Integral):
        return _ranged(node, node.limits, bound, symbols)
    if node.func is ForAll:
        index = fresh("int" if node.args[0].is_integer else "real", bound.values())
        inner = _term(node.args[1], {**bound, node.args[0]: index}, symbols)
        return bind(ops.FORALL, index, inner)
    if isinstance(node, AppliedUndef | sympy.Indexed):
        args = node.indices if isinstance(node, sympy.Indexed) else node.args
        return applied(_function(node, len(args), symbols), map(read, args))
    if isinstance(node, sympy.Piecewise) and node.args[1:] == ((0, True),) and node.args[0][0] == 1:
        return t.indicator(read(node.args[0].cond))
    if node.func not in _BUILDERS:
        what = type(node).__name__
        raise FormulaError(f"sympy's {what} has no counterpart here: write the formula as text")
    return _BUILDERS[node.func](*map(read, node.args))


def _function(node: Any, arity: int, symbols: dict[str, Any]) -> str:
    own = node.base if isinstance(node, sympy.Indexed) else node.func
    if isinstance(node, sympy.Indexed):
        stated = _as_real(own.assumptions0)
        is_plain, is_whole = (stated == _as_real(kind) for kind in ({}, {"integer": True}))
    else:
        stated = own.default_assumptions
        is_plain, is_whole = stated in (_PLAIN, _REAL), stated == _INTEGER
    if not (is_plain or is_whole):
        raise FormulaError(f"state the assumptions of {own.name} as hypotheses instead")
    name, head = plain_name(own.name, function=True), _Head(arity, "int" if is_whole else "real")
    known = symbols.setdefault(name, head)
    if not isinstance(known, _Head) or known != head:
        raise FormulaError(f"two different symbols are named {name}: use one of them")
    return name


def _ranged(node: Any, limits: Any, bound: dict[Any, Term], symbols: dict[str, Any]) -> Term:
    if not limits:
        return _term(node.function, bound, symbols)
    *inner, (symbol, *ends) = limits
    if len(ends) != 2:
        raise FormulaError("an integral needs both of its limits")
    build = {sympy.Sum: summation, sympy.Product: product}.get(node.func, integral)
    index = fresh("real" if build is integral else "int", bound.values())
    body = _ranged(node, inner, {**bound, symbol: index}, symbols)
    lower, upper = (_term(end, bound, symbols) for end in ends)
    return build(index, body, lower, upper)


def _hypotheses(variable: Term, symbol: Any) -> list[Term]:
    """All that the assumptions of `symbol` say of a real number, but for being an integer."""
    assumed = _as_real(symbol.assumptions0)
    stated = {"integer": True} if symbol.is_integer else {}
    hypotheses = []
    for fact, value, relation in _SIGNS:
        if assumed.get(fact) is value:
            stated[fact] = value
            hypotheses.append(t.relation(variable, relation, 0))
            break
    for fact, relation in (("even", "=="), ("odd", "!=")):
        if assumed.get(fact) and not assumed.get("zero"):
            stated[fact] = True
            hypotheses.append(t.relation(2 * floor(variable / 2), relation, variable))
    if assumed != _as_real(stated):
        # Dropping one would let a counterexample through that the author had excluded.
        raise FormulaError(
            f"the assumptions of {symbol} cannot be stated as hypotheses: "
            "use only real, integer, even, odd and signs"
        )
    return hypotheses


def _as_real(assumptions: dict[str, bool]) -> dict[str, bool]:
    """What follows from `assumptions` for a real number; nothing if no real number has them."""
    if assumptions.get("real") is False:
        return {}
    try:
        return dict(sympy.Symbol("x", **{**assumptions, "real": True}).assumptions0)
    except ValueError:
        return {}
