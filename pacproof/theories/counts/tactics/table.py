"""What the search knows of the Poisson and the geometric law."""

from __future__ import annotations

from functools import partial

from pacproof.search.prove.subjects import LawTactics, Table
from pacproof.theories.counts import rules
from pacproof.theories.counts.symbols import GEOMETRIC, POISSON
from pacproof.theories.probability.tactics.means import even_power, from_formulas

TACTICS: Table = {
    POISSON: LawTactics(
        mean=partial(
            from_formulas,
            rules.poisson_moment,
            rules.poisson_generating,
            rules.poisson_distribution,
        ),
        lower_tails=True,
        support=rules.poisson_support,
        integrable=even_power,
        written_out=rules.poisson_mean,
    ),
    GEOMETRIC: LawTactics(
        mean=partial(
            from_formulas,
            rules.geometric_moment,
            rules.geometric_generating,
            rules.geometric_distribution,
        ),
        lower_tails=True,
        support=rules.geometric_support,
        integrable=even_power,
        written_out=rules.geometric_mean,
    ),
}
