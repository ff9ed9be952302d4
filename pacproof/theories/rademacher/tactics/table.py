"""What the search knows of Rademacher's law."""

from __future__ import annotations

from pacproof.search.prove.subjects import LawTactics, Table
from pacproof.theories.rademacher.rules import rademacher_mean, rademacher_support
from pacproof.theories.rademacher.symbols import RADEMACHER

TACTICS: Table = {
    RADEMACHER: LawTactics(
        mean=lambda context, x, body: rademacher_mean(x, body),
        lower_tails=False,
        support=rademacher_support,
    )
}
