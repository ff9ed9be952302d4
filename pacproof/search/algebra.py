"""Reading the shape of a term from its normal form: coefficients, monomials and roots."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache

from flint import fmpq

from pacproof.kernel import Refused
from pacproof.kernel.integers import floor
from pacproof.kernel.normal_form import Monomial, monomial_term, multiplied_out, normal
from pacproof.logic import ops
from pacproof.logic.binding import fresh, substitute
from pacproof.logic.signature import BINDERS, ENCLOSING
from pacproof.logic.term import ZERO, Term, add, conjunction, disjunction, negation, num, subterms
from pacproof.search.prove.subjects import for_atom
from pacproof.search.structure import STRUCTURES
from pacproof.theories.calculus.symbols import INTEGRAL
from pacproof.theories.elementary.symbols import sqrt
from pacproof.theories.probability.symbols import MEAN
from pacproof.theories.sums.symbols import SUM

ENCLOSED = BINDERS | ENCLOSING | STRUCTURES | {ops.CONVERGES}
"""Ops whose insides are not part of the arithmetic around them."""


def canonical(term: Term) -> Term:
    return normal(term).term


def constant(term: Term) -> fmpq | None:
    """The rational that `term` plainly is."""
    form = normal(term)
    return None if form.factors else form.coefficient


@lru_cache(maxsize=50_000)
def gap(comparison: Term) -> Term:
    """The side that should be larger, minus the other."""
    left, right = comparison.args
    return right - left if comparison.value in ("<", "<=") else left - right


def pushed_negation(claim: Term) -> Term | None:
    """The negation of `claim`, with the ``not`` one level further in."""
    match claim.op:
        case ops.AND:
            return disjunction(*map(negation, claim.args))
        case ops.OR:
            return conjunction(*map(negation, claim.args))
        case ops.IMPLIES:
            return conjunction(claim.args[0], negation(claim.args[1]))
        case ops.ISINT:
            return claim.args[0] > floor(claim.args[0])
        case ops.REL | ops.NOT | ops.TRUE | ops.FALSE:
            return negation(claim)
    return None


def is_root(atom: Term) -> bool:
    exponent = atom.args[1] if atom.op is ops.POW else ZERO
    return exponent.op is ops.NUM and exponent.value.p == 1 and 1 < exponent.value.q <= 12


def is_unknowable(atom: Term) -> bool:
    """Whether no sample gives it a value: it is unspecified, or averages an unknown law."""
    if atom.op is MEAN:
        lawless = any(part.law and part.law.is_arbitrary for part in _parts(atom))
        return lawless or ops.UNSPECIFIED in atom.ops
    return atom.op in (ops.UNSPECIFIED, SUM, INTEGRAL) and ops.UNSPECIFIED in atom.ops


def comparisons(*claims: Term) -> Iterator[Term]:
    """The relations that the claims are built from, outside any mean or binder."""
    return iter(_comparisons(claims))


@lru_cache(maxsize=20_000)
def _comparisons(claims: tuple[Term, ...]) -> tuple[Term, ...]:
    return tuple(part for part in subterms(*claims, stop=ENCLOSED) if part.op is ops.REL)


@lru_cache(maxsize=50_000)
def top_atoms(term: Term) -> tuple[Term, ...]:
    """The atoms that arithmetic sees in a number or a proposition."""
    if not term.is_proposition:
        return tuple(normal(term).atoms)
    if term.op is ops.REL:
        return top_atoms(term.args[0] - term.args[1])
    if term.op in ENCLOSED:
        return ()
    return tuple(dict.fromkeys(atom for arg in term.args for atom in top_atoms(arg)))


@lru_cache(maxsize=50_000)
def all_atoms(term: Term) -> tuple[Term, ...]:
    """The atoms of `term` and of their arguments, inner ones first."""
    found: dict[Term, None] = {}
    for atom in top_atoms(term):
        if atom.op not in ENCLOSED and atom.op is not ops.RANDOM:
            found.update((inner, None) for arg in atom.args for inner in all_atoms(arg))
        found[atom] = None
    return tuple(found)


def mentions(term: Term, part: Term) -> bool:
    return part in term.free if part.op is ops.VAR else part in _parts(term)


@lru_cache(maxsize=20_000)
def _parts(term: Term) -> frozenset[Term]:
    return frozenset(subterms(term))


def grouped(term: Term, chosen: Callable[[Term], bool]) -> dict[Monomial, Term]:
    """`term` as a sum of coefficients times monomials in the `chosen` atoms.

    A denominator that is not a single chosen atom stays in the coefficients.
    """
    form = normal(term)
    spread = tuple(
        (base, k) for base, k in form.factors if k > 0 and any(map(chosen, top_atoms(base)))
    )
    inverse = tuple((b, k) for b, k in form.factors if k < 0 and b.op is not ops.ADD and chosen(b))
    rest = monomial_term(
        tuple(f for f in form.factors if f not in spread and f not in inverse), form.coefficient
    )
    groups: dict[Monomial, list[Term]] = {}
    for monomial, value in multiplied_out(spread).items():
        powers = dict(inverse)
        for atom, k in monomial:
            if chosen(atom):
                powers[atom] = powers.get(atom, 0) + k
        key = tuple(sorted(((a, k) for a, k in powers.items() if k), key=lambda p: p[0].key))
        others = tuple((atom, k) for atom, k in monomial if not chosen(atom))
        groups.setdefault(key, []).append(monomial_term(others, value))
    return {key: canonical(rest * add(*summands)) for key, summands in groups.items()}


@lru_cache(maxsize=20_000)
def coefficients(term: Term, atom: Term) -> dict[int, Term] | None:
    """`term` as a polynomial in `atom` and its inverse, if `atom` occurs in no other way."""
    groups = grouped(term, lambda other: other is atom)
    if any(mentions(coefficient, atom) for coefficient in groups.values()):
        return None
    return {key[0][1] if key else 0: coefficient for key, coefficient in groups.items()}


@lru_cache(maxsize=20_000)
def monomials(term: Term) -> dict[Monomial, fmpq]:
    """`term` multiplied out. Unlike in a normal form, each summand keeps its own denominator."""
    found: dict[Monomial, fmpq] = {}
    exponent = term.args[1] if term.op is ops.POW else ZERO
    if term.op is ops.ADD:
        pairs = [pair for arg in term.args for pair in monomials(arg).items()]
    elif term.op is ops.MUL or (exponent.op is ops.NUM and exponent.value in _SPREAD):
        factors = term.args if term.op is ops.MUL else term.args[:1] * int(exponent.value.p)
        pairs = [((), fmpq(1))]
        for factor in factors:
            pairs = [(_times(a, b), x * y) for a, x in pairs for b, y in monomials(factor).items()]
            if len(pairs) > _MOST_SUMMANDS:
                raise Refused("too many terms")
    else:
        pairs = [(normal(term).factors, normal(term).coefficient)]
    for monomial, value in pairs:
        found[monomial] = found.get(monomial, fmpq(0)) + value
    return {monomial: value for monomial, value in found.items() if value != 0}


_SPREAD, _MOST_SUMMANDS = (2, 3, 4), 3000


def _times(a: Monomial, b: Monomial) -> Monomial:
    powers = dict(a)
    for base, k in b:
        powers[base] = powers.get(base, 0) + k
    return tuple(sorted(((base, k) for base, k in powers.items() if k), key=lambda p: p[0].key))


def separated(term: Term, chosen: Callable[[Term], bool]) -> dict[Monomial, Term]:
    """`monomials`, with the factors that are not `chosen` gathered into the coefficients."""
    groups: dict[Monomial, list[Term]] = {}
    for monomial, value in monomials(term).items():
        kept = tuple(factor for factor in monomial if chosen(factor[0]))
        others = tuple(factor for factor in monomial if factor not in kept)
        groups.setdefault(kept, []).append(monomial_term(others, value))
    return {key: add(*summands) for key, summands in groups.items()}


def inverses(*terms: Term) -> list[Term]:
    """What holds with these as atoms holds without a word on whether they are defined."""
    powers = (part for part in subterms(*terms, stop=ENCLOSED) if part.op is ops.POW)
    return [power for power in powers if power.args[1] is num(-1)]


def linear(term: Term, atom: Term) -> tuple[Term, Term] | None:
    """a and b such that `term` is ``a*atom + b``."""
    found = coefficients(term, atom)
    if found is None or 1 not in found or not found.keys() <= {0, 1}:
        return None
    return found[1], found.get(0, ZERO)


@lru_cache(maxsize=20_000)
def roots(term: Term, x: Term, poles: bool = True) -> tuple[Term, ...]:
    """Candidates for the values of `x` at which `term` is 0, or has a pole."""
    try:
        factors = [b for b, k in normal(term).factors if (poles or k > 0) and mentions(b, x)]
        return tuple(
            dict.fromkeys(canonical(r) for base in factors for r in _factor_roots(base, x))
        )
    except Refused:
        return ()


def _factor_roots(factor: Term, x: Term) -> Iterator[Term]:
    carriers = [atom for atom in top_atoms(factor) if mentions(atom, x)]
    if len(carriers) == 2 and carriers[0] is x and is_root(carriers[1]):
        yield from _under_root(factor, x, carriers[1])
    if len(carriers) != 1:
        return
    (atom,) = carriers
    for value in _polynomial_roots(coefficients(factor, atom) or {}):
        yield from _preimages(atom, value, x)


def _under_root(factor: Term, x: Term, root: Term) -> Iterator[Term]:
    """With r the root of something linear in x, the factor is a polynomial in r."""
    inner = linear(root.args[0], x)
    if inner is not None:
        r = fresh("real", factor, stem="r")
        inverse = (r ** int(root.args[1].value.q) - inner[1]) / inner[0]
        for value in roots(substitute(factor, {root: r, x: inverse}), r, False):
            yield substitute(inverse, {r: value})


def _polynomial_roots(polynomial: dict[int, Term]) -> Iterator[Term]:
    degree = max(polynomial, default=0)
    if degree and polynomial.keys() <= {0, degree}:
        value = -polynomial.get(0, ZERO) / polynomial[degree]
        yield value ** num(1, degree)
        if degree % 2 == 0:
            yield -(value ** num(1, degree))
    elif degree == 2:
        a, b, c = polynomial[2], polynomial[1], polynomial.get(0, ZERO)
        for sign in (1, -1):
            yield (sign * sqrt(b**2 - 4 * a * c) - b) / (2 * a)


def _preimages(atom: Term, value: Term, x: Term) -> Iterable[Term]:
    """The x at which `atom` is `value`."""
    return (value,) if atom is x else for_atom(atom).preimages(atom, value, x)


def simplest_between(low: fmpq, high: fmpq) -> fmpq:
    """The fraction with the smallest denominator in a closed interval."""
    if low <= 0 <= high:
        return fmpq(0)
    if high < 0:
        return -simplest_between(-high, -low)
    if low.ceil() <= high:
        return fmpq(low.ceil())
    whole = low.floor()
    return whole + 1 / simplest_between(1 / (high - whole), 1 / (low - whole))
