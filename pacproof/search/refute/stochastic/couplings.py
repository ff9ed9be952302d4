"""Joint laws for what no finite space can hold: continuous laws, and heavy tails."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from pacproof.logic import ops
from pacproof.logic.mentions import symbol
from pacproof.logic.term import ONE, ZERO, Term, num, random_variable, subterms
from pacproof.search import budgets
from pacproof.theories.binomial.symbols import BINOMIAL
from pacproof.theories.counts.symbols import GEOMETRIC
from pacproof.theories.gaussian.symbols import NORMAL
from pacproof.theories.rademacher.symbols import RADEMACHER


class Coupling(NamedTuple):
    """The parts of a `Model` that are settled before its numbers are looked for."""

    constants: Mapping[Term, Term] = {}
    apart: bool = False
    tabulated: bool = True
    """Whether the variables of a finite law are to be listed on a finite space."""


def couplings(claims: Sequence[Term]) -> Iterator[Coupling]:
    """Those worth trying, the likeliest first."""
    families = _families(claims)
    declared = [x for x in families if not x.value[1].is_arbitrary]
    arbitrary = [x for x in families if x.law is ops.ANY]
    if any(map(_needs_a_proof, subterms(*claims))):
        # A proof can speak of a law, but not of a table of outcomes.
        name = _new_name(claims)
        laws = random_variable(name, RADEMACHER), ZERO, random_variable(name, NORMAL, 0, 1)
        for value in laws[: 3 if arbitrary else 1]:
            yield Coupling(dict.fromkeys(arbitrary, value), apart=True, tabulated=False)
    elif any(not x.value[1].mass for x in declared) or any(map(_has_many_values, declared)):
        yield Coupling(apart=True)
        if copies := _copies(claims, declared):
            yield Coupling(copies, apart=True)
    else:
        yield Coupling()


def without_a_table(claims: Sequence[Term]) -> Iterator[Coupling]:
    """Those with laws are independent; and the others may all be one number."""
    yield Coupling(apart=True, tabulated=False)
    arbitrary = [x for x in _families(claims) if x.law is ops.ANY]
    for value in (ZERO, ONE) if arbitrary else ():
        yield Coupling(dict.fromkeys(arbitrary, value), apart=True, tabulated=False)


def heavy_tails(claims: Sequence[Term]) -> Iterator[Coupling]:
    """One variable has no mean, or no variance. The others are the same, 0, or its opposite."""
    arbitrary = [x for x in _families(claims) if x.law is ops.ANY]
    count = random_variable(_new_name(claims), GEOMETRIC, num(1, 2))
    choices = (
        tuple(heavy if x is first else sign * heavy if sign else ZERO for x in arbitrary)
        for sign in (1, 0, -1)
        for heavy in (2**count, num(3, 2) ** count)
        for first in arbitrary
    )
    for values in islice(dict.fromkeys(choices), budgets.HEAVY_TAILS):
        yield Coupling(dict(zip(arbitrary, values, strict=True)), tabulated=False)


def _families(claims: Sequence[Term]) -> list[Term]:
    """One member of each."""
    return [*{symbol(x): x for x in subterms(*claims) if x.op is ops.RANDOM}.values()]


def _needs_a_proof(part: Term) -> bool:
    return part.op is ops.FORALL and ops.RANDOM in part.ops and part.value != "int"


def _has_many_values(member: Term) -> bool:
    if member.law is not BINOMIAL:
        return bool(member.value[1].parameters)
    return member.args[0].op is ops.NUM and bool(member.args[0].value > budgets.TRIALS)


def _copies(claims: Sequence[Term], declared: Sequence[Term]) -> dict[Term, Term]:
    """All the variables of one law, with the same parameters, are one."""
    parameters: dict[object, set[tuple[Term, ...]]] = {symbol(x): set() for x in declared}
    for x in (part for part in subterms(*claims) if symbol(part) in parameters):
        parameters[symbol(x)].add(x.args[: len(x.value[1].parameters)])
    first: dict[object, Term] = {}
    found = {}
    for x in declared:
        [own, *others] = parameters[symbol(x)]
        if not others and not any(parameter.loose for parameter in own):
            original = first.setdefault((x.law, own), x)
            if original is not x or len(x.args) > len(own):
                found[x] = original.rebuilt([ONE] * len(original.args))
    return found


def _new_name(claims: Sequence[Term]) -> str:
    named = (ops.VAR, ops.RANDOM, ops.UNSPECIFIED)
    taken = {part.name for part in subterms(*claims) if part.op in named}
    names = ("G", "Z", "W", *(f"G{k}" for k in range(len(taken))))
    return next(name for name in names if name not in taken)
