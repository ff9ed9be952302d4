"""Assertions for ordinary tests. Importing them imports no solver, and they need no pytest."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pacproof.proofs.model.results import StepResult

__all__ = ["assert_proved", "assert_refuted"]


def assert_proved(
    claim: object,
    assume: object = (),
    vars: Mapping[str, str] | None = None,
    *,
    timeout: float | None = None,
) -> StepResult:
    """Fail unless the claim is `proved`. The arguments and the result are those of `prove`.

    >>> assert_proved("x^2 >= x", assume="x >= 1")
    <proved: x^2 >= x>
    """
    __tracebackhide__ = True
    return _expect("proved", claim, assume, vars, timeout)


def assert_refuted(
    claim: object,
    assume: object = (),
    vars: Mapping[str, str] | None = None,
    *,
    timeout: float | None = None,
) -> StepResult:
    """Fail unless the claim is `refuted`: neither `unknown` nor `undefined` will do.

    >>> assert_refuted("n^2 > n", assume="n >= 1", vars={"n": "int"}).point
    {'n': '1'}
    """
    __tracebackhide__ = True
    return _expect("refuted", claim, assume, vars, timeout)


def _expect(
    verdict: str,
    claim: object,
    assume: object,
    kinds: Mapping[str, str] | None,
    timeout: float | None,
) -> StepResult:
    __tracebackhide__ = True
    from pacproof.lemmas import library
    from pacproof.proofs.authoring.questions import question
    from pacproof.proofs.checking.run import TIMEOUT, check
    from pacproof.report.terminal.styles import plain
    from pacproof.report.terminal.theorem import claim_lines

    proof = question(claim, assume, kinds or {})
    [checked] = check([proof], library, timeout=TIMEOUT if timeout is None else timeout, jobs=1)
    result = checked.steps[0]
    if result.verdict != verdict:
        found = "\n".join(map(plain, claim_lines(result, proof)))
        raise AssertionError(f"expected {verdict}, but it is {found}")
    return result
