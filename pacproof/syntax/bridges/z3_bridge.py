"""To and from z3, keeping clear of its integer division, its powers and its square root."""

from __future__ import annotations

import operator
from collections.abc import Callable
from fractions import Fraction
from itertools import combinations
from typing import Any

import z3
from flint import fmpq

from pacproof.kernel.integers import floor
from pacproof.logic import ops
from pacproof.logic import term as t
from pacproof.logic.binding import body_at, opened
from pacproof.logic.domain import domain
from pacproof.logic.signature import Op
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
from pacproof.syntax.printers.quoting import describe
from pacproof.theories.elementary.symbols import absolute, maximum, minimum
from pacproof.theories.sums import symbols as sums

MAX_EXPANSION = 1000
"""Factors of a power, or terms of a sum, that are written out."""

_RELATIONS = {
    "<": operator.lt,
    "<=": operator.le,
    "==": operator.eq,
    "!=": operator.ne,
    ">=": operator.ge,
    ">": operator.gt,
}
_CONNECTIVES = {ops.NOT: z3.Not, ops.AND: z3.And, ops.OR: z3.Or, ops.IMPLIES: z3.Implies}
_ARITHMETIC: dict[Op, Callable[..., Any]] = {
    ops.ADD: z3.Sum,
    ops.MUL: z3.Product,
    absolute: lambda x: z3.If(x >= 0, x, -x),
    minimum: lambda x, y: z3.If(x <= y, x, y),
    maximum: lambda x, y: z3.If(x >= y, x, y),
    floor: lambda x: z3.ToReal(z3.ToInt(x)),
}


def term_to_z3(term: Term) -> Any:
    """`term` in z3's real arithmetic, or a `FormulaError` where z3 cannot say it.

    z3 gives ``1/0`` a value, so a proposition becomes "it is defined, and true". A number is
    right only where it is defined.
    """
    if term.is_proposition:
        return _claim(t.conjunction(domain(term), term))
    return _number(term, None)


def _unsayable(term: Term, why: str = "") -> FormulaError:
    return FormulaError(f"z3 cannot express {describe(term)}{why}")


def _constant(variable: Term) -> Any:
    return (z3.Int if t.is_integer(variable) else z3.Real)(variable.name)


def _real(value: Any) -> Any:
    return z3.ToReal(value) if value.is_int() else value


def _claim(term: Term) -> Any:
    if term.op in (ops.TRUE, ops.FALSE):
        return z3.BoolVal(term is t.TRUE)
    if term.op in _CONNECTIVES:
        return _CONNECTIVES[term.op](*map(_claim, term.args))
    if term.op is ops.FORALL:
        index, body = opened(term)
        return z3.ForAll([_constant(index)], _claim(body))
    if term.op not in (ops.REL, ops.ISINT):
        raise _unsayable(term)
    roots: list[tuple[Any, Any]] = []
    args = [_number(arg, roots) for arg in term.args]
    atom = z3.IsInt(*args) if term.op is ops.ISINT else _RELATIONS[term.value](*args)
    if not roots:
        return atom
    # A root is unique where it is defined, so this is right under a negation too.
    unknowns, equations = zip(*roots, strict=True)
    return z3.Exists(list(unknowns), z3.And(*equations, atom))


def _number(term: Term, roots: list[tuple[Any, Any]] | None) -> Any:
    """`roots` collects an unknown for each root, with the equation that defines it."""
    args = term.args
    match term.op:
        case ops.NUM:
            return z3.RealVal(str(term.value))
        case ops.VAR:
            return _real(_constant(term))
        case ops.IND:
            return z3.If(_claim(args[0]), z3.RealVal(1), z3.RealVal(0))
        case ops.UNSPECIFIED:
            sort = z3.IntSort() if t.is_integer(term) else z3.RealSort()
            function = z3.Function(qualified_name(term), *(z3.RealSort() for _ in args), sort)
            return _real(function(*(_number(arg, roots) for arg in args)))
        case ops.POW if args[1].op is ops.NUM:
            return _power(term, roots)
        case sums.SUM if all(limit.op is ops.NUM and t.is_integer(limit) for limit in args[1:]):
            lower, upper = (int(limit.value.p) for limit in args[1:])
            if upper - lower >= MAX_EXPANSION:
                raise _unsayable(term, ": it has too many terms")
            terms = (_number(body_at(term, index), roots) for index in range(lower, upper + 1))
            return z3.Sum(z3.RealVal(0), *terms)
    if term.op not in _ARITHMETIC:
        raise _unsayable(term)
    return _ARITHMETIC[term.op](*(_number(arg, roots) for arg in args))


def _power(term: Term, roots: list[tuple[Any, Any]] | None) -> Any:
    exponent = term.args[1].value
    times, degree = abs(int(exponent.p)), int(exponent.q)
    if max(times, degree) > MAX_EXPANSION:
        raise _unsayable(term, ": the exponent is too large")
    base = _number(term.args[0], roots)
    if degree > 1:
        if roots is None:
            raise _unsayable(term, " other than inside a comparison")
        root = z3.FreshReal("root")
        roots.append((root, z3.And(root >= 0, z3.Product([root] * degree) == base)))
        base = root
    product = z3.RealVal(1) if times == 0 else base if times == 1 else z3.Product([base] * times)
    return z3.RealVal(1) / product if exponent < 0 else product


def _choice(condition: Term, then: Term, otherwise: Term) -> Term:
    if then.is_proposition:
        return t.disjunction(
            t.conjunction(condition, then), t.conjunction(t.negation(condition), otherwise)
        )
    if domain(then) is not t.TRUE or domain(otherwise) is not t.TRUE:
        raise FormulaError("a branch of this If may be undefined: state each case with implies")
    return t.indicator(condition) * then + t.indicator(t.negation(condition)) * otherwise


def _comparison(symbol: str) -> Callable[..., Term]:
    def build(*terms: Term) -> Term:
        if terms[0].is_proposition:
            raise FormulaError("only numbers can be compared: write Implies in both directions")
        return t.conjunction(*(t.relation(a, symbol, b) for a, b in combinations(terms, 2)))

    return build


_BUILDERS: dict[int, Callable[..., Term]] = {
    z3.Z3_OP_ADD: t.add,
    z3.Z3_OP_SUB: lambda first, *rest: t.add(first, *(-term for term in rest)),
    z3.Z3_OP_UMINUS: operator.neg,
    z3.Z3_OP_MUL: t.mul,
    z3.Z3_OP_DIV: operator.truediv,
    z3.Z3_OP_POWER: t.power,
    z3.Z3_OP_TO_REAL: t.lift,
    z3.Z3_OP_TO_INT: floor,
    z3.Z3_OP_IS_INT: lambda x: t.eq(floor(x), x),
    z3.Z3_OP_ITE: _choice,
    z3.Z3_OP_LT: _comparison("<"),
    z3.Z3_OP_LE: _comparison("<="),
    z3.Z3_OP_EQ: _comparison("=="),
    z3.Z3_OP_DISTINCT: _comparison("!="),
    z3.Z3_OP_GE: _comparison(">="),
    z3.Z3_OP_GT: _comparison(">"),
    z3.Z3_OP_NOT: t.negation,
    z3.Z3_OP_AND: t.conjunction,
    z3.Z3_OP_OR: t.disjunction,
    z3.Z3_OP_IMPLIES: t.implies,
}


def from_z3(expression: Any) -> Imported:
    """`expression` as syntax, with its integer constants as kinds."""
    declarations: dict[str, Any] = {}
    syntax = restated(_term(expression, declarations, {}))
    kinds = {
        name: "int" if declaration.range() == z3.IntSort(declaration.ctx) else "real"
        for name, declaration in sorted(declarations.items())
        if declaration.arity() == 0
    }
    # A constant named e has been declared, so it is no slip for Euler's number.
    return Imported(syntax, (), {n: kind for n, kind in kinds.items() if kind == "int" or n == "e"})


def _term(node: Any, declarations: dict[str, Any], done: dict[int, Term]) -> Term:
    if node.get_id() in done:
        return done[node.get_id()]
    if not z3.is_app(node):
        raise FormulaError("leave out the quantifier: a claim is about all values of its variables")
    if z3.is_true(node) or z3.is_false(node):
        raise already_evaluated(node)
    if z3.is_int_value(node) or z3.is_rational_value(node):
        exact = fmpq(node.as_string())
        value = Fraction(int(exact.p), int(exact.q))
        if _was_a_float(value):
            raise inexact(float(value))
        return t.num(exact)
    declaration = node.decl()
    kind = declaration.kind()
    if kind in (z3.Z3_OP_IDIV, z3.Z3_OP_MOD, z3.Z3_OP_REM):
        raise FormulaError(
            "z3's / and % on integers round: write ToReal(a)/ToReal(b) for the quotient, "
            "or ToInt of that for its floor"
        )
    is_name = kind == z3.Z3_OP_UNINTERPRETED and z3.is_arith(node)
    if not is_name and kind not in _BUILDERS:
        what = f"{declaration.name()} of sort {node.sort()}"
        raise FormulaError(f"z3's {what} has no counterpart here: write the formula as text")
    args = [_term(child, declarations, done) for child in node.children()]
    if is_name:
        name = plain_name(declaration.name(), function=bool(args))
        if not declarations.setdefault(name, declaration).eq(declaration):
            raise FormulaError(f"two different symbols are named {name}: use one of them")
        term = applied(name, args) if args else t.variable(name)
    else:
        term = _BUILDERS[kind](*args)
    done[node.get_id()] = term
    return term


def _was_a_float(value: Fraction) -> bool:
    """z3 turns Python's ``1/3`` into 0.3333333333333333: is `value` such a rounded decimal?"""
    if value.denominator == 1 or not 1e-300 < abs(value) < 1e300:
        return False
    rounded = float(value)
    digits = repr(abs(rounded)).partition("e")[0].replace(".", "").strip("0")
    return len(digits) >= 15 and Fraction(repr(rounded)) == value != Fraction(rounded)
