"""How sums, products and maxima over nearly the same range are related."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice, permutations, product
from typing import TYPE_CHECKING

from pacproof.kernel import Fact, detach
from pacproof.kernel import parts as conjuncts_of
from pacproof.kernel.arithmetic import arithmetic
from pacproof.kernel.normal_form import normal
from pacproof.logic import ops
from pacproof.logic.binding import APPLY, body_at, substitute
from pacproof.logic.domain import between
from pacproof.logic.signature import Op
from pacproof.logic.term import ONE, ZERO, Term, conjuncts, eq, implies, is_integer, subterms
from pacproof.search import budgets
from pacproof.search.algebra import canonical, constant, roots
from pacproof.search.prove.structured.quantifiers import Inside, inside
from pacproof.search.prove.structured.scalars import plainly
from pacproof.theories.functions.rules import fold
from pacproof.theories.functions.symbols import MAX, PROD
from pacproof.theories.sums.rules import reindex, short_sum, split
from pacproof.theories.sums.symbols import SUM
from pacproof.theories.sums.tactics.linearity import (
    counted,
    is_finite,
    peeled,
    sum_over,
    swapped,
)
from pacproof.theories.vectors.symbols import UNIT, VECTOR_SUM
from pacproof.theories.vectors.tactics.bilinearity import peeled_vectors

if TYPE_CHECKING:
    from pacproof.search.prove.structured.ground import Ground

_NEAR = 3
"""The most terms by which two ranges may differ."""


def _finite(ground: Ground, *kinds: Op) -> list[Term]:
    return [total for total in ground.atoms(*kinds) if is_finite(total)]


def peel(ground: Ground) -> None:
    """Take terms off the longer of two ranges, until they are the same."""
    for _ in range(budgets.REWRITES):
        totals = _finite(ground, SUM, PROD, MAX, VECTOR_SUM)
        ends = (end for pair in permutations(totals, 2) for end in _longer_ends(*pair))
        found = next((end for end in ends if ground.once("peeled", *end)), None)
        if found is None:
            return
        total, last = found
        if total.op is VECTOR_SUM:
            rule = peeled_vectors(total)
            if proof := plainly(ground.context, rule.claim.args[0]):
                ground.substitute(detach(rule, proof))
            continue
        rule = peeled(total, last) if total.op is SUM else conjuncts_of(fold(total))[1]
        if proof := plainly(ground.context, rule.claim.args[0]):
            ground.substitute(detach(rule, proof))
        else:
            ground.add(rule, quiet=True)


def _longer_ends(total: Term, other: Term) -> Iterator[tuple[Term, bool]]:
    before, beyond = (
        constant(other.args[1] - total.args[1]),
        constant(total.args[2] - other.args[2]),
    )
    alike = total.args[0] is other.args[0] and total.op is other.op
    if beyond is not None and 0 < beyond <= _NEAR and (alike or before == 0):
        yield total, True
    if before is not None and 0 < before <= _NEAR and total.op is SUM and (alike or beyond == 0):
        yield total, False


def short(ground: Ground) -> None:
    """What a range amounts to if it is empty, or of one term where it cannot be longer."""
    context = ground.context
    replaced = [t for t in (e.claim.args[0] for e in ground.substitutions) if t.op is SUM]
    for total in _finite(ground, SUM, PROD, MAX) + [t for t in replaced if is_finite(t)]:
        if not ground.once("short", total):
            continue
        _, lower, upper = total.args
        rules = conjuncts_of(short_sum(total) if total.op is SUM else fold(total))
        if total.op is not MAX and plainly(context, lower <= upper) is None:
            ground.add(rules[0], quiet=True)
        if plainly(context, upper <= lower):
            ground.add(*rules, quiet=True)
        if total.op is SUM and total.args[0] is ONE:
            ground.add(counted(total), quiet=True)


def shifts(ground: Ground) -> None:
    """Of two sums whose terms are the same but for a shift or a reversal, reindex one."""
    for total, other in permutations(_finite(ground, SUM), 2):
        at = inside(ground.context, total, other)
        for sign, offset in _reindexings(at.index, at.body, body_at(other, at.index)):
            moved = sum_over(at, body_at(total, sign * at.index + offset), other)
            same = moved.args[0] is other.args[0] and total.key > other.key
            plainer = (
                sign == 1
                and _is_plain(at, moved)
                and _is_plain(at, other)
                and not _is_plain(at, total)
            )
            if (same or plainer) and ground.once("shifted", total, sign, offset):
                ground.add(conjuncts_of(reindex(total, sign, offset))[0], quiet=True)


def _places(body: Term, i: Term) -> list[Term]:
    values = (part for part in subterms(body) if part.op is APPLY)
    found = (arg for part in values for arg in part.args if is_integer(arg) and not arg.loose)
    return [arg for arg in dict.fromkeys(found) if i in arg.free]


def _is_plain(at: Inside, total: Term) -> bool:
    """Whether its sequences are taken at the index itself."""
    return _places(body_at(total, at.index), at.index) == [at.index]


def _reindexings(i: Term, ours: Term, theirs: Term) -> Iterator[tuple[int, Term]]:
    if {x for x in ours.free ^ theirs.free if not is_integer(x)}:
        return
    for a, b, sign in product(_places(ours, i)[:1], _places(theirs, i), (1, -1)):
        slope = canonical(_at(a, i, ONE) - _at(a, i, ZERO))
        offset = canonical((b - _at(a, i, sign * i)) * slope)
        if constant(slope**2) == 1 and i not in offset.free and (sign, offset) != (1, ZERO):
            yield sign, offset


def _at(term: Term, i: Term, value: Term) -> Term:
    return substitute(term, {i: value})


def swaps(ground: Ground) -> None:
    """A double sum over a rectangle, in the other order."""
    context = ground.context
    doubles = [total for total in _finite(ground, SUM) if SUM in total.args[0].ops]
    for total in doubles:
        if not ground.once("swapped", total):
            continue
        at = inside(context, total)
        for inner, k in normal(at.body).factors:
            ranges = (at.index not in end.free for end in inner.args[1:])
            if inner.op is SUM and k == 1 and is_finite(inner) and all(ranges):
                deeper = inside(at.context, inner, total)
                cell = canonical(at.body / inner) * deeper.body
                ground.add(
                    swapped(at.index, deeper.index, cell, total, inner),
                    given=total in ground.spoken_of,
                    quiet=True,
                )


def parts(ground: Ground) -> None:
    """A sum as one term that the claim speaks of and the rest; or as a shorter sum and the rest."""
    context, totals = ground.context, _finite(ground, SUM)
    for total, other in permutations(totals, 2):
        (body, lower, upper), (_, start, stop) = total.args, other.args
        if body is other.args[0] and (lower is start) != (upper is stop):
            cut = stop if lower is start else start - 1
            if constant(upper - stop + start - lower) is None and plainly(
                context, between(lower - 1, cut, upper)
            ):
                ground.add(_cut(total, cut), quiet=True)
    whole = [term for term in ground.applications if not term.loose]
    written = [t for t in ground.written if t.op is SUM and is_finite(t)]
    for total in dict.fromkeys([*written, *totals]):
        for j in islice(_indices(ground, total, whole), budgets.INSTANCES[0]):
            _, lower, upper = total.args
            near = constant(j - lower) is not None or constant(j - upper) is not None
            if not (near and "induction" in context.within) and ground.once("one term", total, j):
                ground.add(*_around(total, j))


def _cut(total: Term, at: Term) -> Fact:
    rule = split(total, at)
    inside_range, claim = rule.claim.args
    return arithmetic(implies(inside_range, conjuncts(claim)[-1]), [rule])


def _around(total: Term, j: Term) -> list[Fact]:
    body, lower, upper = total.args
    head, before, after = (
        total.rebuilt([body, *ends]) for ends in ((lower, j), (lower, j - 1), (j + 1, upper))
    )
    claim = implies(between(lower, j, upper), eq(total, before + body_at(total, j) + after))
    sides = [total, head, before, after, body_at(total, j)]
    return [arithmetic(claim, [split(total, j), peeled(head)], opaque=sides)]


def _indices(ground: Ground, total: Term, whole: list[Term]) -> Iterator[Term]:
    """Those in its range at which a value in its body is one that stands outside it too."""
    at, found = inside(ground.context, total), set[Term]()
    for pattern in subterms(at.body):
        if pattern.op is ops.IND and pattern.args[0].op is ops.REL:
            pairs = [pattern.args[0].args]
        elif pattern.op in (APPLY, UNIT) and at.index in pattern.free:
            same = (
                t
                for t in whole
                if t.op is pattern.op and (t.op is UNIT or t.args[0] is pattern.args[0])
            )
            pairs = [pair for term in same for pair in zip(pattern.args, term.args, strict=True)]
        else:
            continue
        for ours, theirs in pairs:
            numbers = is_integer(ours) and is_integer(theirs) and not ours.loose + theirs.loose
            for j in roots(ours - theirs, at.index, False) if numbers else ():
                if (
                    j not in found
                    and is_integer(j)
                    and j.free <= ground.context.variables | ground.claim.free
                ):
                    found.add(j)
                    if plainly(ground.context, between(total.args[1], j, total.args[2])):
                        yield j
