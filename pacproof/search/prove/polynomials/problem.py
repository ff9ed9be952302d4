"""A claim about the sign of a polynomial, with what is known of other polynomials in its atoms."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, partial

from flint import fmpq_mpoly, fmpq_mpoly_ctx

from pacproof.kernel import Fact, Refused, detach, instantiate, require
from pacproof.kernel.arithmetic import arithmetic
from pacproof.kernel.axioms import axiom
from pacproof.kernel.normal_form import monomial_term, multiplied_out, normal
from pacproof.logic import ops
from pacproof.logic.term import (
    Term,
    add,
    conjunction,
    conjuncts,
    eq,
    implies,
    ordered,
    relation,
    variable,
)
from pacproof.search import budgets
from pacproof.search.algebra import all_atoms, gap, is_root, top_atoms
from pacproof.search.context import Context
from pacproof.search.prove.axiom_instances import enclosure, is_varying


@dataclass(frozen=True, eq=False)
class Sign:
    """That ``polynomial symbol 0``, where the symbol is >, >= or ==."""

    polynomial: fmpq_mpoly
    symbol: str
    prove: Callable[[], Fact]


@dataclass(frozen=True, eq=False)
class Problem:
    """To prove ``target symbol 0``. Each atom is one variable of the polynomials."""

    context: Context
    atoms: tuple[Term, ...]
    target: fmpq_mpoly
    symbol: str
    known: tuple[Sign, ...]

    @property
    def ring(self) -> fmpq_mpoly_ctx:
        return self.target.context()

    @property
    def claim(self) -> Term:
        return relation(self.term(self.target), self.symbol, 0)

    @property
    def equations(self) -> list[Sign]:
        return [sign for sign in self.known if sign.symbol == "=="]

    @property
    def inequalities(self) -> list[Sign]:
        return [sign for sign in self.known if sign.symbol != "=="]

    def term(self, polynomial: fmpq_mpoly) -> Term:
        return written(polynomial, self.atoms)

    def positive(self, polynomial: fmpq_mpoly) -> Fact:
        return self.context.prove(self.term(polynomial) > 0)


def ring_of(count: int) -> fmpq_mpoly_ctx:
    """Its order is by degree, so that a remainder's degree is never the higher."""
    return fmpq_mpoly_ctx.get(("x", count), "deglex")


def written(polynomial: fmpq_mpoly, atoms: Sequence[Term]) -> Term:
    return add(
        *(
            monomial_term(tuple((a, int(k)) for a, k in zip(atoms, ks, strict=True) if k), value)
            for ks, value in polynomial.terms()
        )
    )


def is_homogeneous(polynomial: fmpq_mpoly) -> bool:
    return len(set(map(sum, polynomial.monoms()))) <= 1


def variables_of(polynomial: fmpq_mpoly) -> frozenset[int]:
    return frozenset(i for i, degree in enumerate(polynomial.degrees()) if degree > 0)


def is_algebraic(term: Term) -> bool:
    """Whether polynomial equations, or an enclosure, say all that there is to say of its atoms."""
    return all(a.op is ops.VAR or is_root(a) or not is_varying(a) for a in all_atoms(term))


def posed(context: Context, f: Term, symbol: str) -> Problem:
    """``f symbol 0``, with the facts about its atoms, and about a few that these bring in."""
    facts = [
        fact
        for fact in context.facts
        if fact.claim.op is ops.REL and fact.claim.value != "!=" and is_algebraic(fact.claim)
    ]
    reached = set(all_atoms(f))
    for fact in facts * 2:
        theirs = set(all_atoms(fact.claim))
        if theirs & reached and len(theirs | reached) <= budgets.POLYNOMIAL_ATOMS:
            reached |= theirs
    require(0 < len(reached) <= 2 * budgets.POLYNOMIAL_ATOMS, "too many atoms")
    # A root comes before what stands under it, so that its power is what a division removes.
    atoms = tuple(sorted(ordered(reached), key=lambda atom: -atom.size))
    stated: list[tuple[Term, Callable[[], Fact]]] = [
        (fact.claim, partial(context.prove, fact.claim))
        for fact in facts
        if reached >= set(top_atoms(fact.claim))
    ]
    known = []
    for claim, prove in [*stated, *(pair for a in atoms for pair in _defining(context, a))]:
        with suppress(Refused):
            known.append(_sign(context, atoms, claim, prove))
    return Problem(context, atoms, _polynomial(f, atoms), symbol, distinct(known))


def distinct(signs: Sequence[Sign]) -> tuple[Sign, ...]:
    """One sign for each polynomial and its positive multiples: the one that says most."""
    kept: dict[str, Sign] = {}
    for sign in sorted(signs, key=lambda sign: ("==", ">", ">=").index(sign.symbol)):
        if not sign.polynomial.is_constant():
            kept.setdefault(str(sign.polynomial / abs(sign.polynomial.leading_coefficient())), sign)
    return tuple(kept.values())


def _defining(context: Context, atom: Term) -> Iterator[tuple[Term, Callable[[], Fact]]]:
    if is_root(atom):
        rule = axiom("root", atom.args[0], atom.args[1].value.q)
        for claim in conjuncts(rule.claim.args[1]):
            yield claim, partial(context.use, rule, 1)
    elif atom.op is not ops.VAR:
        for fact in enclosure(atom):
            for claim in conjuncts(fact.claim):
                yield claim, partial(context.conclude, claim, fact)
    if is_varying(atom) and (sign := context.sign(atom)):
        yield sign.claim, partial(context.prove, sign.claim)


def _sign(context: Context, atoms: Sequence[Term], claim: Term, prove: Callable[[], Fact]) -> Sign:
    (polynomial, signs), symbol = cleared(context, atoms, claim), claim.value.replace("<", ">")
    wanted = relation(written(polynomial, atoms), symbol, 0)
    return Sign(polynomial, symbol, cache(lambda: context.conclude(wanted, prove(), *signs)))


def cleared(context: Context, atoms: Sequence[Term], claim: Term) -> tuple[fmpq_mpoly, list[Fact]]:
    """A polynomial with the sign of a comparison's `gap`, and the signs of its denominators."""
    form, signs = normal(gap(claim)), []
    above = monomial_term(tuple((b, k) for b, k in form.factors if k > 0), form.coefficient)
    for base in (b for b, k in form.factors if k < 0 and k % 2 and claim.value != "=="):
        if (sign := context.sign(base)) is None:
            raise Refused("a denominator has no sign")
        above *= -1 if "<" in sign.claim.value else 1
        signs.append(sign)
    return _polynomial(above, atoms), signs


def _polynomial(term: Term, atoms: Sequence[Term]) -> fmpq_mpoly:
    form = normal(term)
    require(all(k > 0 for _, k in form.factors), "it has a denominator")
    require(set(form.atoms) <= set(atoms), "it has other atoms")
    values = {
        tuple(dict(monomial).get(atom, 0) for atom in atoms): form.coefficient * value
        for monomial, value in multiplied_out(form.factors).items()
    }
    return ring_of(len(atoms)).from_dict(values)


A, B, H, P, Q, R = map(variable, "abhpqr")


@cache
def _lemma(conclusion: Term, *conditions: Term) -> Fact:
    return arithmetic(implies(conjunction(*conditions), conclusion))


def by_identity(
    context: Context,
    conclusion: Term,
    identity: Term,
    values: dict[Term, Term],
    *premises: tuple[Term, Fact],
) -> Fact:
    """An inference that z3 checks for the letters A to R, at large polynomials that it never sees.

    `identity` is an equation that these satisfy. Each premise is given in letters and as a fact.
    """
    rule = instantiate(_lemma(conclusion, identity, *(shape for shape, _ in premises)), values)
    equation = context.equal(*conjuncts(rule.claim.args[0])[0].args)
    return detach(rule, equation, *(fact for _, fact in premises))


def transferred(
    problem: Problem,
    proof: Fact,
    known: tuple[fmpq_mpoly, fmpq_mpoly],
    wanted: tuple[fmpq_mpoly, fmpq_mpoly],
    equation: Sign,
) -> Fact:
    """The sign of one polynomial from the `proof` of another's.

    Each is paired with a positive factor, and the two products agree where `equation` holds.
    """
    (r, b), (p, a), symbol = known, wanted, proof.claim.value
    q = (a * p - b * r) / equation.polynomial
    polynomials = {A: a, B: b, H: equation.polynomial, P: p, Q: q, R: r}
    return by_identity(
        problem.context,
        relation(P, symbol, 0),
        eq(A * P, B * R + Q * H),
        {letter: problem.term(polynomial) for letter, polynomial in polynomials.items()},
        (A > 0, problem.positive(a)),
        (B > 0, problem.positive(b)),
        (eq(H, 0), equation.prove()),
        (relation(R, symbol, 0), proof),
    )
