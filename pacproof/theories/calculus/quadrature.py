"""Integrals at a point, with rigorous error bounds."""

from __future__ import annotations

from collections.abc import Callable
from functools import reduce
from operator import add, mul

from flint import acb, arb, ctx, fmpq

from pacproof.kernel.oracles.interval import Interval, Undefined, Unsure, Value
from pacproof.kernel.oracles.point import Point, unbound
from pacproof.logic import ops
from pacproof.logic.binding import fresh, substitute
from pacproof.logic.domain import is_infinite
from pacproof.logic.operators import Function
from pacproof.logic.term import INF, NEG_INF, Term, num
from pacproof.theories.calculus.box import Box
from pacproof.theories.calculus.decay import Tail
from pacproof.theories.probability.spaces import without_means

_BY_BISECTION = 1000
"""Evaluations of an integrand that seems to be analytic nowhere."""
_NAN = acb(arb.nan(), arb.nan())


def integral_value(point: Point, term: Term) -> Value:
    t, body = unbound(term)
    _, lower, upper = term.args
    a, b = (None if is_infinite(limit) else point.number(limit) for limit in (lower, upper))
    if lower is upper or (a is not None and b is not None and a == b):
        return fmpq(0)
    if lower is INF or upper is NEG_INF or (a is not None and b is not None and a > b):
        return -integral_value(point, term.rebuilt([term.args[0], upper, lower]))
    if a is not None and b is not None and not a < b:
        raise Unsure("the limits are too close")
    point.spend(40)
    lo, hi = (None if end is None else Interval.of(end) for end in (a, b))
    if any(end is not None and not end.bounded for end in (lo, hi)):
        raise Unsure("overflow")
    if lo is not None and hi is not None:
        if lo.hi >= hi.lo:
            raise Unsure("the limits are too close")
        centre = (lo.hi + hi.lo) / 2
    else:
        centre = lo.hi + 1 if lo else hi.lo - 1 if hi else fmpq(0)
    point.at(t, centre).number(body)
    body = without_means(point, body, t)
    start, left = _end(point, t, body, lo, centre, -1)
    stop, right = _end(point, t, body, hi, centre, 1)
    if not start <= centre <= stop:
        raise Unsure("the limits are too close")
    return proper_integral(point, t, body, start, stop) + (left + right).ball()


def _end(
    point: Point, t: Term, body: Term, end: Interval | None, centre: fmpq, side: int
) -> tuple[fmpq, Interval]:
    """A point near one end, and the integral between the two."""
    if end is None:
        return _infinite_end(point, t, body, centre, side)
    inner = end.lo if side > 0 else end.hi
    try:
        sliver = Box({t: end}, point.number).number(body)
        return inner, sliver * Interval(fmpq(0), end.hi - end.lo)
    except (Unsure, Undefined):  # the integrand may be undefined at the end itself
        if end.lo != end.hi:
            raise Unsure("a singular end that is not rational") from None
    s = fresh("real", body, t)
    start = fmpq(2) ** (ctx.prec // 2) * max(1 / abs(inner - centre), fmpq(1))
    near = substitute(body, {t: num(inner) - side / s}) / s**2
    return inner - side / start, Tail(s, start, point.number).total(near)


def _infinite_end(
    point: Point, t: Term, body: Term, centre: fmpq, side: int
) -> tuple[fmpq, Interval]:
    outward = substitute(body, {t: side * t})
    start = fmpq(abs(centre).ceil() + 1)
    found: list[tuple[fmpq, Interval]] = []
    for step in range(40):
        point.spend(2)
        try:
            rest = Tail(t, start, point.number).total(outward)
            found.append((side * start, rest))
            if rest.bounded and found[0][1].bounded:
                widths = rest.hi - rest.lo, min(abs(found[0][1]).hi, fmpq(1))
                if widths[0] * 2 ** (ctx.prec // 3) <= widths[1]:
                    break
        except Unsure:
            pass
        start *= 2 if step < 6 else 8
    if not found:
        raise Unsure("no bound on the tail")
    return found[-1]


def proper_integral(point: Point, t: Term, body: Term, a: fmpq, b: fmpq) -> arb:
    _check_defined(point, t, body, a, b)

    raised: list[BaseException] = []

    def integrand(z: acb, analytic: bool) -> acb:
        # Arb would go on after an exception, with whatever value it had, to a wrong enclosure.
        try:
            return _NAN if raised else _complex(body, t, z, analytic, point.number)
        except BaseException as error:
            raised.append(error)
            return _NAN

    _complex(body, t, acb(a), False, point.number)  # most refusals come at once
    tolerance = arb(2) ** -(ctx.prec // 3)
    limit = min(40 * point.root.work, 1000 * ctx.prec)
    probes = (acb(a + (b - a) * fmpq(k, 31)) for k in (3, 14, 27))
    if not any(integrand(z, True).is_finite() for z in probes):
        limit = min(limit, _BY_BISECTION)  # which more digits do not help
    value = acb.integral(
        integrand, a, b, rel_tol=tolerance, abs_tol=tolerance**8, eval_limit=max(limit, 100)
    )
    if raised:
        raise raised[0]
    return arb(value.real)


def _check_defined(point: Point, t: Term, body: Term, a: fmpq, b: fmpq) -> None:
    """That `body` is defined and bounded from a to b. Only an inner point can be `Undefined`."""
    waiting = [(a, b)]
    while waiting:
        lo, hi = waiting.pop(0)
        point.spend(1)
        try:
            if Box({t: Interval(lo, hi)}, point.number).number(body).bounded:
                continue
        except (Unsure, Undefined):
            pass
        middle = (lo + hi) / 2
        if (hi - lo) * 2 ** (2 * ctx.prec) <= b - a or len(waiting) > 4 * ctx.prec:
            raise Unsure("the integrand may be undefined")
        for inner in (middle, fmpq(middle.floor())):
            if lo < inner < hi:
                point.at(t, inner).number(body)
        waiting += [(lo, middle), (middle, hi)]


def _complex(term: Term, t: Term, z: acb, analytic: bool, constant: Callable[[Term], Value]) -> acb:
    """The analytic continuation; with `analytic`, nan wherever there may be none."""
    if t not in term.free:
        return acb(constant(term))
    if term is t:
        return z
    if term.op is ops.IND:
        return _step(term.args[0], t, z, analytic, constant)
    if term.op not in (ops.ADD, ops.MUL, ops.POW) and not isinstance(term.op, Function):
        raise Unsure(term.op)
    args = [_complex(arg, t, z, analytic, constant) for arg in term.args]
    x = args[0]
    if not all(arg.is_finite() for arg in args):
        return _NAN
    match term.op:
        case ops.ADD:
            return reduce(add, args)
        case ops.MUL:
            return reduce(mul, args)
        case ops.POW:
            k = None if t in term.args[1].free else constant(term.args[1])
            if isinstance(k, fmpq) and k.q == 1 and abs(k) <= 64:
                product = reduce(mul, [x] * abs(int(k.p)), acb(1))
                return product if k >= 0 else 1 / product
            if isinstance(k, fmpq) and k.q == 1:  # a logarithm would cut the negative axis
                return x ** acb(k)
            if isinstance(k, fmpq) and k.q == 2 and 0 < k <= 32:
                return reduce(mul, [x.sqrt(analytic=analytic)] * int(k.p))
            return (x.log(analytic=analytic) * args[1]).exp()
        case Function(analytic=continuation) if continuation:
            return continuation(*args, analytic=analytic)
    raise Unsure(term.op)


def _step(event: Term, t: Term, z: acb, analytic: bool, constant: Callable[[Term], Value]) -> acb:
    """An indicator goes by the real part, and so is analytic wherever that does not change it."""
    if not z.is_finite():
        return _NAN
    try:
        holds = Box({t: Interval.of(z.real)}, constant).truth(event)
    except (Unsure, Undefined):
        return _NAN
    if holds is None:
        return _NAN if analytic else acb(arb(0).union(arb(1)))
    return acb(int(holds))
