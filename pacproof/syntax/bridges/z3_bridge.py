"""To and from z3, keeping clear of its integer division, its powers and its square root."""

from __future__ import annotations

import operator
from collections.abc import Callable
from fractions import Fraction
from functools import partial, reduce
from itertools import combinations, count
from typing import Any

import z3
from flint import fmpq

from pacproof.kernel.integers import floor
from pacproof.logic import ops
from pacproof.logic import term as t
from pacproof.logic.binding import APPLY, bind, body_at, fresh
from pacproof.logic.domain import between, domain
from pacproof.logic.signature import Op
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
from pacproof.theories.elementary.symbols import absolute, maximum, minimum
from pacproof.theories.functions.symbols import MAX, PROD, SUP, exists
from pacproof.theories.sums.symbols import SUM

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
_FOLDS: dict[Op, Callable[[list[Any]], Any]] = {
    SUM: lambda terms: z3.Sum(z3.RealVal(0), *terms),
    PROD: lambda terms: z3.Product(z3.RealVal(1), *terms),
    MAX: lambda terms: reduce(_ARITHMETIC[maximum], terms or [z3.RealVal(0)]),
}
_EXTREMES = count()


def term_to_z3(term: Term) -> Any:
    """`term` in z3's real arithmetic, or a `FormulaError` where z3 cannot say it.

    z3 gives ``1/0`` a value, so a proposition becomes "it is defined, and true". A number is
    right only where it is defined.
    """
    check_sayable("z3", term)
    if term.is_proposition:
        return _claim(without_vectors(t.conjunction(domain(term), term), "z3"))
    return _number(without_vectors(term, "z3"), None)


_unsayable = partial(unsayable, "z3")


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
        index, body = plainly_opened(term)
        return z3.ForAll([_constant(index)], _claim(body))
    if term.op is ops.CONVERGES and term.args[0].op is SUP:
        return z3.Exists(*_extreme(term.args[0]))
    if term.op not in (ops.REL, ops.ISINT):
        raise _unsayable(term)
    roots: list[tuple[Any, Any]] = []
    args = [_number(arg, roots) for arg in term.args]
    atom = z3.IsInt(*args) if term.op is ops.ISINT else _RELATIONS[term.value](*args)
    if not roots:
        return atom
    # A root or an extreme is unique where it is defined, so this is right under a negation too.
    unknowns, equations = zip(*roots, strict=True)
    return z3.Exists(list(unknowns), z3.And(*equations, atom))


def _number(term: Term, roots: list[tuple[Any, Any]] | None) -> Any:
    """`roots` collects an unknown for each root and each extreme, with what defines it."""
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
        case op if op is APPLY:
            name, *given = args
            sorts = [z3.IntSort() if s == "int" else z3.RealSort() for s in name.sort.split("->")]
            values = (_number(arg, roots) for arg in given)
            fitted = (z3.ToInt(v) if s.is_int() else v for v, s in zip(values, sorts, strict=False))
            return _real(z3.Function(name.name, *sorts)(*fitted))
        case op if op in _FOLDS and all(
            limit.op is ops.NUM and t.is_integer(limit) for limit in args[1:]
        ):
            lower, upper = (int(limit.value.p) for limit in args[1:])
            if upper - lower >= MAX_EXPANSION:
                raise _unsayable(term, ": it has too many terms")
            terms = (_number(body_at(term, index), roots) for index in range(lower, upper + 1))
            return _FOLDS[op](list(terms))
        case op if op in (MAX, SUP):
            if roots is None:
                raise _unsayable(term, " other than inside a comparison")
            roots.append(_extreme(term))
            return roots[-1][0]
    if term.op not in _ARITHMETIC:
        raise _unsayable(term)
    return _ARITHMETIC[term.op](*(_number(arg, roots) for arg in args))


def _extreme(term: Term) -> tuple[Any, Any]:
    """An unknown, and that it is this maximum or this supremum."""
    top, other = (t.variable(f"bound!{next(_EXTREMES)}") for _ in range(2))
    index, body = plainly_opened(term)
    body, condition = (
        body.args if term.op is SUP else (body, between(term.args[1], index, term.args[2]))
    )

    def bounds(number: Term) -> Term:
        return bind(ops.FORALL, index, t.implies(condition, body <= number))

    least = bind(ops.FORALL, other, t.implies(bounds(other), top <= other))
    attained = exists(index, t.conjunction(condition, t.eq(body, top)))
    return _constant(top), _claim(t.conjunction(bounds(top), least if term.op is SUP else attained))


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
    kinds, functions = {}, []
    for name, declaration in sorted(declarations.items()):
        kind = "int" if declaration.range() == z3.IntSort(declaration.ctx) else "real"
        if declaration.arity():
            functions.append((signature(name, declaration.arity()), kind))
        # A constant named e has been declared, so it is no slip for Euler's number.
        elif kind == "int" or name == "e":
            kinds[name] = kind
    return Imported(syntax, (), kinds, tuple(functions))


_Done = dict[int, tuple[Any, Term]]
"""By the id of an expression, which z3 would give to another if that one were not kept."""


def _quantified(node: Any, declarations: dict[str, Any], done: _Done) -> Term:
    sorts = [node.var_sort(place) for place in range(node.num_vars())]
    if node.is_lambda() or not all(map(z3.is_arith_sort, sorts)):
        raise FormulaError("a quantifier ranges over integers or reals: write the formula as text")
    constants, indices = [z3.FreshConst(sort) for sort in sorts], []
    for constant in constants:
        index = fresh("int" if constant.is_int() else "real", stem=f"t{constant.get_id()}")
        done[constant.get_id()] = constant, index
        indices.append(index)
    claim = _term(z3.substitute_vars(node.body(), *constants[::-1]), declarations, done)
    for index in reversed(indices):
        claim = bind(ops.FORALL, index, claim) if node.is_forall() else exists(index, claim)
    return claim


def _term(node: Any, declarations: dict[str, Any], done: _Done) -> Term:
    if node.get_id() in done:
        return done[node.get_id()][1]
    if z3.is_quantifier(node):
        return _quantified(node, declarations, done)
    if not z3.is_app(node):
        raise FormulaError("this variable is bound by no quantifier: pass the whole expression")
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
    done[node.get_id()] = node, term
    return term


def _was_a_float(value: Fraction) -> bool:
    """z3 turns Python's ``1/3`` into 0.3333333333333333: is `value` such a rounded decimal?"""
    if value.denominator == 1 or not 1e-300 < abs(value) < 1e300:
        return False
    rounded = float(value)
    digits = repr(abs(rounded)).partition("e")[0].replace(".", "").strip("0")
    return len(digits) >= 15 and Fraction(repr(rounded)) == value != Fraction(rounded)
