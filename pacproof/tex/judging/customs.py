"""Laws that a notation often has without a word. A link that holds under one is not accused."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from pacproof.syntax.errors import FormulaError
from pacproof.syntax.tree import Syntax, compare, joined
from pacproof.tex.formulas.tokens import words
from pacproof.tex.judging.screen import Screen
from pacproof.tex.judging.trial import Trial
from pacproof.tex.posing.gathering import Plan
from pacproof.tex.posing.instances import under
from pacproof.tex.posing.known import claims_of
from pacproof.tex.terms.habits import Habits
from pacproof.tex.terms.reader import Read
from pacproof.tex.terms.stems import INDEXED, is_capital, letter_of
from pacproof.tex.terms.symbols import (
    bound_in,
    free_texts,
    index_of,
    is_symbol,
    kind_of,
    limits_of,
    number,
    over,
    placed,
    shape_of,
    stem_in,
)

_SIGNED = words(r"y y_ h( \sigma_ \epsilon_")
"""Labels, predictions and Rademacher signs, each with the first mark of its shape."""
_BARS = (r"\bar", r"\overline")
_ITERATES = words(r"w x y z v \theta")


def has_a_custom(trial: Trial, read: Read, plan: Plan) -> bool:
    """`plan` has all that may be meant."""
    claim, screen = trial.written_out(read.syntax, plan), trial.screen(read, plan)
    if _has_an_average(claim, screen) or _has_iterates(claim) or _has_a_generic_constant(claim):
        return True
    if screen and screen.truth():  # then it does so under any law
        return False
    habits = trial.question.habits
    if screen and any(laws and screen.under(laws).truth() for laws in _laws(claim, habits)):
        return True
    if r"\log" in trial.question.latex and not habits.log_base:
        with suppress(FormulaError):
            in_bits = claims_of(replace(trial.question, habits=replace(habits, log_base="2")))[0]
            return bool((screen := trial.screen(in_bits, plan)) and screen.truth())
    return False


def _laws(claim: Syntax, habits: Habits) -> Iterator[list[Syntax]]:
    """That I is the identity, and that a label with no stated range is 1 or -1."""
    symbols = [(x, around) for x, around in placed(claim) if kind_of(x) == "plain"]
    yield [compare(x, "==", number(1)) for x, _ in symbols if stem_in(x) == "I" and not x.args]
    with suppress(FormulaError):
        yield [
            under(compare(Syntax("pow", "", (x, number(2))), "==", number(1)), around)
            for x, around in symbols
            if stem_in(x).removesuffix(INDEXED) + shape_of(x)[:1] in _SIGNED
            and not habits.has(stem_in(x), "bounded")
        ]


def _has_an_average(claim: Syntax, screen: Screen | None) -> bool:
    """Whether it may hold because a barred letter is the mean of a sequence that it sums."""
    names = (x for x in claim.walk() if is_symbol(x) and not x.args)
    means = {letter_of(stem_in(x)): x for x in names if stem_in(x).startswith(_BARS)}
    laws: dict[Syntax, None] = {}
    for member, around in placed(claim):
        mean = means.get(stem_in(member).removesuffix(INDEXED)) if member.args else None
        if mean is None or not (around or member.args[0].kind == "number"):
            continue
        sums = [x for x in around if x.kind == "sum" and member.args == (index_of(x),)]
        if not sums or free_texts(sums[-1]) & bound_in(around):
            return True
        low, high = limits_of(sums[-1])
        gap = joined("add", "-", [member, mean])
        laws[compare(over("Sum", gap, member.args[0], low, high), "==", number(0))] = None
    return bool(laws) and not (screen and all(screen.under([law]).truth() is False for law in laws))


def _has_a_generic_constant(claim: Syntax) -> bool:
    """Whether a bound has a C on each side, which need not be the same."""
    return claim.operators != ("==",) and all(
        any(stem_in(x) == "C" and x.kind == "name" for x in side.walk()) for side in claim.args
    )


def _has_iterates(claim: Syntax) -> bool:
    """Whether some powers, as ``x^{t+1}`` and ``P^t``, may be iterates or powers of a matrix."""
    moments = {x.args[0] for x in claim.walk() if x.text == "Mean"}
    powers = (x for x in claim.walk() if x.kind == "pow" and is_symbol(x.args[0]))
    return any(
        ((stem_in(base) in _ITERATES and exponent.kind == "add") or is_capital(stem_in(base)))
        and stem_in((exponent.args or (exponent,))[0]) in ("t", "k")
        for base, exponent in (x.args for x in powers if not _is_a_moment(x, moments))
    )


def _is_a_moment(power: Syntax, averaged: set[Syntax]) -> bool:
    """As ``E[X^k]`` is."""
    base, exponent = power.args
    return power in averaged and stem_in(base) in ("X", "Y", "Z") and stem_in(exponent) == "k"
