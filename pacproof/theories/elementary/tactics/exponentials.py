"""The laws of exp, log and powers, as equations that `simplify` applies."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from math import lcm

from flint import fmpq, fmpq_mat, fmpz

from pacproof.kernel import Fact
from pacproof.kernel.arithmetic import rewrite
from pacproof.kernel.axioms import axiom
from pacproof.kernel.normal_form import Monomial, monomial_term, multiplied_out, normal
from pacproof.logic import ops
from pacproof.logic.term import ONE, ZERO, Term, add, eq, is_integer, mul, num
from pacproof.search.algebra import all_atoms, canonical, constant, grouped, is_root
from pacproof.search.context import Context
from pacproof.theories.elementary.symbols import exp, log
from pacproof.theories.elementary.tactics.integer_powers import power_parity, power_product

_SMALL = 12


def _positive_factors(context: Context, term: Term, strict: bool) -> list[tuple[Term, int]] | None:
    """`term` as a product of powers of primes and of factors that are provably positive."""
    form = normal(term)
    factors: list[tuple[Term, int]] = []
    unsigned: list[tuple[Term, int]] = []
    scale = form.coefficient
    for base, k in form.factors:
        sign = context.sign(base) if len(form.factors) > 1 or k != 1 or abs(scale) != 1 else None
        if sign is None or (sign.claim.value in ("<=", ">=") and (strict or k < 0)):
            unsigned.append((base, k))
        elif sign.claim.value[0] == ">":
            factors.append((base, k))
        else:
            factors.append((canonical(-base), k))
            scale *= (-1) ** (k % 2)
    if unsigned:
        factors.append((monomial_term(tuple(unsigned), 1 if scale > 0 else -1), 1))
    elif scale <= 0:
        return None
    for part, direction in ((abs(scale.p), 1), (scale.q, -1)):
        primes = fmpz(part).factor() if part.bit_length() <= 64 else [(part, 1)]
        factors += [(num(prime), direction * int(k)) for prime, k in primes]
    return None if len(factors) == 1 and factors[0][1] == 1 else factors


def split_log(context: Context, atom: Term) -> Fact | None:
    (u,) = atom.args
    if u.op is exp:
        return axiom("log_exp", u.args[0])
    if u.op is ops.POW and is_root(u):
        return context.use(axiom("log_power", *u.args))
    factors = _positive_factors(context, u, strict=True)
    if not factors:
        return None
    facts, product = [], ONE
    for base, k in factors:
        positive = context.prove(base > 0, 1)
        known = context.knowing(positive)
        facts += [known.use(axiom("log_power", base, k))]
        facts += (
            [known.use(axiom("log_product", product, base**k), 1)] if product is not ONE else []
        )
        product = product * base**k
    return context.conclude(eq(atom, add(*(k * log(base) for base, k in factors))), *facts)


def split_root(context: Context, atom: Term) -> Fact | None:
    u, exponent = atom.args
    if not is_root(atom):
        return None
    if u.op is exp:
        rule = axiom("exp_power", u.args[0], exponent)
        return context.conclude(eq(atom, exp(u.args[0] * exponent)), rule)
    if is_root(u) and (u.args[1].value * exponent.value).q <= _SMALL:
        return context.use(axiom("power_of_power", *u.args, exponent))
    factors = _positive_factors(context, u, strict=False)
    if not factors:
        return None
    if len(factors) == 1 and factors[0][1] == 1:
        return None
    equation: Fact | None = None
    product, value = ONE, ONE
    for base, k in factors:
        root = base ** (k * exponent)
        facts = [context.use(axiom("power_of_power", base, k, exponent), 1)] if k != 1 else []
        if equation is not None:
            facts += [
                equation,
                context.use(axiom("power_of_product", product, base**k, exponent), 1),
            ]
        hidden = (
            value,
            root,
            (product * base**k) ** exponent,
            product**exponent,
            (base**k) ** exponent,
        )
        product, value = product * base**k, value * root
        equation = context.conclude(eq(product**exponent, value), *facts, opaque=hidden)
    assert equation is not None
    return context.chain(context.equal(atom, product**exponent), equation)


def power_as_exp(context: Context, atom: Term) -> Fact | None:
    return None if is_root(atom) else context.use(axiom("power_exp", *atom.args))


def signed_power(context: Context, atom: Term) -> Fact | None:
    """Powers of what may be 0 or negative."""
    base, n = atom.args
    if is_root(atom):
        return None
    if constant(base) == 0:
        return context.use(axiom("power_of_zero", base, n))
    if not is_integer(n):
        return None
    shift = constant(grouped(n, lambda _: True).get((), ZERO))
    if constant(base) == -1 and not shift:
        return context.use(power_parity(n))
    if constant(base) != -1 and context.attempt(base < 0):
        rule = context.use(power_product(-1, -base, n))
        return context.conclude(eq(atom, (-1) ** n * canonical(-base) ** n), rule)
    if shift and (constant(base) == -1 or (1 <= shift <= _SMALL and context.attempt(n >= shift))):
        rest = canonical(n - shift)
        rule = context.use(axiom("power_sum", base, rest, shift))
        return context.conclude(eq(atom, base**rest * base**shift), rule)
    return None


def release_logs(context: Context, atom: Term) -> Fact | None:
    """``exp(u + c*log(a))`` is ``exp(u) * a**c``, for a small rational c."""
    (u,) = atom.args
    for monomial, coefficient in grouped(u, lambda other: other.op is log).items():
        if len(monomial) != 1 or monomial[0][1] != 1:
            continue
        c = constant(grouped(coefficient, lambda _: True).get((), ZERO))
        if c is None or c == 0 or abs(c.p) > _SMALL or c.q > 4:
            continue
        logarithm = monomial[0][0]
        rest, a = canonical(u - c * logarithm), logarithm.args[0]
        facts = axiom("exp_sum", rest, c * logarithm), context.use(axiom("power_exp", a, c), 1)
        same = context.equal(atom, exp(rest + c * logarithm))
        hidden = (atom, exp(rest + c * logarithm), exp(rest), exp(c * logarithm), a**c)
        return context.conclude(eq(atom, exp(rest) * a**c), same, *facts, opaque=hidden)
    return None


def related(context: Context, term: Term, atoms: Sequence[Term]) -> Iterator[Fact]:
    """Express one exponential through simpler ones, of the goal or of the facts."""
    own = [atom for atom in atoms if atom.op is exp]
    known = [a for f in context.facts for a in all_atoms(f.claim) if a.op is exp and a not in own]
    if not own or len(own) + len(known) < 2 or len(own) > 8:
        return
    for pool in ([*own], [*known[:4], *own]):
        exponents = sorted(dict.fromkeys(atom.args[0] for atom in pool), key=_complexity)
        if any(constant(u) is None for u in exponents):
            exponents = list(dict.fromkeys([ONE, *exponents]))
        vectors = _vectors(exponents)
        reduced, rank = fmpq_mat([list(row) for row in zip(*vectors, strict=True)]).rref()
        pivots = [next(j for j in range(len(exponents)) if reduced[i, j] != 0) for i in range(rank)]
        for j, u in enumerate(exponents):
            weights = [(exponents[p], reduced[i, j]) for i, p in enumerate(pivots) if reduced[i, j]]
            if j in pivots or any(abs(w.p) > _SMALL or w.q > _SMALL for _, w in weights):
                continue
            # Constants are better evaluated, unless they are all that there is, and so have tied.
            evaluable = term.free and all(constant(v) is not None for v, _ in weights)
            if evaluable and exp(ONE) not in pool:
                continue
            scale = lcm(*(int(w.q) for _, w in weights))
            if scale == 1 and exp(u) in own:
                yield _as_product(context, u, weights)
                return
            finer = [(v, w) for v, w in weights if w.q > 1]
            if finer and exp(u) in own:
                refined = [(canonical(v / w.q), fmpq(w.p)) for v, w in weights]
                yield _as_product(context, u, refined)
                for v, w in finer:
                    if exp(v) in own:
                        yield _as_product(context, v, [(canonical(v / w.q), fmpq(w.q))])
                return


def _complexity(u: Term) -> tuple[object, ...]:
    form = normal(u)
    size = sum(base.size for base, _ in form.factors)
    return size, abs(form.coefficient), form.coefficient < 0, u.key


def _vectors(exponents: Sequence[Term]) -> list[list[fmpq]]:
    """The coefficients of the exponents, over their common denominator."""
    below: dict[Term, int] = {}
    for u in exponents:
        for base, k in normal(u).factors:
            below[base] = max(below.get(base, 0), -k)
    common = mul(*(base**k for base, k in below.items() if k))
    rows: list[dict[Monomial, fmpq]] = []
    for u in exponents:
        form = normal(u * common)
        rows.append({m: c * form.coefficient for m, c in multiplied_out(form.factors).items()})
    monomials = list(dict.fromkeys(monomial for row in rows for monomial in row))
    return [[row.get(monomial, fmpq(0)) for monomial in monomials] for row in rows]


def _as_product(context: Context, u: Term, weights: Sequence[tuple[Term, fmpq]]) -> Fact:
    """``exp(u) == product of exp(v)**w``, where u is the sum of the ``w*v``."""
    (v, w), *others = weights
    total, equation = v * w, axiom("exp_power", v, w)
    for v, w in others:
        split = axiom("exp_sum", total, v * w)
        replaced = rewrite(split.claim.args[1], [equation, axiom("exp_power", v, w)])
        total, equation = total + v * w, context.chain(split, replaced)
    return context.chain(context.equal(exp(u), exp(total)), equation)
