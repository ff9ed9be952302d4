"""The ops of the logic itself, and the sorts of the terms that each makes.

=============  ===================  ==========================================================
op             value                args
=============  ===================  ==========================================================
NUM            the rational
VAR            (name, sort)
BOUND          (index, sort)
INF                                 ``oo``. ``-oo`` is the product of -1 and that
ADD, MUL                            any number of terms
POW                                 base, exponent; also division and roots
IND                                 a proposition: 1 where it holds, else 0
AT             sort of the index    body, argument: a function evaluated at a random argument
RANDOM         (name, law)          the law's parameters, then the indices of a family
UNSPECIFIED    (name, owner, sort)  all that it may depend on
TRUE, FALSE
REL            < <= == != >= >      two terms
NOT AND OR IMPLIES                  propositions, guarding from left to right
ISINT                               one term
FORALL         sort of the index    body
CONVERGES                           a sum, integral or mean that does so absolutely, or a Sup
=============  ===================  ==========================================================
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeAlias

from flint import fmpq

from pacproof.logic.signature import LAWS, NUMBERS, VALUES, Law, Op, TermSort, accepts

if TYPE_CHECKING:
    from pacproof.logic.term import Term

Args: TypeAlias = "tuple[Term, ...]"
Sorting: TypeAlias = Callable[[Args, Any], TermSort | None]


def numbers(args: Args) -> TermSort | None:
    """The sort that all of them have, if they are numbers."""
    sort: TermSort = "int"
    for arg in args:
        if arg.sort == "real":
            sort = "real"
        elif arg.sort != "int":
            return None
    return sort


def of_propositions(count: int | None, result: TermSort = "proposition") -> Sorting:
    """For an op that takes so many propositions, or with None any number but none."""

    def sort(args: Args, value: Any) -> TermSort | None:
        counted = bool(args) if count is None else len(args) == count
        fits = counted and value is None and all(arg.is_proposition for arg in args)
        return result if fits else None

    return sort


def _is_labelled(value: Any, *kinds: type) -> bool:
    return type(value) is tuple and tuple(map(type, value)) == kinds


def _numeral(args: Args, value: Any) -> TermSort | None:
    return None if args or type(value) is not fmpq else "int" if value.q == 1 else "real"


def _variable(args: Args, value: Any) -> TermSort | None:
    fits = _is_labelled(value, str, str) and {*value[1].split("->")} <= {*VALUES}
    return value[1] if fits and not args else None


def _bound(args: Args, value: Any) -> TermSort | None:
    fits = _is_labelled(value, int, str) and value[0] >= 0 and value[1] in VALUES
    return value[1] if fits and not args else None


def _sum(args: Args, value: Any) -> TermSort | None:
    return numbers(args) if args and value is None else None


def _product(args: Args, value: Any) -> TermSort | None:
    if len(args) == 2 and args[1].op is INF and args[0].op is NUM and args[0].value == -1:
        return "limit" if value is None else None
    return _sum(args, value)


def _power(args: Args, value: Any) -> TermSort | None:
    if len(args) != 2 or (sort := _sum(args, value)) is None:
        return None
    return sort if args[1].op is NUM and args[1].value >= 0 else "real"


def _at(args: Args, value: Any) -> TermSort | None:
    fits = len(args) == 2 and value in VALUES and accepts(value, args[1].sort)
    if fits and value != "int" and args[0].random and any(op.conditional for op in args[0].ops):
        return None  # it would depend on a choice of uncountably many versions
    return args[0].sort if fits and args[0].sort in (*VALUES, "proposition") else None


def _random(args: Args, value: Any) -> TermSort | None:
    law: Law | None = value[1] if _is_labelled(value, str, Law) else None
    if law is None or LAWS.get(law.name) is not law:
        return None
    fixed = numbers(args) and not any(arg.random for arg in args)
    return law.sort if fixed and len(args) >= len(law.parameters) else None


def _unspecified(args: Args, value: Any) -> TermSort | None:
    fits = _is_labelled(value, str, str, str) and value[2] in NUMBERS
    return value[2] if fits and numbers(args) else None


def _relation(args: Args, value: Any) -> TermSort | None:
    fits = len(args) == 2 and value in ("<", "<=", "==", "!=", ">=", ">")
    return "proposition" if fits and numbers(args) else None


def _whole(args: Args, value: Any) -> TermSort | None:
    return "proposition" if len(args) == 1 and _sum(args, value) else None


def _general(args: Args, value: Any) -> TermSort | None:
    return "proposition" if len(args) == 1 and args[0].is_proposition else None


def _converging(args: Args, value: Any) -> TermSort | None:
    return "proposition" if len(args) == 1 and value is None and args[0].op.converges else None


NUM, VAR = Op(name="num", sort=_numeral), Op(name="var", sort=_variable)
BOUND = Op(name="bound", sort=_bound)
INF = Op(name="inf", sort=of_propositions(0, "limit"))
ADD, MUL = Op(name="add", sort=_sum), Op(name="mul", sort=_product)
POW = Op(name="pow", sort=_power)
IND = Op(name="ind", sort=of_propositions(1, "int"))
AT = Op(name="at", sort=_at, binds=True)
RANDOM, UNSPECIFIED = Op(name="random", sort=_random), Op(name="unspecified", sort=_unspecified)
TRUE, FALSE = Op(name="true", sort=of_propositions(0)), Op(name="false", sort=of_propositions(0))
REL, ISINT = Op(name="rel", sort=_relation), Op(name="isint", sort=_whole)
NOT, IMPLIES = Op(name="not", sort=of_propositions(1)), Op(name="implies", sort=of_propositions(2))
AND, OR = Op(name="and", sort=of_propositions(None)), Op(name="or", sort=of_propositions(None))
FORALL = Op(name="forall", sort=_general, binds=True, measurable=False)
CONVERGES = Op(name="converges", sort=_converging)

ANY = Law(name="random", parameters=(), sort="real", domain=None)
ANY_INTEGER = Law(name="random int", parameters=(), sort="int", domain=None)
ANY_VECTOR = Law(name="random vector", parameters=(), sort="vector", domain=None)
EVENT = Law(name="event", parameters=(), sort="real", domain=None)
"""An event is the proposition that its variable is positive."""
