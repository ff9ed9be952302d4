"""What the search knows of exp, log, powers, abs, min, max and floors."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from flint import fmpq

from pacproof.kernel import Fact, detach, parts
from pacproof.kernel.arithmetic import arithmetic
from pacproof.kernel.axioms import axiom
from pacproof.kernel.enclosure import compute
from pacproof.kernel.integers import floor
from pacproof.kernel.normal_form import monomial_term, normal
from pacproof.logic import ops
from pacproof.logic.term import HALF, Term, add, eq, implies, is_integer, num, subterms
from pacproof.search.algebra import ENCLOSED, canonical, constant, grouped, is_root, mentions, roots
from pacproof.search.context import Context
from pacproof.search.explanation import Parts
from pacproof.search.prove.axiom_instances import is_varying
from pacproof.search.prove.subjects import AtomTactics, Table
from pacproof.search.sampling import rational, value_at
from pacproof.theories.calculus.tactics.slopes import X, lemma
from pacproof.theories.elementary.symbols import absolute, exp, log, maximum, minimum, sqrt
from pacproof.theories.elementary.tactics import bounds, exponentials
from pacproof.theories.elementary.tactics.integer_powers import integer_power, power_signs
from pacproof.theories.elementary.tactics.log_bounds import log_pade


def _of_power(atom: Term) -> Iterator[Fact]:
    base, exponent = atom.args
    if is_root(atom):
        yield axiom("root", base, exponent.value.q)
        return
    yield axiom("power_sign", base, exponent)
    yield axiom("power_of_zero", base, exponent)
    yield _positive_power(atom)
    if exponent.op is ops.NUM and is_integer(exponent) and exponent.value > 0:
        half, parity = divmod(int(exponent.value.p), 2)
        rule = power_signs(base, half)
        yield parts(detach(rule, compute(rule.claim.args[0])))[parity]
    if is_integer(base) and is_integer(exponent):
        yield integer_power(base, exponent)
        yield axiom("floor", atom)
        yield from (axiom("integer_gap", floor(atom) + floor(-atom), k) for k in (-1, 0))


def _positive_power(atom: Term) -> Fact:
    rule = axiom("power_exp", *atom.args)
    as_exp = (rule.claim.args[1] if rule.claim.op is ops.IMPLIES else rule.claim).args[1]
    positive = axiom("exp_positive", as_exp.args[0])
    claim = implies(atom.args[0] > 0, atom > 0)
    return arithmetic(claim, [rule, positive], opaque=(atom, as_exp, atom.args[0]))


def _of_exp(atom: Term) -> Iterator[Fact]:
    if is_varying(atom):
        yield axiom("exp_positive", *atom.args)
        yield axiom("exp_order", *atom.args, 0)


def _log_tangents_said(atom: Term) -> Parts:
    (u,) = atom.args
    pade = canonical(2 * (u - 1) / (u + 1))
    upper = (atom <= canonical(u - 1), ", and that logarithm is at least ", pade)
    return (*upper, " if ", u >= 1, " and at most that otherwise")


def _own_axiom(atom: Term) -> list[Fact]:
    return [axiom(atom.op.name, *atom.args)]


def _in_order(a: Term, b: Term) -> list[Fact]:
    return [axiom(f"{a.op.name}_order", *a.args, *b.args)]


def _floors_apart(a: Term, b: Term) -> list[Fact]:
    pairs = [(a, b), (b, a), (a + b, num(-1)), (a + b, num(-2))]
    for f, g in ((a, b), (b, a)):  # the floor of a square root is settled by its square
        pairs += [(f**2, g), ((f + 1) ** 2, g)] if is_root(f.args[0]) else []
    return [axiom("integer_gap", *pair) for pair in pairs]


def _branch(context: Context, atom: Term) -> Fact | None:
    """abs, min and max, where only one branch is taken."""
    first, second = atom.args if atom.op is not absolute else (atom.args[0], -atom.args[0])
    sign = context.sign(first - second)
    if sign is None:
        return None
    larger = sign.claim.value in (">", ">=")
    value = first if larger == (atom.op is not minimum) else second
    return context.conclude(eq(atom, value), sign, axiom(atom.op.name, *atom.args))


def _floor(context: Context, atom: Term) -> Fact | None:
    """Integers leave a floor, and a floor that takes one value is that value."""
    (u,) = atom.args
    summands = [
        monomial_term(monomial, value)
        for monomial, c in grouped(u, lambda _: True).items()
        if (value := constant(c)) is not None
    ]
    whole = add(*filter(is_integer, summands))
    if constant(whole) != 0:
        rest = canonical(u - whole)
        facts = axiom("floor", u), axiom("floor", rest), context.equal(u, rest + whole)
        return context.conclude(eq(atom, floor(rest) + whole), *facts, opaque=(u, rest, whole))
    values = (value_at(point, u) for point in context.assuming(variables=u.free).samples)
    seen = {(rational(value) + fmpq(1, 10**20)).floor() for value in values if value is not None}
    if len(seen) != 1:
        return None
    k = num(seen.pop())
    facts = context.prove(u >= k, 1), context.prove(u < k + 1, 1), axiom("floor", u)
    return context.conclude(eq(atom, k), *facts, opaque=(u,))


@lemma
def _root_of_square() -> Fact:
    return arithmetic(eq(sqrt(X**2), absolute(X)), [axiom("root", X**2, 2), axiom("abs", X)])


def _root_of_a_square(context: Context, atom: Term) -> Fact | None:
    form = normal(atom.args[0])
    if atom.args[1] is not HALF or form.coefficient != 1 or any(k % 2 for _, k in form.factors):
        return None
    return _root_of_square(monomial_term(tuple((base, k // 2) for base, k in form.factors)))


def _root_powers(context: Context, term: Term, atoms: Sequence[Term]) -> Iterator[Fact]:
    """The square of a square root is what stands under it."""
    for part in subterms(term, stop=ENCLOSED):
        if part.op is ops.POW and is_root(root := part.args[0]) and is_integer(part.args[1]):
            k, q = part.args[1].value, int(root.args[1].value.q)
            if k is not None and part.args[1].op is ops.NUM and abs(k) >= q:
                times = int(abs(k).p) // q * (1 if k > 0 else -1)
                value = root.args[0] ** times * root ** (k - q * times)
                facts = [context.use(axiom("root", root.args[0], q), 1)]
                facts += [context.prove(root.args[0] > 0, 1)] if k < 0 else []
                yield context.conclude(eq(part, value), *facts, opaque=(root, root.args[0]))


def _where_power_is(atom: Term, value: Term, x: Term) -> tuple[Term, ...]:
    base, exponent = atom.args
    if not mentions(exponent, x):
        return roots(base - value ** (1 / exponent), x, False)
    if not mentions(base, x) and constant(value) != 0:
        return roots(exponent - log(value) / log(base), x, False)
    return ()


def _where_exp_is(atom: Term, value: Term, x: Term) -> tuple[Term, ...]:
    return () if constant(value) == 0 else roots(atom.args[0] - log(value), x, False)


def _where_an_argument_is(atom: Term, value: Term, x: Term) -> list[Term]:
    args = (*atom.args, -atom.args[0]) if atom.op is absolute else atom.args
    return [root for arg in args for root in roots(arg - value, x, False)]


_BRANCHING = AtomTactics(
    defining=_own_axiom,
    rewrites=(_branch,),
    bounds=bounds.on_extreme,
    preimages=_where_an_argument_is,
)

TACTICS: Table = {
    absolute: _BRANCHING,
    minimum: _BRANCHING,
    maximum: _BRANCHING,
    ops.POW: AtomTactics(
        defining=_of_power,
        rewrites=(
            exponentials.split_root,
            _root_of_a_square,
            exponentials.power_as_exp,
            exponentials.signed_power,
        ),
        related=_root_powers,
        bounds=bounds.on_root,
        preimages=_where_power_is,
        called="roots",
        family="exp",
    ),
    exp: AtomTactics(
        defining=_of_exp,
        tangents=lambda atom: [axiom("exp_tangent", *atom.args, 0)],
        tangents_said=lambda atom: (atom >= 1 + atom.args[0],),
        compared=_in_order,
        rewrites=(exponentials.release_logs,),
        related=exponentials.related,
        bounds=bounds.on_exp,
        preimages=_where_exp_is,
        pivot=0,
        family="exp",
    ),
    log: AtomTactics(
        defining=lambda atom: [axiom("log_order", *atom.args, 1)] * is_varying(atom),
        tangents=lambda atom: [axiom("log_tangent", *atom.args, 1), log_pade(*atom.args)],
        tangents_said=_log_tangents_said,
        compared=_in_order,
        rewrites=(exponentials.split_log,),
        bounds=bounds.on_log,
        preimages=lambda atom, value, x: roots(atom.args[0] - exp(value), x, False),
        pivot=1,
        family="exp",
    ),
    floor: AtomTactics(
        defining=_own_axiom,
        compared=_floors_apart,
        rewrites=(_floor,),
        bounds=bounds.on_floor,
        preimages=_where_an_argument_is,
        pivot=1,
        family="exp",
    ),
}
