"""The annotation that a link of a draft lacks.

A suggested ``assume`` has been tried: with it the link is proved, and not for a reason that would
serve a false bound as well. None is ever applied.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from pacproof.kernel import Goal
from pacproof.logic import ops
from pacproof.logic.binding import substitute
from pacproof.logic.domain import domain, is_infinite
from pacproof.logic.term import (
    ONE,
    ZERO,
    Term,
    conjunction,
    conjuncts,
    is_integer,
    ordered,
    relation,
    subterms,
    variable,
)
from pacproof.proofs.checking.tasks import Decide
from pacproof.proofs.model.proof import Proof
from pacproof.proofs.model.results import StepResult
from pacproof.runtime.schedule import Schedule
from pacproof.search.lemmas.library import Library
from pacproof.syntax.printers.latex import to_latex
from pacproof.syntax.printers.quoting import quote
from pacproof.theories.sums.symbols import SUM

TENTATIVE_SHARE = 0.2
"""Of the timeout. A paper has hundreds of links, and nobody has asked about these."""

_GUESS_SHARE = 0.1
_MOST_VARIABLES = 8
_STRICT = {"<=": "<", ">=": ">"}
_SMALL = ("epsilon", "delta", "eta", "gamma", "alpha", "beta", "rho", "p", "q")
"""The letters that a theorist is likely to keep between 0 and 1."""
_LARGE = ("d", "k", "m", "n", "K", "M", "N", "T")
"""Those that are likely to count. To put any other above 1 would make up an order among letters."""


@dataclass(frozen=True)
class GuessedSetting:
    integers: tuple[Term, ...]
    conditions: tuple[Term, ...]

    def added_to(self, goal: Goal) -> Goal:
        whole = {x: variable(x.name, "int") for x in self.integers}
        claim, *given = (substitute(t, whole) for t in (goal.claim, *goal.given, *self.conditions))
        return Goal(claim, tuple(given), (), tuple(substitute(t, whole) for t in goal.premises))

    def lines(self, proof: Proof) -> Iterator[str]:
        def listed(terms: Sequence[Term]) -> str:
            return ", ".join(_spelled(term, proof) for term in terms)

        if self.integers:
            yield f"integer {listed(self.integers)}"
        if self.conditions:
            yield f"assume {listed(sorted(self.conditions, key=lambda c: (c.args[0].key, c.key)))}"


async def with_suggestion(
    schedule: Schedule, library: Library | None, proof: Proof, goal: Goal, result: StepResult
) -> StepResult:
    """`result`, which has no fact, as an `unknown` that says what to add."""

    async def proves(guess: GuessedSetting, claim: Term = goal.claim) -> bool:
        question = Decide(guess.added_to(replace(goal, claim=claim)), library)
        outcome, _ = await schedule.ask(question, _GUESS_SHARE)
        return outcome.verdict == "proved" and outcome.witnessed

    async def is_trivial(guess: GuessedSetting) -> bool:
        for claim in _collapses(goal.claim):
            if await proves(guess, claim):
                return True
        # Bounds that meet leave one value, as in sqrt(a - b) + sqrt(b - a).
        strict = tuple(map(_strict, guess.conditions))
        return strict != guess.conditions and not await proves(replace(guess, conditions=strict))

    def unknown(advice: str, *lines: str) -> StepResult:
        return StepResult(step, "unknown", advice=advice, suggestion="\n".join(lines))

    step = result.step
    counts = tuple(ordered({*_counts(goal), *step.doubt.counts}))
    if step.definition:
        needs = GuessedSetting(counts, tuple(_needs(goal))).lines(proof)
        return unknown("if this is a definition, add", step.definition, *needs)
    hopeless = step.statement.asymptotic or _is_condition(goal.claim) or _is_bound(goal.claim)
    for guess in () if hopeless else _guesses(goal, counts):
        if await proves(guess):
            for condition in guess.conditions:
                fewer = tuple(other for other in guess.conditions if other is not condition)
                if (fewer or guess.integers) and await proves(replace(guess, conditions=fewer)):
                    guess = replace(guess, conditions=fewer)
            if not await is_trivial(guess):
                return unknown("it is proved with", *guess.lines(proof))
    if step.doubt.reading:
        return unknown(step.doubt.reading)
    if result.verdict == "unknown":
        return replace(result, advice="it was not decided, and nothing says what its letters are")
    if ops.UNSPECIFIED in goal.claim.ops:
        return unknown("it is not algebra alone; if a known result gives it, add", "cite REASON")
    if not goal.claim.free:
        return unknown("it is false as it was read; to have it fail, annotate its scope")
    letters = ", ".join(_spelled(x, proof) for x in ordered(goal.claim.free))
    return unknown(f"it does not hold for all real {letters}: annotate what the text says of them")


def _is_condition(claim: Term) -> bool:
    """Whether it has one letter, in one place: to bound that letter is to assume the claim."""

    def places(term: Term) -> int:
        return 1 if term.op is ops.VAR else sum(places(arg) for arg in term.args if arg.free)

    return len(claim.free) == 1 and ops.UNSPECIFIED not in claim.ops and places(claim) == 1


def _is_bound(claim: Term) -> bool:
    """Whether one side has a quantity that the other lacks.

    Hypotheses on the letters say nothing of that quantity. So they could prove the claim only for
    all its values, as when they lift the bound on a probability above 1.
    """
    if claim.op is not ops.REL:
        return ops.UNSPECIFIED in claim.ops
    left, right = (
        {part.name for part in subterms(side) if part.op is ops.UNSPECIFIED} for side in claim.args
    )
    return left != right


def _collapses(claim: Term) -> Iterator[Term]:
    """Claims of which any would make `claim` say nothing."""
    for total in (part for part in subterms(claim) if part.op is SUM):
        _, lower, upper = total.args
        if not (lower.loose or upper.loose or is_infinite(lower) or is_infinite(upper)):
            yield upper <= lower
    if claim.op is ops.REL and all(side.free or ops.UNSPECIFIED in side.ops for side in claim.args):
        small, large = claim.args[::-1] if claim.value in (">", ">=") else claim.args
        yield from (conjunction(small <= between, between <= large) for between in (ZERO, ONE))


def _strict(condition: Term) -> Term:
    return relation(
        condition.args[0], _STRICT.get(condition.value, condition.value), condition.args[1]
    )


def _spelled(term: Term, proof: Proof) -> str:
    return to_latex(quote(term), proof.draft.spellings if proof.draft else proof.symbols)


def _needs(goal: Goal) -> list[Term]:
    """The plain comparisons without which some term has no value."""
    comparisons = (part for part in conjuncts(domain(goal.claim)) if part.op is ops.REL)
    # A quantity with arguments has no spelling but that of its first use.
    return [
        c for c in comparisons if not any(q.op is ops.UNSPECIFIED and q.args for q in subterms(c))
    ]


def _counts(goal: Goal) -> tuple[Term, ...]:
    """The real variables that stand where an integer must."""
    wholes = (part for part in conjuncts(domain(goal.claim)) if part.op is ops.ISINT)
    return tuple(ordered({x for part in wholes for x in part.free if not is_integer(x)}))


def _guesses(goal: Goal, integers: tuple[Term, ...]) -> Iterator[GuessedSetting]:
    variables = ordered(goal.claim.free)
    if not 0 < len(variables) <= _MOST_VARIABLES:
        return
    needs = _needs(goal)
    usual = [x > 0 for x in variables]
    usual += [x < 1 for x in variables if x.name in _SMALL]
    usual += [x >= 1 for x in variables if x.name in _LARGE or x in integers]
    # The stronger come first, so that they are the first to be dropped.
    tried = ([x > 0 for x in variables], sorted(usual, key=lambda bound: bound.value == ">"))
    for conditions in dict.fromkeys([*map(tuple, tried), (*needs, *tried[0]), tuple(needs)]):
        if conditions or integers:
            yield GuessedSetting(integers, tuple(dict.fromkeys(conditions)))
