"""The trusted core: the only code that can make a `Fact` or a `Counterexample`.

The rules of logic are exported here. Those of arithmetic and evaluation are in their modules, and
those of each subject in its folder of `pacproof.theories`.
"""

from pacproof.kernel import arithmetic, axioms, orthant  # noqa: F401 (their rules, for a replay)
from pacproof.kernel.counterexample import Counterexample, confirm
from pacproof.kernel.fact import (
    Assumption,
    Fact,
    Refused,
    conjoin,
    cut,
    detach,
    discharge,
    generalize,
    instantiate,
    outcomewise,
    parts,
    postulate,
    require,
    specialize,
    suppose,
)
from pacproof.kernel.goal import Goal, Proved

__all__ = [
    "Assumption",
    "Counterexample",
    "Fact",
    "Goal",
    "Proved",
    "Refused",
    "confirm",
    "conjoin",
    "cut",
    "detach",
    "discharge",
    "generalize",
    "instantiate",
    "outcomewise",
    "parts",
    "postulate",
    "require",
    "specialize",
    "suppose",
]
