"""Closed forms and integral comparisons. sympy proposes; the kernel checks a slope or a step."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from functools import partial
from inspect import CO_GENERATOR
from types import FrameType
from typing import Any

from pacproof.kernel import Fact, Refused
from pacproof.kernel.integers import floor
from pacproof.logic import ops
from pacproof.logic.binding import substitute
from pacproof.logic.domain import is_infinite
from pacproof.logic.operators import Function
from pacproof.logic.signature import OPS, Op
from pacproof.logic.term import Term, add, mul, num, power, subterms
from pacproof.search.context import Context
from pacproof.search.prove.offered_bounds import OfferedBound, strongest
from pacproof.theories.calculus.symbols import INTEGRAL
from pacproof.theories.elementary.symbols import PI, E, absolute, log, maximum, minimum
from pacproof.theories.sums.symbols import SUM
from pacproof.theories.sums.tactics import series
from pacproof.theories.sums.tactics.comparison import compared

_CALLS = 1_500_000
"""sympy has no timeout of its own, so its function calls are counted."""

_FUNCTIONS = [op for op in OPS.values() if isinstance(op, Function)]
_UNBENT = [f for f in _FUNCTIONS if f.sympy and f not in (absolute, minimum, maximum, floor)]
_ASKED: dict[Op, str] = {ops.ADD: "Add", ops.MUL: "Mul", ops.POW: "Pow"}
_ASKED |= {function: function.sympy for function in _UNBENT}
_FROM_SYMPY: dict[str, Callable[..., Term]] = {
    "Add": add,
    "Mul": mul,
    "Pow": power,
    "Pi": lambda: PI,
    "Exp1": lambda: E,
    **{function.sympy: function for function in _UNBENT},
    **{name: build for function in _FUNCTIONS for name, build in function.from_sympy.items()},
}


def bounds(context: Context, total: Term) -> Iterator[OfferedBound]:
    inside, i, body = series.in_range(context, total)
    if total.op is SUM:
        g = _propose(inside, body, i, _antidifference)
        if g is not None:
            yield from series.by_antidifference(context, total, 0, g, i, "telescoping")
            return
    g = _propose(inside, body, i, _antiderivative)
    if g is None:
        return
    if total.op is INTEGRAL:
        yield from series.by_antidifference(context, total, 0, g, i, "antiderivative")
        return
    yield from compared(context, total, g, i)
    for last in (False, True) if not is_infinite(total.args[2]) else (False,):
        try:
            peeled = series.peel(context, total, last)
        except Refused:
            continue
        if peeled.claim.args[1].op is not ops.ADD:  # the term that came off is 0
            continue
        rest, term = peeled.claim.args[1].args[0], add(*peeled.claim.args[1].args[1:])
        for offer in compared(context, rest, g, i):
            prove = partial(_with_term, context, peeled, offer, offer.value + term)
            yield OfferedBound(offer.value + term, offer.side, prove, offer.method)


def _with_term(
    context: Context, peeled: Fact, offer: OfferedBound, value: Term, depth: int
) -> Fact:
    total = peeled.claim.args[0]
    return strongest(context, total, offer.side, value, peeled, offer.prove(depth))


def _antidifference(expression: Any, i: Any) -> Any:
    import sympy
    from sympy.concrete.gosper import gosper_term

    # Gosper's algorithm knows q**i, and not exp(a*i).
    rates = {e: e.args[0].coeff(i) for e in expression.atoms(sympy.exp) if e.has(i)}
    bases = {rate: sympy.Dummy(positive=True) for rate in rates.values()}
    powers = {e: bases[a] ** i * sympy.exp((e.args[0] - a * i).expand()) for e, a in rates.items()}
    factor = gosper_term(expression.xreplace(powers), i)
    if factor is None:
        return None
    if powers:
        return factor.xreplace({q: sympy.exp(a) for a, q in bases.items()}) * expression
    return (factor * expression).cancel()


def _antiderivative(expression: Any, t: Any) -> Any:
    import sympy

    return sympy.integrate(expression, t, conds="none")


def _propose(
    inside: Context, body: Term, i: Term, method: Callable[[Any, Any], Any]
) -> Term | None:
    if inside.session.has_verdict:
        return None
    with inside.session.uncounted():
        import sympy

    symbols: dict[Term, Any] = {}

    def outward(term: Term) -> Any:
        if term.op is ops.NUM:
            return sympy.Rational(int(term.value.p), int(term.value.q))
        if term is i or (
            i not in term.free and term.op not in (ops.ADD, ops.MUL) and not _plain_power(term)
        ):
            positive = -1 not in inside.signs(term)
            name = f"x{len(symbols)}"
            return symbols.setdefault(
                term, sympy.Symbol(name, real=True, positive=positive or None)
            )
        head = _ASKED.get(term.op)
        if not head:
            raise Refused(f"sympy is not asked about {term.op}")
        return getattr(sympy, head)(*map(outward, term.args))

    try:
        found = _counted(partial(method, outward(body), outward(i)), inside.session.tick)
        return (
            None
            if found is None
            else _real(inside, _inward(found, {s: term for term, s in symbols.items()}))
        )
    except (
        Refused,
        ArithmeticError,
        NotImplementedError,
        TypeError,
        ValueError,
        sympy.PolynomialError,
    ):
        return None


def _real(inside: Context, g: Term) -> Term:
    """sympy is content with the logarithm of a negative number, which differs by a constant."""
    logs = [part for part in subterms(g) if part.op is log]
    return substitute(g, {f: log(-f.args[0]) for f in logs if inside.signs(f.args[0]) == {-1}})


def _plain_power(term: Term) -> bool:
    return term.op is ops.POW and term.args[1].op is ops.NUM and term.args[1].value.q == 1


def _counted(work: Callable[[], Any], tick: Callable[[], None]) -> Any:
    calls, due = 0, 4096

    def count(frame: FrameType, *_: object) -> None:
        nonlocal calls, due
        calls += 1
        # A generator may be closing. Python would print the exception, go on, and stop counting.
        if calls >= due and not frame.f_code.co_flags & CO_GENERATOR:
            due += 4096
            tick()
            if calls > _CALLS:
                raise Refused("sympy takes too long")

    previous = sys.gettrace()
    sys.settrace(count)
    try:
        return work()
    finally:
        sys.settrace(previous)


def _inward(expression: Any, terms: dict[Any, Term]) -> Term:
    if expression in terms:
        return terms[expression]
    if expression.is_Rational:
        return num(int(expression.p), int(expression.q))
    head = _FROM_SYMPY.get(type(expression).__name__)
    if head is None:
        raise Refused("not in the formula language")
    return head(*(_inward(arg, terms) for arg in expression.args))
