"""Which terms mean something. No rule takes, and no fact states, any other.

`Term` will hold anything: ``x*oo`` as a limit, a proposition in a sum, or an integer index at 1/2.
"""

from __future__ import annotations

from functools import lru_cache

from flint import fmpq

from pacproof.logic.domain import is_infinite
from pacproof.logic.term import BINDERS, SIGNS, Term, is_integer

ORDERINGS = frozenset(SIGNS) - {"!="}
"""The relations that survive adding up, and so pass to sums, integrals and means."""

_SORTS = ("int", "real")
_OF_NUMBERS = {
    "pi": 0,
    **dict.fromkeys(("exp", "log", "abs", "floor", "factorial", "Phi", "mean", "isint"), 1),
    **dict.fromkeys(("pow", "min", "max", "binomial"), 2),
}
_OF_PROPOSITIONS = {"true": 0, "false": 0, "not": 1, "ind": 1, "surely": 1, "implies": 2}
_PARAMETERS = {"binomial": 2, "normal": 2, "any": 0, "event": 0}


def is_number(term: Term) -> bool:
    """Whether `term` is a real number that refers to no binder outside it."""
    return not term.loose and _number(term)


def is_fixed(term: Term) -> bool:
    """Whether `term` is a number that does not depend on the outcome."""
    return is_number(term) and not term.random


def is_statement(term: Term) -> bool:
    """Whether `term` is a proposition that refers to no binder outside it."""
    return not term.loose and _proposition(term)


def _number(term: Term) -> bool:
    return _formed(term) and not term.is_proposition


def _proposition(term: Term) -> bool:
    return _formed(term) and term.is_proposition


@lru_cache(maxsize=200_000)
def _formed(term: Term) -> bool:
    op, args, value = term.op, term.args, term.value
    if op in _OF_NUMBERS:
        return value is None and len(args) == _OF_NUMBERS[op] and all(map(_number, args))
    if op in _OF_PROPOSITIONS:
        return value is None and len(args) == _OF_PROPOSITIONS[op] and all(map(_proposition, args))
    if op in BINDERS:
        return value in _SORTS and bool(args) and _binds(term) and _sorted(args[0], 0, value)
    match op:
        case "add" | "mul":
            return bool(args) and all(map(_number, args))
        case "rel":
            return value in SIGNS and len(args) == 2 and all(map(_number, args))
        case "and" | "or":
            return bool(args) and all(map(_proposition, args))
        case "num":
            return not args and type(value) is fmpq
        case "var":
            return not args and len(value) == 2 and value[1] in _SORTS
        case "bound":
            return not args and len(value) == 2 and value[0] >= 0
        case "unspecified":
            return len(value) == 3 and value[2] in _SORTS and all(map(_number, args))
        case "random":
            fixed = all(_number(arg) and not arg.random for arg in args)
            return (
                len(value) == 2 and len(args) >= _PARAMETERS.get(value[1], len(args) + 1) and fixed
            )
        case "converges":
            return len(args) == 1 and args[0].op in ("sum", "integral", "mean") and _formed(args[0])
    return False


def _binds(term: Term) -> bool:
    body, *rest = term.args
    if term.op == "forall":
        return not rest and _proposition(body)
    if term.op == "at":
        fits = all(_number(x) and (term.value == "real" or is_integer(x)) for x in rest)
        return len(rest) == 1 and fits and _formed(body)
    limits = len(rest) == 2 and all(is_infinite(end) or _number(end) for end in rest)
    return limits and (term.op == "sum") == (term.value == "int") and _number(body)


@lru_cache(maxsize=20_000)
def _sorted(term: Term, depth: int, sort: str) -> bool:
    """Whether the index that is bound `depth` binders up has `sort` wherever it occurs."""
    if term.loose <= depth:
        return True
    if term.op == "bound":
        return bool(term.value[0] != depth or term.value[1] == sort)
    binds = term.op in BINDERS
    return all(_sorted(arg, depth + (binds and i == 0), sort) for i, arg in enumerate(term.args))
