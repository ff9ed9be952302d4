"""What the search knows of the exponential law and of Laplace's."""

from __future__ import annotations

from functools import partial

from pacproof.kernel import Fact
from pacproof.logic.binding import APPLY
from pacproof.logic.term import ONE, ZERO, Term, subterms
from pacproof.search.algebra import linear
from pacproof.search.prove.subjects import LawTactics, Table
from pacproof.theories.exponential import rules
from pacproof.theories.exponential.symbols import EXPONENTIAL, LAPLACE
from pacproof.theories.probability.tactics.means import even_power, from_formulas


def _over_the_line(x: Term, body: Term) -> Fact:
    """Of ``f(a + X)``, integrate over the argument of f, so that two shifts can be compared."""
    arguments = (arg for part in subterms(body) if part.op is APPLY for arg in part.args[1:])
    lines = (linear(arg, x) for arg in arguments if arg.random and not arg.loose)
    shifts = (line[1] for line in lines if line and line[0] is ONE)
    return rules.laplace_mean(x, body, next(shifts, ZERO))


TACTICS: Table = {
    EXPONENTIAL: LawTactics(
        mean=partial(
            from_formulas,
            rules.exponential_moment,
            rules.exponential_generating,
            rules.exponential_distribution,
        ),
        lower_tails=True,
        support=rules.exponential_support,
        integrable=even_power,
        written_out=rules.exponential_mean,
    ),
    LAPLACE: LawTactics(
        mean=partial(
            from_formulas,
            rules.laplace_moment,
            rules.laplace_generating,
            rules.laplace_distribution,
        ),
        lower_tails=True,
        integrable=even_power,
        written_out=_over_the_line,
    ),
}
