"""Polynomial arithmetic over opaque atoms, and replacing equals by equals."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import lru_cache, reduce

from flint import fmpq, fmpz

from pacproof.kernel.derivation import SECOND_TRIES
from pacproof.kernel.fact import Fact, Refused, derive, mint, require, rule
from pacproof.kernel.integers import floor
from pacproof.kernel.normal_form import (
    Form,
    atoms_of,
    difference,
    expansion,
    normal,
    tidy_arguments,
)
from pacproof.kernel.oracles import solver
from pacproof.logic import ops
from pacproof.logic.binding import substitute
from pacproof.logic.term import (
    SIGNS,
    Term,
    conjunction,
    eq,
    implies,
    is_integer,
    is_number,
    is_statement,
    ne,
    ordered,
    subterms,
    variable,
)

EFFORT = 200_000
MAX_DEGREE = 64
_TRANSPARENT = {ops.NOT, ops.AND, ops.OR, ops.IMPLIES, ops.REL, ops.ADD, ops.MUL, ops.POW}


class NotEntailed(Refused):
    """z3 did not confirm the inference. A `model` is a hint for the search, and no more."""

    def __init__(self, answer: str, model: dict[Term, fmpq]) -> None:
        super().__init__(f"z3 answers {answer}")
        self.answer, self.model = answer, model


@rule
def arithmetic(
    claim: Term,
    premises: Iterable[Fact] = (),
    *,
    opaque: Sequence[Term] = (),
    by_signs: bool = False,
    engine: solver.Engine = "nlsat",
    effort: int = EFFORT,
    model: bool = False,
) -> Fact:
    """`claim`, if it follows from `premises` whatever values the atoms take.

    The terms in `opaque` count as atoms too, and `by_signs` so does each irreducible polynomial.
    That can only make fewer things follow.
    """
    require(is_statement(claim), "not a whole proposition")
    premises = list(premises)
    query = _Query(engine in ("integers", "default"), by_signs)
    hidden = {
        term: variable(f"#{i}", "int" if is_integer(term) else "real")
        for i, term in enumerate(opaque)
        if term.op is not ops.NUM and not term.is_proposition
    }
    for formula, holds in [*((fact.claim, True) for fact in premises), (claim, False)]:
        require(not hidden or all(v.name[0] != "#" for v in formula.free), "a reserved name")
        shown = _hide(formula, hidden) if hidden else formula
        query.assertions.append(_formula(shown, holds).format_map(query))
    wanted = tuple(query.numbers.values()) if model else ()
    answer, values = solver.check(
        query.script(), engine, effort, wanted, lambda: query.numbers | query.propositions
    )
    if answer != "unsat":
        raise NotEntailed(answer, dict(zip(query.numbers, values, strict=False)))
    return derive(claim, premises)


_AMPLE = 100 * EFFORT
SECOND_TRIES["arithmetic"] = ({"effort": _AMPLE}, {"effort": _AMPLE, "engine": "reordered"})


@rule
def ring(left: Term, right: Term) -> Fact:
    """``denominators != 0 implies left == right``, if both have one normal form."""
    require(is_number(left) and is_number(right), "the sides must be numbers")
    form = normal(left - right)
    require(form.is_zero, "the two sides differ as rational functions")
    nonzero = conjunction(*(ne(factor, 0) for factor in ordered(form.nonzero)))
    return mint(implies(nonzero, eq(left, right)))


@rule
def rewrite(term: Term, equations: Sequence[Fact]) -> Fact:
    """From ``a == b``, that `term` equals (or is equivalent to) itself with b for a."""
    for equation in equations:
        claim = equation.claim
        require(claim.op is ops.REL and claim.value == "==", "only an equation can rewrite")
        require(not claim.random, "an equation at one outcome says nothing inside a mean")
    values = {equation.claim.args[0]: equation.claim.args[1] for equation in equations}
    require(all(old.op is not ops.NUM for old in values), "a numeral is not rewritten")
    if ops.CONVERGES in term.ops:
        shapes = (part.args[0] for part in subterms(term) if part.op is ops.CONVERGES)
        require(values.keys().isdisjoint(shapes), "convergence is not a matter of value")
    new = substitute(term, values)
    if term.is_proposition:
        return derive(conjunction(implies(new, term), implies(term, new)), equations)
    return derive(eq(term, new), equations)


def _hide(term: Term, hidden: dict[Term, Term]) -> Term:
    if term in hidden:
        return hidden[term]
    if term.op not in _TRANSPARENT:
        return term
    return term.rebuilt(_hide(arg, hidden) for arg in term.args)


class _Query:
    """An SMT-LIB problem that every point at which the assertions hold would satisfy."""

    def __init__(self, integers: bool, by_signs: bool) -> None:
        self.integers, self.by_signs = integers, by_signs
        self.numbers: dict[Term, str] = {}
        self.propositions: dict[Term, str] = {}
        self.polynomials: dict[Term, str] = {}
        self.assertions: list[str] = []

    def script(self) -> str:
        lines = [f"(declare-const {name} Bool)" for name in self.propositions.values()]
        for atom, name in self.numbers.items():
            if self.integers and is_integer(atom):
                lines.append(f"(declare-const i{name} Int)")
                lines.append(f"(define-fun {name} () Real (to_real i{name}))")
            else:
                lines.append(f"(declare-const {name} Real)")
        lines += [f"(assert {assertion})" for assertion in self.assertions]
        return "\n".join(lines)

    def __getitem__(self, slot: str) -> str:
        term = _SLOTS[slot]
        if term.is_proposition:
            return self.propositions.setdefault(term, f"b{len(self.propositions)}")
        if self.by_signs:
            return self.numbers.setdefault(term, f"x{len(self.numbers)}")
        return self._polynomial(term)

    def _polynomial(self, factor: Term) -> str:
        if factor not in self.polynomials:
            atoms, template, gaps = _template(factor)
            names = [self.numbers.setdefault(atom, f"x{len(self.numbers)}") for atom in atoms]
            text = self.polynomials[factor] = template.format(*names)
            if gaps and not self.integers:
                self.assertions += [f"(or (<= {text} {a}) (>= {text} {b}))" for a, b in gaps]
        return self.polynomials[factor]


_SYMBOLS = {"==": "=", "!=": "distinct"}
_SLOTS: dict[str, Term] = {}


def _slot(term: Term) -> str:
    """A field for a polynomial or a proposition, which each query fills with its own names."""
    _SLOTS[name := f"s{id(term)}"] = term
    return f"{{{name}}}"


@lru_cache(maxsize=50_000)
def _formula(claim: Term, holds: bool) -> str:
    """Something true wherever `claim` has the truth value `holds`, with slots."""
    match claim.op:
        case ops.TRUE | ops.FALSE:
            return "true" if (claim.op is ops.TRUE) == holds else "false"
        case ops.NOT:
            return _formula(claim.args[0], not holds)
        case ops.AND | ops.OR:
            parts = [_formula(arg, holds) for arg in claim.args]
            return _join("and" if (claim.op is ops.AND) == holds else "or", parts)
        case ops.IMPLIES:
            parts = [_formula(claim.args[0], not holds), _formula(claim.args[1], holds)]
            return _join("or" if holds else "and", parts)
        case ops.ISINT:
            return _formula(eq(claim.args[0], floor(claim.args[0])), holds)
        case ops.REL:
            signs = SIGNS[claim.value] if holds else frozenset({-1, 0, 1}) - SIGNS[claim.value]
            form = difference(claim)
            return _unless_zero(form.nonzero, _signs(form, signs))
    atom, nonzero = tidy_arguments(claim)
    return _unless_zero(nonzero, _slot(atom) if holds else f"(not {_slot(atom)})")


def _unless_zero(nonzero: frozenset[Term], literal: str) -> str:
    zeros = [f"(= {_slot(factor)} 0.0)" for factor in ordered(nonzero)]
    return _join("or", [*zeros, literal])


def _signs(form: Form, signs: frozenset[int]) -> str:
    """That the sign of a product is among `signs`, said of its factors one by one."""
    if form.is_zero:
        return "true" if 0 in signs else "false"
    factors = [(_slot(base), k) for base, k in form.factors]
    if form.coefficient < 0:
        signs = frozenset(-sign for sign in signs)
    if len(factors) == 1 and factors[0][1] == 1:
        symbol = next(symbol for symbol, allowed in SIGNS.items() if allowed == signs)
        return f"({_SYMBOLS.get(symbol, symbol)} {factors[0][0]} 0.0)"
    zero = _join("or", [f"(= {factor} 0.0)" for factor, k in factors if k > 0])
    flips = [f"(< {factor} 0.0)" for factor, k in factors if k % 2]
    negative = reduce(lambda a, b: f"(xor {a} {b})", flips) if flips else "false"
    cases = {
        0: zero,
        -1: f"(and (not {zero}) {negative})",
        1: f"(and (not {zero}) (not {negative}))",
    }
    return _join("or", [cases[sign] for sign in sorted(signs)])


@lru_cache(maxsize=20_000)
def _template(factor: Term) -> tuple[list[Term], str, list[tuple[str, str]]]:
    """The atoms of a polynomial, its text with a field for each, and the values that it skips.

    It has sums and products only: z3's own powers are not to be trusted.
    """
    atoms = ordered(atoms_of(factor))
    position = {atom: i for i, atom in enumerate(atoms)}
    summands = []
    for monomial, value in expansion(factor).items():
        require(sum(k for _, k in monomial) <= MAX_DEGREE, "the degree is too high")
        names = [f"{{{position[atom]}}}" for atom, k in monomial for _ in range(k)]
        summands.append(_join("*", names if names and value == 1 else [_numeral(value), *names]))
    return atoms, _join("+", summands), _integer_gaps(factor) if all(map(is_integer, atoms)) else []


def _integer_gaps(factor: Term) -> list[tuple[str, str]]:
    """A polynomial in integers skips the values between two multiples of its content."""
    polynomial = expansion(factor)
    if any(value.q != 1 for value in polynomial.values()):
        return []
    step = reduce(fmpz.gcd, (value.p for monomial, value in polynomial.items() if monomial), fmpz())
    offset = polynomial.get((), fmpq(0)).p % step
    starts = [offset - step] if offset else [-step, fmpz(0)]
    return [(_numeral(fmpq(low)), _numeral(fmpq(low + step))) for low in starts]


def _numeral(value: fmpq) -> str:
    p, q = value.p, value.q
    text = f"{abs(p)}.0" if q == 1 else f"(/ {abs(p)}.0 {q}.0)"
    return f"(- {text})" if p < 0 else text


def _join(op: str, parts: list[str]) -> str:
    if not parts:
        return "true" if op == "and" else "false"
    return parts[0] if len(parts) == 1 else f"({op} {' '.join(parts)})"
