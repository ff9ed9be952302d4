"""Putting values for a lemma's variables, random variables and families, all at once.

A key of `values` is a variable, a single random variable, or a *general member*: one whose indices
are variables, such as ``X(i')``. Those are bound in its value, as in ``a(i')*s(i')``. A random
vector is a key as it stands inside `SIZED`, and its dimension is another key. To put a proposition
B for an event, give its variable the value ``Ind(B)``.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from pacproof.kernel import Fact, Refused, instantiate
from pacproof.logic import ops
from pacproof.logic.binding import fresh, substitute
from pacproof.logic.term import Term, subterms
from pacproof.syntax.printers.quoting import unprimed
from pacproof.theories.probability.families import check_families, with_families
from pacproof.theories.probability.rules import instantiate_families


def instance(fact: Fact, values: Mapping[Term, Term]) -> Fact:
    """`fact` with these values, in its hypotheses too. May be `Refused`."""
    if not _families(values):
        return instantiate(fact, values)
    stages = _stages([fact.claim, *fact.hypotheses], values)
    fact = instantiate(instantiate_families(fact, stages.apart), stages.plain)
    return instantiate_families(fact, stages.families)


def statement(term: Term, values: Mapping[Term, Term]) -> Term:
    """What `instance` makes of a claim or a hypothesis, or of any whole part of one."""
    if not _families(values):
        return substitute(term, values)
    stages = _stages([term], values)
    return with_families(stages.halfway(term), stages.families)


def is_family(key: Term) -> bool:
    """Whether it is a general member or a random vector, which `instantiate` does not take."""
    return key.op is ops.RANDOM and (key.sort == "vector" or bool(indices_of(key)))


def indices_of(member: Term) -> tuple[Term, ...]:
    return member.args[len(member.value[1].parameters) :]


def law_parameters(member: Term) -> tuple[Term, ...]:
    return member.args[: len(member.value[1].parameters)]


def _families(values: Mapping[Term, Term]) -> list[Term]:
    """With each event whose value is ``Ind(B)``, which as a family of one becomes B itself; and
    each variable that stands for all that is conditioned on.
    """
    events = {key for key, value in values.items() if key.law is ops.EVENT and value.op is ops.IND}
    return [key for key in values if is_family(key) or key in events or values[key].sort == "block"]


class _Stages(NamedTuple):
    """The lemma's families get new names first, so that no stage sees what an earlier one put."""

    apart: dict[Term, Term]
    plain: dict[Term, Term]
    families: dict[Term, Term]

    def halfway(self, term: Term) -> Term:
        return substitute(with_families(term, self.apart), self.plain)


def _stages(terms: Sequence[Term], values: Mapping[Term, Term]) -> _Stages:
    everything = [*terms, *values, *values.values()]
    taken = {part.name for part in subterms(*everything) if part.op is ops.RANDOM}
    stages = _Stages({}, {}, {})
    for key in _families(values):
        (name, law), value = key.value, values[key]
        parameters: list[Term] = []
        for stem in law.parameters:
            parameters.append(fresh("real", everything, parameters, stem=stem))
        while name in taken:
            name += "'"
        taken.add(name)
        general = key.rebuilt([*parameters, *indices_of(key)])
        stages.apart[general] = renamed = Term(ops.RANDOM, general.args, (name, law))
        if not law.is_arbitrary and value.law is law:
            value = value.rebuilt([*parameters, *indices_of(value)])
        stages.families[renamed] = value
    check_families(stages.families)
    for key, value in values.items():
        if key not in _families(values):
            stages.plain[with_families(key, stages.apart)] = value
    for key in _families(values):
        _check_parameters(key, values[key], stages)
    return stages


def _check_parameters(key: Term, value: Term, stages: _Stages) -> None:
    """The kernel passes on those of the law, so with others it would make another variable."""
    for own, given in zip(law_parameters(key), value.args, strict=False):
        if (wanted := with_families(stages.halfway(own), stages.families)) is not given:
            given, wanted = unprimed(given, wanted)
            cause = f"the law of {value.name} has the parameter {given!r}"
            raise Refused(f"{cause}, where that of {key.name} has {wanted!r}")
