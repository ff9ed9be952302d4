"""Integrals of powers times exponentials, and sums of polynomials, piece by piece and exactly.

These are what densities and tail formulas lead to. They need neither sympy nor quadrature.
"""

from __future__ import annotations

from contextlib import suppress
from functools import reduce
from math import perm

from flint import fmpq_poly

from pacproof.kernel import Fact, Refused, conjoin, detach, discharge, parts, require, suppose
from pacproof.kernel.arithmetic import arithmetic
from pacproof.kernel.integers import floor
from pacproof.kernel.normal_form import Monomial
from pacproof.logic import ops
from pacproof.logic.binding import bind, substitute
from pacproof.logic.domain import is_infinite
from pacproof.logic.term import (
    ONE,
    SIGNS,
    ZERO,
    Term,
    add,
    conjuncts,
    converges,
    eq,
    is_integer,
    negation,
    num,
    subterms,
)
from pacproof.search.algebra import (
    ENCLOSED,
    canonical,
    coefficients,
    comparisons,
    constant,
    roots,
    separated,
)
from pacproof.search.context import Context
from pacproof.theories.calculus.rules import antiderivative, convergence
from pacproof.theories.calculus.symbols import INTEGRAL
from pacproof.theories.elementary.symbols import (
    PI,
    absolute,
    ceil,
    exp,
    log,
    maximum,
    minimum,
    sqrt,
)
from pacproof.theories.gaussian.symbols import Phi
from pacproof.theories.sums.rules import split, telescope, termwise
from pacproof.theories.sums.symbols import SUM
from pacproof.theories.sums.tactics.series import in_range, open_ends

BRANCHING = frozenset({absolute, minimum, maximum, ops.IND})
_READABLE = BRANCHING | {ops.VAR, ops.BOUND, ops.ADD, ops.MUL, ops.POW, exp, log}
_MOST_CUTS = 4


def evaluated(context: Context, total: Term) -> Fact:
    """That `total` converges, unless it is a finite sum, and that it equals a closed form."""
    moving = (part for part in subterms(total.args[0]) if part.loose and not part.is_proposition)
    require(not total.random and all(part.op in _READABLE for part in moving), "no closed form")
    _, t, body = in_range(context, total)
    cuts = list(dict.fromkeys(_cuts(context, body, t)))
    require(len(cuts) <= _MOST_CUTS, "too many pieces")
    return _in_pieces(context, total, cuts)


def _branches(body: Term, t: Term) -> list[Term]:
    return [p for p in subterms(body, stop=ENCLOSED) if p.op in BRANCHING and t in p.free]


def _test(atom: Term) -> Term:
    """Where an abs, a min or a max is its first argument, or an indicator is 1."""
    u, *v = atom.args
    return u if atom.op is ops.IND else u <= v[0] if atom.op is minimum else u >= add(*v)


def _cuts(context: Context, body: Term, t: Term) -> list[Term]:
    """Where the body may change branch. For a sum, the last index before that."""
    found = []
    for test in comparisons(*map(_test, _branches(body, t))):
        difference = test.args[0] - test.args[1]
        for root in roots(difference, t, False):
            if is_integer(t):
                before = -context.guess((coefficients(difference, t) or {}).get(1, ZERO))
                stays = (0 in SIGNS[test.value]) == (before in SIGNS[test.value])
                whole = is_integer(root)
                found.append(
                    (root if whole else floor(root))
                    if stays
                    else (root if whole else ceil(root)) - 1
                )
            else:
                found.append(root)
    return found


def _in_pieces(context: Context, total: Term, cuts: list[Term]) -> Fact:
    if not cuts:
        return _one_piece(context, total)
    (cut, *others), (body, lower, upper) = cuts, total.args
    is_sum = total.op is SUM
    for end, side, clip in ((lower, 1, maximum), (upper, -1, minimum)):
        if not is_infinite(end):
            edge = end - int(is_sum and side > 0)
            if context.attempt(side * (cut - edge) <= 0):
                return _in_pieces(context, total, others)
            cut = cut if context.attempt(side * (cut - edge) >= 0) else clip(cut, edge)
    halves = total.rebuilt([body, lower, cut]), total.rebuilt([body, cut + int(is_sum), upper])
    known = [_in_pieces(context, half, others) for half in halves]
    whole = _given(context, parts(context.use(split(total, cut), 1))[-1], *known)
    return _valued(context, total, add(*map(_value, known)), whole, *known)


def _one_branch(context: Context, total: Term) -> tuple[Term, Term]:
    """The index, and the body as it seems to be throughout the range."""
    inside, t, body = in_range(context, total)
    plain = body
    while found := _branches(plain, t):
        atom = next(atom for atom in found if len(_branches(atom, t)) == 1)
        first = inside.plausible(_test(atom))
        require(first or inside.plausible(negation(_test(atom))), "the branch changes")
        u = atom.args[0]
        options = (
            (ONE, ZERO) if atom.op is ops.IND else (u, -u) if atom.op is absolute else atom.args
        )
        plain = substitute(plain, {atom: options[not first]})
    return t, plain


def divergent(context: Context, total: Term) -> Fact:
    """That an integral diverges, since it does so beyond its last change of branch."""
    _, t, body = in_range(context, total)
    cuts = [*_cuts(context, body, t), *(end for end in total.args[1:] if not is_infinite(end))]
    require(total.op is INTEGRAL and bool(cuts), "it has one branch")
    supposed = suppose(converges(total))
    for side, extreme in enumerate((minimum, maximum)):
        with suppress(Refused):
            require(is_infinite(total.args[1 + side]), "a finite end")
            both = parts(context.use(split(total, reduce(extreme, cuts)), 1))[0]
            finite = parts(detach(both, supposed))[side]
            (half,) = finite.claim.args
            other = bind(INTEGRAL, *_one_branch(context, half), *half.args[1:])
            infinite = context.use(convergence(other, open_ends(context, other), context.guess), 1)
            same = _given(context, termwise([(ONE, other), (-ONE, half)], "=="), finite)
            absurd = discharge(parts(same)[0], supposed.claim)
            return context.conclude(negation(supposed.claim), absurd, infinite)
    raise Refused("it may converge")


def _one_piece(context: Context, total: Term) -> Fact:
    t, plain = _one_branch(context, total)
    # Any total that converges, times 0, shows that one whose terms are all 0 does.
    vanishes = constant(plain) == 0
    other = bind(total.op, t, exp(-(t**2)) if vanishes else plain, *total.args[1:])
    if vanishes:
        same = context.use(termwise([(ONE, total), (ZERO, other)], "=="), 1)
        return _valued(context, total, ZERO, same)
    rule = _fundamental(context, other, t, plain)
    proofs = [context.prove(need, 1) for need in _needs(rule)]
    exists = [proof for proof in proofs if proof.claim.op is ops.CONVERGES]
    known = conjoin(*exists, _given(context, rule, *proofs))
    if other is total:
        return known
    same = _given(context, termwise([(ONE, total), (-ONE, other)], "=="), known)
    return _valued(context, total, _value(known), same, known)


def _needs(rule: Fact) -> tuple[Term, ...]:
    return conjuncts(rule.claim.args[0]) if rule.claim.op is ops.IMPLIES else ()


def _given(context: Context, rule: Fact, *facts: Fact) -> Fact:
    """The conclusion of `rule`, some of whose conditions are among `facts`."""
    known = {part.claim: part for fact in facts for part in parts(fact)}
    proofs = [known.get(need) or context.prove(need, 1) for need in _needs(rule)]
    return detach(rule, *proofs) if proofs else rule


def _value(fact: Fact) -> Term:
    return conjuncts(fact.claim)[-1].args[1]


def _valued(context: Context, total: Term, value: Term, first: Fact, *others: Fact) -> Fact:
    """`first` says that `total` converges, if that needs saying."""
    exists = [part for part in parts(first) if part.claim.op is ops.CONVERGES]
    totals = (p for p in subterms(first.claim, stop=ENCLOSED) if p.op in (SUM, INTEGRAL))
    hidden = [*totals, *map(_value, others)]
    return conjoin(*exists, arithmetic(eq(total, value), [first, *others], opaque=hidden))


def _fundamental(context: Context, total: Term, t: Term, body: Term) -> Fact:
    """The rule that gives the value of `total`, whose `body` has one branch."""
    summands = separated(body, lambda atom: t in atom.free).items()
    if total.op is SUM:
        g = add(*(c * _antidifference(monomial, t) for monomial, c in summands))
        return telescope(total, "==", g, t, context.guess)
    g = add(*(c * _antiderivative(context, monomial, t) for monomial, c in summands))
    ends = open_ends(context, bind(INTEGRAL, t, g, *total.args[1:]))
    return antiderivative(total, "==", g, t, ends, context.guess)


def _antidifference(monomial: Monomial, t: Term) -> Term:
    """Of a power: Bernoulli's polynomial."""
    require(all(base is t and k > 0 for base, k in monomial), "not a polynomial")
    degree = sum(k for _, k in monomial) + 1
    weights = fmpq_poly.bernoulli_poly(degree).coeffs()
    return add(*(num(c / degree) * t**j for j, c in enumerate(weights) if j and c))


def _antiderivative(context: Context, monomial: Monomial, t: Term) -> Term:
    if (log(t), 1) in monomial:  # by parts
        rest = tuple(factor for factor in monomial if factor != (log(t), 1))
        require(all(base is t and k > 0 for base, k in rest), "not a polynomial")
        n = sum(k for _, k in rest) + 1
        return t**n * (log(t) - num(1, n)) / n
    power, exponent = ZERO, ZERO
    for base, k in monomial:
        if base is t:
            power += k
        elif base.op is ops.POW and base.args[0] is t and t not in base.args[1].free:
            power += k * base.args[1]
        elif base.op is exp:
            exponent += k * base.args[0]
        else:
            raise Refused("no antiderivative is known")
    power, polynomial = canonical(power), coefficients(exponent, t)
    if polynomial is None or not polynomial.keys() <= {0, 1, 2}:
        raise Refused("the exponent is not quadratic")
    c, b, a = (polynomial.get(k, ZERO) for k in range(3))
    if a is ZERO and b is ZERO:
        raised = canonical(power + 1)
        return exp(exponent) * (log(t) if raised is ZERO else t**raised / raised)
    require(power.op is ops.NUM and is_integer(power) and power.value >= 0, "not a polynomial")
    n = int(power.value.p)
    if a is ZERO:
        terms = ((-1) ** j * perm(n, j) * t ** (n - j) / b ** (j + 1) for j in range(n))
        return exp(exponent) * add(*terms, (-1) ** n * perm(n, n) / b ** (n + 1))
    require(context.guess(a) < 0, "not a normal density")
    width, centre = sqrt(canonical(-2 * a)), canonical(-b / (2 * a))
    previous = ZERO
    current = exp(canonical(c + b * centre / 2)) * sqrt(2 * PI) / width * Phi(width * (t - centre))
    for j in range(n):
        by_parts = (t**j if j else ONE) * exp(exponent) - j * previous
        previous, current = current, by_parts / (2 * a) + centre * current
    return current
