"""Whether one finite range includes another. In doubt, it does not."""

from __future__ import annotations

from collections.abc import Sequence

from pacproof.proofs.model.extents import INTEGER
from pacproof.theories.finite.extent import CaseBox, Span, Values


def includes(wide: Sequence[CaseBox], narrow: Sequence[CaseBox]) -> bool:
    """
    >>> span, listed = [CaseBox({"N": Span(3, 8)})], [CaseBox({"N": frozenset({"3", "5"})})]
    >>> includes(span, listed), includes(listed, span)
    (True, False)
    """
    return all(any(_holds(box, part) for box in wide) for part in narrow)


def _holds(wide: CaseBox, narrow: CaseBox) -> bool:
    return wide.conditions <= narrow.conditions and all(
        _has(values, narrow.values.get(name, Span())) for name, values in wide.values.items()
    )


def _has(wide: Values, narrow: Values) -> bool:
    if isinstance(narrow, frozenset):
        if isinstance(wide, frozenset):
            return narrow <= wide
        return all(INTEGER.fullmatch(v) and _has(wide, Span(int(v), int(v))) for v in narrow)
    low, high = narrow
    if isinstance(wide, frozenset):
        if low is None or high is None:
            return False
        return all(str(v) in wide for v in range(low, high + 1))
    below = wide.low is None or (low is not None and wide.low <= low)
    above = wide.high is None or (high is not None and high <= wide.high)
    return below and above
