"""To and from sympy, which is never asked to evaluate or decide anything."""

from __future__ import annotations

from collections.abc import Callable
from functools import reduce
from typing import Any

import sympy
from sympy.core.function import AppliedUndef
from sympy.logic.boolalg import BooleanAtom, BooleanFunction

from pacproof.kernel.integers import floor
from pacproof.logic import ops
from pacproof.logic import term as t
from pacproof.logic.binding import body_at, fresh
from pacproof.logic.domain import domain, is_infinite
from pacproof.logic.operators import Function
from pacproof.logic.signature import OPS, Op
from pacproof.logic.term import Term
from pacproof.syntax.bridges.foreign import (
    Imported,
    already_evaluated,
    applied,
    inexact,
    plain_name,
    qualified_name,
    restated,
)
from pacproof.syntax.errors import FormulaError
from pacproof.syntax.meaning import logarithm
from pacproof.theories.calculus import symbols as calculus
from pacproof.theories.calculus.symbols import INTEGRAL, integral
from pacproof.theories.elementary.symbols import PI, E, ceil, maximum, minimum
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
    if term in _CONSTANTS:
        return _CONSTANTS[term]
    match term.op:
        case ops.TRUE | ops.FALSE:
            return sympy.true if term is t.TRUE else sympy.false
        case ops.NUM:
            return sympy.Rational(int(term.value.p), int(term.value.q))
        case ops.VAR:
            return sympy.Symbol(term.name, **{"integer" if t.is_integer(term) else "real": True})
        case sums.SUM | calculus.INTEGRAL | ops.FORALL | ops.AT:
            return _binder_to_sympy(term)
        case probability_symbols.MEAN if term.args[0].op is ops.IND:
            return sympy.Function("P", real=True)(term_to_sympy(term.args[0].args[0]))
    args = [term_to_sympy(arg) for arg in term.args]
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
    variable = fresh(term.value, term, stem="i" if term.value == "int" else "t")
    index, inner = term_to_sympy(variable), body_at(term, variable)
    rest = [term_to_sympy(arg) for arg in term.args[1:]]
    if term.op is ops.AT:
        function = sympy.Lambda(
            index, term_to_sympy(t.indicator(inner) if inner.is_proposition else inner)
        )
        value = sympy.Function("at", real=True)(function, *rest)
        return sympy.Eq(value, 1, evaluate=False) if inner.is_proposition else value
    body = term_to_sympy(inner)
    if term.op is ops.FORALL:
        return ForAll(index, body)
    if term.op is INTEGRAL:
        return sympy.Integral(body, (index, *rest))
    _, lower, upper = term.args
    if not (is_infinite(lower) or is_infinite(upper)):
        # sympy negates a sum whose limits are reversed. Ours is empty.
        numerals = lower.op == upper.op == ops.NUM
        rest[1] = sympy.Max(rest[1], term_to_sympy(lower - 1), evaluate=numerals)
    return sympy.Sum(body, (index, *rest))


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
_SIGNS = (
    ("zero", True, "=="),
    ("positive", True, ">"),
    ("negative", True, "<"),
    ("nonnegative", True, ">="),
    ("nonpositive", True, "<="),
    ("zero", False, "!="),
)


def from_sympy(expression: Any) -> Imported:
    """`expression` as syntax, with the assumptions of its symbols as hypotheses and kinds."""
    symbols: dict[str, Any] = {}
    syntax = restated(_term(expression, {}, symbols))
    hypotheses: list[Term] = []
    kinds = {}
    for name, symbol in sorted(symbols.items()):
        hypotheses += _hypotheses(t.variable(name), symbol)
        # A symbol named e has been declared, so it is no slip for Euler's number.
        if symbol.is_integer or name == "e":
            kinds[name] = "int" if symbol.is_integer else "real"
    return Imported(syntax, tuple(map(restated, hypotheses)), kinds)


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
        if symbols.setdefault(name, node) != node:
            raise FormulaError(f"two different symbols are named {name}: use one of them")
        return t.variable(name)
    if not node.args and node in _FROM_CONSTANTS:
        return _FROM_CONSTANTS[node]
    if isinstance(node, sympy.Rel):
        return t.relation(read(node.lhs), node.rel_op, read(node.rhs))
    if isinstance(node, sympy.Sum | sympy.Integral):
        return _ranged(node, node.limits, bound, symbols)
    if isinstance(node, AppliedUndef):
        if node.func.default_assumptions not in (_PLAIN, _REAL):
            raise FormulaError(f"state the assumptions of {node.name} as hypotheses instead")
        return applied(plain_name(node.name, function=True), map(read, node.args))
    if isinstance(node, sympy.Piecewise) and node.args[1:] == ((0, True),) and node.args[0][0] == 1:
        return t.indicator(read(node.args[0].cond))
    if node.func not in _BUILDERS:
        what = type(node).__name__
        raise FormulaError(f"sympy's {what} has no counterpart here: write the formula as text")
    return _BUILDERS[node.func](*map(read, node.args))


def _ranged(node: Any, limits: Any, bound: dict[Any, Term], symbols: dict[str, Any]) -> Term:
    if not limits:
        return _term(node.function, bound, symbols)
    *inner, (symbol, *ends) = limits
    if len(ends) != 2:
        raise FormulaError("an integral needs both of its limits")
    is_sum = isinstance(node, sympy.Sum)
    index = fresh("int" if is_sum else "real", bound.values())
    body = _ranged(node, inner, {**bound, symbol: index}, symbols)
    lower, upper = (_term(end, bound, symbols) for end in ends)
    return (summation if is_sum else integral)(index, body, lower, upper)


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
