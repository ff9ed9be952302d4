"""A nasty adversary on finitely many queries, who flips each example's label independently.

Nothing here makes a fact. The formulas are for a theorem's steps to prove things about, and the
exact numbers are evidence for its assumed steps.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import product
from math import comb, lcm, prod

from pacproof.logic.binding import substitute
from pacproof.proofs.model.errors import TheoremError
from pacproof.search.algebra import constant
from pacproof.syntax.formula import Formula
from pacproof.syntax.scope import Scope

__all__ = ["Adversary"]

Hypothesis = Collection[str]
"""The queries that it labels 1."""

Example = tuple[str, int]
"""A query and the label that the learner sees."""

_MAX_CASES = 1_000_000


class Adversary:
    """Draws each query with its weight, and flips its label with its probability in `flips`.

    Every formula that it derives is text in brackets, to be put into a step.

    >>> adversary = Adversary({"common": "1 - eps", "rare": "eps"}, flips={"rare": "p"})
    >>> adversary.rate
    '((eps)*(p))'
    >>> adversary.law({"common", "rare"})["rare", 1]
    '((eps)*(1 - (p)))'
    """

    def __init__(self, weights: Mapping[str, object], flips: Mapping[str, object]) -> None:
        if not weights:
            raise TheoremError("an adversary needs at least one query")
        self._weights = {query: f"({Formula(weight)})" for query, weight in weights.items()}
        self._queries(list(flips))
        self._flips = {query: f"({Formula(flip)})" for query, flip in flips.items()}

    @property
    def valid(self) -> str:
        """That the weights are a distribution, and each flip has a probability."""
        claims = [f"{weight} >= 0" for weight in self._weights.values()]
        claims += [f"0 <= {flip} <= 1" for flip in self._flips.values()]
        return f"({' and '.join(claims)} and {_total(list(self._weights.values()))} == 1)"

    @property
    def rate(self) -> str:
        """The probability that an example is corrupted: of n, ``Binomial(n, rate)`` are."""
        return _total([f"{self._weights[query]}*{flip}" for query, flip in self._flips.items()])

    def law(self, target: Hypothesis) -> dict[Example, str]:
        """The probability of each example as the learner sees it."""
        ones, law = self._queries(target), {}
        for query, weight in self._weights.items():
            label, flip = int(query in ones), self._flips.get(query)
            law[query, label] = f"({weight}*(1 - {flip}))" if flip else weight
            law[query, 1 - label] = f"({weight}*{flip})" if flip else "(0)"
        return law

    def error(self, hypothesis: Hypothesis, target: Hypothesis) -> str:
        """The weight of the queries on which the two differ."""
        differ = self._queries(hypothesis) ^ self._queries(target)
        return _total([weight for query, weight in self._weights.items() if query in differ])

    def distance(self, first: Hypothesis, second: Hypothesis) -> str:
        """The total variation between the two laws of one example: 0 if they are the same."""
        gaps = [f"abs({a} - {b})" for a, b in self._pairs(first, second) if a != b]
        return f"({_total(gaps)}/2)"

    def affinity(self, first: Hypothesis, second: Hypothesis) -> str:
        """The Hellinger affinity of the two laws of one example: 1 if they are the same."""
        pairs = self._pairs(first, second)
        return _total([a if a == b else f"sqrt({a}*{b})" for a, b in pairs if "(0)" not in (a, b)])

    def experiment(self, targets: Sequence[Hypothesis], /, **values: object) -> Experiment:
        """The task of telling the `targets` apart, with a rational value for each name."""
        if not targets:
            raise TheoremError("an experiment needs at least one target")
        weights = [_number(weight, values) for weight in self._weights.values()]
        flips = [_number(flip, values) for flip in self._flips.values()]
        if sum(weights) != 1 or not all(0 <= chance <= 1 for chance in weights + flips):
            raise TheoremError("at these values the weights or the flips are not probabilities")
        laws = [self.law(target) for target in targets]
        return Experiment([{e: _number(p, values) for e, p in law.items()} for law in laws])

    def _pairs(self, first: Hypothesis, second: Hypothesis) -> list[tuple[str, str]]:
        other = self.law(second)
        return [(chance, other[example]) for example, chance in self.law(first).items()]

    def _queries(self, names: Collection[str]) -> set[str]:
        if isinstance(names, str):
            raise TheoremError(f"a hypothesis is a set of queries: write {{{names!r}}}")
        if isinstance(names, Mapping):
            raise TheoremError(
                "a hypothesis is the set of queries that it labels 1, with no labels"
            )
        for name in names:
            if name not in self._weights:
                raise TheoremError(f"{name!r} is not among the queries {list(self._weights)}")
        return set(names)


class Experiment:
    """A target is drawn uniformly. A learner sees n examples, and fails unless it names it.

    `Adversary.experiment` makes one. All its probabilities are exact.
    """

    def __init__(self, laws: Sequence[Mapping[Example, Fraction]]) -> None:
        # Integers over one denominator, because fractions with n factors are slow to add.
        self._unit = lcm(*(chance.denominator for law in laws for chance in law.values()))
        seen = [example for example in laws[0] if any(law[example] for law in laws)]
        self._laws = [{example: int(law[example] * self._unit) for example in seen} for law in laws]

    def failures(self, n: int) -> list[Fraction]:
        """The failure probability of every function from ordered samples to targets.

        A learner that tosses coins is a mixture of these, and no better than the best.
        """
        examples, targets = list(self._laws[0]), len(self._laws)
        samples = len(examples) ** _size(n)
        _limit(n, "learners", targets ** min(samples, 64))
        _limit(n, "samples", samples)
        likelihoods = [
            [prod(law[example] for example in sample) for law in self._laws]
            for sample in product(examples, repeat=n)
        ]
        return [self._failure(n, sum(learner)) for learner in product(*likelihoods)]

    def majority_failure(self, n: int) -> Fraction:
        """The failure probability of naming a target under which the sample is likeliest.

        For two targets that differ on one query, flipped less than half the time, that is majority
        vote on the query.
        """
        columns = [[law[example] for law in self._laws] for example in self._laws[0]]
        _limit(n, "tallies", comb(_size(n) + len(columns) - 1, n))
        powers = [[[chance**k for chance in column] for k in range(n + 1)] for column in columns]
        return self._failure(n, sum(map(max, _tallies(powers, n))))

    def _failure(self, n: int, successes: int) -> Fraction:
        return 1 - Fraction(successes, len(self._laws) * self._unit**n)


def _tallies(powers: Sequence[Sequence[list[int]]], n: int) -> Iterator[list[int]]:
    """For each way to share n draws among the examples, its weight under each target."""
    first, *others = powers
    if not others:
        yield first[n]
        return
    for k in range(n + 1):
        ways = comb(n, k)
        for rest in _tallies(others, n - k):
            yield [ways * a * b for a, b in zip(first[k], rest, strict=True)]


def _size(n: int) -> int:
    if type(n) is not int or not 0 <= n <= 10_000:
        raise TheoremError(f"a sample size is an integer from 0 to 10,000, not {n!r}")
    return n


def _limit(n: int, what: str, count: int) -> None:
    if count > _MAX_CASES:
        raise TheoremError(f"n = {n} has more than {_MAX_CASES:,} {what} to go through")


def _total(terms: Sequence[str]) -> str:
    return f"({' + '.join(terms) or 0})"


def _number(formula: str, values: Mapping[str, object]) -> Fraction:
    scope = Scope(implicit=True)
    term = scope.term(Formula(formula).syntax)
    pairs = {
        scope.term(Formula(k).syntax): scope.term(Formula(v).syntax) for k, v in values.items()
    }
    value = constant(substitute(term, pairs))
    if value is None:
        raise TheoremError(f"{Formula(formula)} is not a rational number at these values")
    return Fraction(int(value.p), int(value.q))
