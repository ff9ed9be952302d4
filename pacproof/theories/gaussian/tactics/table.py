"""What the search knows of the normal law and of Phi."""

from __future__ import annotations

from collections.abc import Iterator

from pacproof.kernel import Fact
from pacproof.kernel.normal_form import normal
from pacproof.logic.term import HALF, ONE, ZERO, Term
from pacproof.search.algebra import linear
from pacproof.search.context import Context
from pacproof.search.prove.axiom_instances import is_varying
from pacproof.search.prove.subjects import AtomTactics, Bound, LawTactics, Table, bound, given
from pacproof.theories.elementary.symbols import absolute, exp
from pacproof.theories.gaussian.evaluation import density
from pacproof.theories.gaussian.rules import (
    normal_deviation,
    normal_distribution,
    normal_generating,
    normal_mean,
    normal_moment,
)
from pacproof.theories.gaussian.symbols import NORMAL, Phi
from pacproof.theories.gaussian.tactics.tails import (
    Phi_mills,
    Phi_order,
    Phi_range,
    Phi_symmetry,
    Phi_tail,
)
from pacproof.theories.probability.tactics.means import even_power, from_formulas, through


def _mirrored(context: Context, atom: Term) -> Fact | None:
    """Of ``Phi(u)`` and ``Phi(-u)``, keep the one whose argument is negative."""
    (u,) = atom.args
    signs = context.signs(u) - {0}
    flip = signs == {1} or (len(signs) != 1 and normal(u).coefficient > 0)
    return Phi_symmetry(u) if flip else None


def _bounds(context: Context, atom: Term, f: Term) -> Iterator[Bound]:
    (u,) = atom.args
    yield bound(1, ZERO, Phi_range(u))
    yield bound(-1, ONE, Phi_range(u))
    for side in (1, -1):
        yield bound(side, HALF, Phi_order(u, 0), given(side * u >= 0))
    for v, sign, shift in ((u, 1, ZERO), (-u, -1, ONE)):
        mirror = Phi_symmetry(u)
        if context.plausible(v <= 0):
            yield bound(-sign, shift + sign * exp(-(v**2) / 2) / 2, Phi_tail(v), mirror)
            yield bound(-sign, shift - sign * density(v) / v, Phi_mills(v), mirror)
            yield bound(sign, shift - sign * density(v) * v / (1 + v**2), Phi_mills(v), mirror)


def _defining(atom: Term) -> Iterator[Fact]:
    if is_varying(atom):
        yield Phi_range(*atom.args)
        yield Phi_order(*atom.args, 0)


def _mean(context: Context, x: Term, body: Term) -> Fact:
    if body.op is absolute and (line := linear(body.args[0], x)):
        return through(context, body, absolute(line[0]), normal_deviation(x))
    return from_formulas(normal_moment, normal_generating, normal_distribution, context, x, body)


TACTICS: Table = {
    Phi: AtomTactics(
        defining=_defining,
        compared=lambda a, b: [Phi_order(*a.args, *b.args)],
        rewrites=(_mirrored,),
        bounds=_bounds,
        pivot=0,
        called="the normal tail",
        family="mean",
    ),
    NORMAL: LawTactics(
        mean=_mean, lower_tails=True, integrable=even_power, written_out=normal_mean
    ),
}
