"""Checking from Python. Here theorems meet the library of lemmas, which lies above them."""

from __future__ import annotations

from collections.abc import Mapping

from pacproof.lemmas import library
from pacproof.proofs.authoring import theorem
from pacproof.proofs.authoring.questions import question
from pacproof.proofs.checking.run import TIMEOUT, check
from pacproof.proofs.model.best_constant import Bracket
from pacproof.proofs.model.results import StepResult, TheoremResult
from pacproof.proofs.tighten import tightening


class Theorem(theorem.Theorem):
    __doc__ = theorem.Theorem.__doc__

    def check(
        self, *, timeout: float = TIMEOUT, jobs: int | None = None, cache: bool = True
    ) -> TheoremResult:
        """Decide every step, with `timeout` seconds for each question and `jobs` processes."""
        [result] = check([self.proof], library, timeout=timeout, jobs=jobs, cache=cache)
        return result


def prove(
    claim: object,
    assume: object = (),
    vars: Mapping[str, str] | None = None,
    *,
    timeout: float = TIMEOUT,
    cache: bool = True,
) -> StepResult:
    """Decide one claim, for all values that `assume` allows. A name not in `vars` is real.

    >>> prove("x^2 >= x", assume="x >= 1").verdict
    'proved'
    >>> prove("n^2 > n", vars={"n": "int"}, assume="n >= 1").point
    {'n': '1'}
    """
    proof = question(claim, assume, vars or {})
    [result] = check([proof], library, timeout=timeout, jobs=1, cache=cache)
    return result.steps[0]


def tighten(
    claim: object,
    assume: object = (),
    vars: Mapping[str, str] | None = None,
    *,
    minimize: str | None = None,
    maximize: str | None = None,
    timeout: float = TIMEOUT,
) -> Bracket:
    """Bracket the best value of the variable named by `minimize` or by `maximize`.

    >>> tighten("a + b <= C*sqrt(a^2 + b^2)", minimize="C")
    <C: tight, proved at 1.415, refuted at 1.414, exactly sqrt(2)>
    """
    name = minimize or maximize
    if not name or (minimize is not None and maximize is not None):
        raise ValueError("name the constant with either minimize or maximize")
    proof = question(claim, assume, vars or {})
    return tightening.tighten(proof, name, maximize is None, library, timeout)
