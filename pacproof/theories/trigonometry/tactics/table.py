"""What the search knows of sin, cos, tan and atan."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import permutations

from flint import fmpq

from pacproof.kernel import Fact, parts
from pacproof.kernel.axioms import axiom
from pacproof.kernel.normal_form import monomial_term, normal
from pacproof.kernel.oracles.point import Point
from pacproof.logic.term import ONE, ZERO, Term, add, eq, is_integer, num
from pacproof.search.algebra import canonical, constant, grouped, monomials, roots, top_atoms
from pacproof.search.context import Context
from pacproof.search.prove.axiom_instances import congruence, defining, enclosure, is_varying
from pacproof.search.prove.subjects import AtomTactics, Bound, Table, bound, given
from pacproof.search.sampling import rational, value_at
from pacproof.theories.elementary.symbols import PI
from pacproof.theories.trigonometry.symbols import atan, cos, sin, tan
from pacproof.theories.trigonometry.tactics import identities, taylor
from pacproof.theories.trigonometry.tactics.identities import (
    added,
    atan_inverse,
    atan_range,
    differences,
    pythagoras,
    quarters,
    sin_difference,
)

_MOST_QUARTERS = 16
_SHARES_OF_PI = [fmpq(sign, q) for q in (3, 4, 6) for sign in (1, -1)]
_MULTIPLES = (2, 3, 4)
_HIGHEST_DEGREE = 11


def _quarters_in(angle: Term) -> int | None:
    """How many right angles it has for a summand, if that is a small whole number."""
    share = constant(2 * grouped(angle, lambda atom: atom is PI).get(((PI, 1),), ZERO))
    fits = share is not None and share.q == 1 and abs(share) <= _MOST_QUARTERS
    return int(share.p) if share is not None and fits else None


def _half_turns_in(angle: Term) -> Term | None:
    """The integer of which it has pi times for a summand, if there is one."""
    share = grouped(angle, lambda atom: atom is PI).get(((PI, 1),), ZERO)
    summands = (monomial_term(m, value) for m, value in monomials(share).items())
    whole = add(*filter(is_integer, summands))
    return None if whole is ZERO else whole


def _of_wave(atom: Term) -> Iterator[Fact]:
    (u,) = atom.args
    yield pythagoras(u)
    if (share := constant(2 * u / PI)) is not None and share.q <= 4 and abs(share) <= 4:
        # Some multiple of it is a whole number of right angles.
        yield from (added(k * u, u) for k in range(1, int(share.q)))
        yield quarters(int(share.p))
        yield from enclosure((cos if atom.op is sin else sin)(u))


def _wave_tangents(atom: Term) -> Iterator[Fact]:
    (u,) = atom.args
    yield from (identities.sin_signs(u), identities.cos_signs(u), *enclosure(PI))
    yield taylor.of_wave(u, 1 if atom.op is sin else 2)


def _turned(context: Context, atom: Term) -> Fact | None:
    """Right angles leave the argument, and so does a minus sign."""
    (u,) = atom.args
    which = atom.op is cos
    if k := _quarters_in(u):
        if (rest := canonical(u - k * PI / 2)) is ZERO:
            return parts(quarters(k))[which]
        turns = [sin(rest), cos(rest), -sin(rest), -cos(rest)]
        return context.conclude(
            eq(atom, turns[(k + which) % 4]), added(rest, k * PI / 2), quarters(k)
        )
    if (halves := _half_turns_in(u)) is not None:
        rest = canonical(u - halves * PI)
        facts = added(rest, halves * PI), identities.half_turns(halves)
        return context.conclude(eq(atom, (-1) ** halves * (cos if which else sin)(rest)), *facts)
    signs = context.signs(u) - {0}
    if signs == {-1} or (len(signs) != 1 and normal(u).coefficient < 0):
        return parts(identities.mirrored(canonical(-u)))[which]
    return None


def _expanded(context: Context, term: Term, atoms: Sequence[Term]) -> Iterator[Fact]:
    """An angle that is a multiple of another in the term, or has another for a summand."""
    waves = [atom for atom in atoms if atom.op in (sin, cos)]
    for atom, other in permutations(waves, 2):
        (u,), (v,) = atom.args, other.args
        rest = canonical(u - v)
        if constant(u / v) in _MULTIPLES or (rest is not ZERO and _is_summand(v, u)):
            formula = parts(added(v, rest))[atom.op is cos]
            yield context.conclude(eq(atom, formula.claim.args[1]), formula)
            return
        if _is_summand(-v, u):
            yield differences(canonical(u + v), v)[atom.op is cos]
            return


def _is_summand(part: Term, whole: Term) -> bool:
    rest = {*top_atoms(whole - part)}
    return bool(rest) and rest < {*top_atoms(whole)} and rest.isdisjoint(top_atoms(part))


def _by_taylor(context: Context, atom: Term, f: Term) -> Iterator[Bound]:
    (u,) = atom.args
    function = next(op for op in (sin, cos, atan) if atom.op is op)
    signs = context.signs(u)
    sign = 1 if function is cos else 0 if {-1, 1} <= signs else -1 if -1 in signs else 1
    signed = [] if function is cos else [given(sign * u >= 0)]
    for side in (1, -1):
        if function is atan:
            yield bound(side, -side * PI / 2, atan_range(u))
        else:
            yield bound(side, -side * ONE, pythagoras(u))
    for degree in range(2 if function is cos else 1, _HIGHEST_DEGREE + 1, 2) if sign else ():
        value, side = taylor.polynomial(function, u, degree), sign * taylor.side(degree)
        rule = (taylor.of_atan if function is atan else taylor.of_wave)(u, degree)
        yield bound(side, value, rule, *signed)


def _where_wave_is(atom: Term, value: Term, x: Term) -> list[Term]:
    """Only at the right angles of one turn."""
    which, wanted = atom.op is cos, canonical(value)
    fitting = (k for k in (0, 1, 2, -1) if parts(quarters(k))[which].claim.args[1] is wanted)
    return [root for k in fitting for root in roots(atom.args[0] - k * PI / 2, x, False)]


def _of_atan(atom: Term) -> Iterator[Fact]:
    """If it seems to be a familiar angle, the sine of the difference will show that."""
    yield from (atan_range(*atom.args), *enclosure(PI))
    value = None if is_varying(atom) else value_at(Point({}), atom / PI)
    for share in _SHARES_OF_PI:
        if value is not None and abs(rational(value) - share) < fmpq(1, 10**20):
            angle = num(share) * PI
            yield from (atan_inverse(*atom.args), sin_difference(atom, angle))
            yield from (identities.sin_signs(atom - angle), *defining(sin(angle)))


def _atan_tangents(atom: Term) -> list[Fact]:
    return [taylor.of_atan(*atom.args, 1), atan_inverse(*atom.args)]


_WAVE = AtomTactics(
    defining=_of_wave,
    tangents=_wave_tangents,
    compared=congruence,
    rewrites=(_turned,),
    related=_expanded,
    bounds=_by_taylor,
    preimages=_where_wave_is,
    pivot=0,
    family="angle",
)

TACTICS: Table = {
    sin: _WAVE,
    cos: _WAVE,
    tan: AtomTactics(
        compared=congruence,
        rewrites=(lambda context, atom: context.use(axiom("tan_quotient", *atom.args), 1),),
        family="angle",
    ),
    atan: AtomTactics(
        defining=_of_atan,
        tangents=_atan_tangents,
        compared=congruence,
        bounds=_by_taylor,
        pivot=0,
        family="angle",
    ),
}
