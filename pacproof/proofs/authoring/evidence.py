"""Reads what an author gives as ``evidence=`` for an assumed step."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import islice, product

from pacproof.logic import ops
from pacproof.logic.mentions import linked
from pacproof.logic.signature import NUMBERS
from pacproof.logic.term import Term, conjunction, is_integer, ordered, subterms
from pacproof.proofs.model.errors import TheoremError
from pacproof.proofs.model.proof import Grid
from pacproof.syntax.printers.quoting import describe
from pacproof.theories.finite.checks import Check, is_genuine

Evidence = (
    Mapping[str, Iterable[object] | Callable[..., object]] | Check | Callable[[], object] | None
)
"""A grid, a finite check, or a function to call.

A grid has values for each variable, to try in every combination, and a function for each
unspecified quantity.
"""

MAX_POINTS = 100_000
_WHAT_TAKES_ONE = "just the unspecified quantities of the claim take one"


def read_evidence(
    evidence: Evidence,
    claimed: Sequence[Term],
    hypotheses: Sequence[Term],
    number: Callable[[object], Term],
) -> Grid | Check | Callable[[], object] | None:
    """`claimed` is the claim with the conditions of its blocks."""
    if evidence is None or callable(evidence):
        return evidence
    if isinstance(evidence, Check) and is_genuine(evidence):
        return evidence
    if not isinstance(evidence, Mapping):
        raise TheoremError('evidence is a grid such as {"n": [10, 100]}, a check, or a function')
    whole = conjunction(*claimed, *linked(hypotheses, claimed))
    unspecified = {part.value[0] for part in subterms(whole) if part.op is ops.UNSPECIFIED}
    if not unspecified:  # such a grid is put to the kernel, which reads every hypothesis
        whole = conjunction(*claimed, *hypotheses)
    axes, quantities = {}, {}
    for name, values in evidence.items():
        if name in unspecified and callable(values):
            quantities[name] = values
            continue
        if name in unspecified or callable(values):
            wanted = "a function" if name in unspecified else "no function"
            raise TheoremError(f"a grid gives {wanted} for {name}: {_WHAT_TAKES_ONE}")
        variable = number(name)
        if (
            variable.op is not ops.VAR
            or isinstance(values, str)
            or not isinstance(values, Iterable)
        ):
            raise TheoremError(f"a grid gives a list of values for each variable, unlike {name}")
        listed = list(map(number, islice(values, MAX_POINTS + 1)))
        axes[variable] = listed if len(listed) > MAX_POINTS else list(dict.fromkeys(listed))
        for value in axes[variable]:
            if value.op is not ops.NUM or (is_integer(variable) and not is_integer(value)):
                wanted = "an integer" if is_integer(variable) else "a rational number"
                raise TheoremError(f"a value of {name} is {wanted}, unlike {describe(value)}")
    spoken = {part.value[0] for part in subterms(whole) if part.op is ops.UNSPECIFIED}
    if names := sorted(spoken.difference(quantities)):
        what = ", ".join(names)
        raise TheoremError(f"an unspecified quantity has no values: give a function for {what}")
    if wide := ordered(x for x in whole.free if x.sort not in NUMBERS):
        what = "a vector" if wide[0].sort == "vector" else "a function"
        raise TheoremError(f"{wide[0].name} is {what}, so no grid has its values: give a function")
    if missing := ordered(whole.free.difference(axes)):
        raise TheoremError(f"the grid needs values for {', '.join(v.name for v in missing)}")
    combinations = list(islice(product(*axes.values()), MAX_POINTS + 1))
    if not 0 < len(combinations) <= MAX_POINTS:
        raise TheoremError(f"a grid has from 1 to {MAX_POINTS:,} points")
    points = tuple(tuple(zip(axes, values, strict=True)) for values in combinations)
    return Grid(points, tuple(quantities.items()))
