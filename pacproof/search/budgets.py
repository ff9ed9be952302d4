"""How much the search may try, in counts that are the same on every machine.

No verdict's truth depends on these. They trade time against answers, so run the benchmark of claims
after changing one.
"""

from __future__ import annotations

from typing import NamedTuple

from pacproof.kernel.oracles.solver import Engine

# Proving

DEPTHS = (0, 1, 2, 3, 4, 5, 7)
"""The bold moves that a proof may have along one branch, in the order tried."""
NESTING = 70
"""Claims that may be open at once."""
SHORT_TRIES = (200, 300, 600)
"""At each depth, the ticks for a proof from fewer facts."""
PRUNING, DEFINED_AGAIN = 2000, 40
"""The ticks for ridding a proof of the premises that it does not need, and its domain of one."""
REWRITES = 24
"""Rounds of bringing a term into standard form."""
BOUNDS_PER_ATOM = 4
SLIDES = 10
"""Ways to move a variable along a derivative."""
LEMMA_GUESSES, LEMMA_INSTANCES = 24, 4
"""For one lemma: the instances that are looked at, and those of them that are tried."""
GENERAL_INSTANCES = 24
"""Of the facts that hold for all values of an index."""
CONDITIONS_FOR_CASES, CONDITIONS_FOR_CUTS = 24, 16
"""With more conditions than this, no further cases are made, and no range is cut."""
FEW_VALUES = 12
"""An integer with no more values is taken case by case."""
ENUMERATED, EXHAUSTED = 2500, 1_000_000
"""Integer points that are gone through: unasked, and with ``by=exhaustion``."""
WRITTEN_OUT = 200
"""The most terms of a sum that z3 is shown."""
BOXES = (150, 600, 3000)
"""For interval arithmetic, at each depth."""

# Polynomials

POLYNOMIAL_ATOMS, POLYNOMIAL_DEGREE = 6, 32
"""The atoms up to which a hypothesis may bring in others; the highest degree after a reduction."""
FRAMES, ORTHANTS = 40, 12
"""The choices of linear inequalities that are looked at: for linked variables, and for all."""
SLACK = 4096
"""A strict inequality gives up one part in so many of a positive term."""
COEFFICIENTS = 25_000
"""That are looked at while an orthant is cut into cones."""
RAISED = 2
"""The steps by which the degree of a sum of squares may exceed that of the claim."""
PERMUTED, ALL_PRODUCTS = 5, 5
"""The most variables whose symmetries are sought, and inequalities of which all products are."""
MONOMIALS, SDP_WORK, FACES = 300, 200_000_000, 6
"""For a sum of squares: the monomials for one weight, the solver's work, and the calls to it."""

# Functions, sequences and vectors

INSTANCES = (4, 12, 24)
"""Of one general fact, at each level of effort."""
CHOICES = 200
"""Of values for the variables of one general fact that are looked at."""
LEAN_TRIES = (600, 2500)
"""At each depth, the ticks for a proof from the hypotheses about the claim's own functions."""
AGAINST_A_LAW = 1500
"""The ticks for showing that a hypothesis rules out what a law lets happen."""
AGAINST_GENERAL_ASSUMPTIONS = 60
"""The ticks for showing that assumed steps with quantifiers contradict each other."""
NESTED_SIDE_CONDITIONS = 3
GROUND_FACTS, FACTS_SIFTED, FACTS_CITED = 250, 40, 6
"""The most that are gathered, that are sifted for an explanation, and that it lists."""
SCALAR_TICKS = 300
"""For the scalar prover on one abstraction. It grows with the square of the depth."""
TERMWISE_TRIES = (3, 8, 20)
"""Ways to combine a claim with what is known of its sums, at each depth."""
VECTORS_COMPARED, VECTORS_IN_SQUARES = 7, 12
PEAK_DEPTHS, PEAK_TICKS = (0, 1, 2), 1500
"""For showing that a formula is largest at a given point."""
EXAMPLES, BEYOND_EXAMPLES = 6, 4
"""That guide a proof; and the depth from which they do not, since one may only seem allowed."""
EXAMPLE_DRAWS = 12
STRUCTURED_INSTANCES = 2
"""Of one lemma, that are tried."""
LEMMA_MATCHES = 1000
"""Values that are tried for the sequences and functions of one lemma."""

# Random families

INDEX_GUESSES = 16
"""Values for the indices of one statement that are tried for one term."""
SQUARES = 10
"""Pairs of random terms for which the Cauchy-Schwarz inequality is gathered."""
SECONDS_FOR_GENERAL_FACTS = 60
"""A backstop. Each is proved once in a process, in a small part of that."""

# z3

QUICK, PATIENT, FOR_A_MODEL = 12_000, 250_000, 60_000
"""Its own units of effort."""
Try = tuple[Engine, int]
FIRST_TRIES: tuple[Try, ...] = (("nlsat", QUICK), ("integers", QUICK))
GROUND_TRIES: tuple[Try, ...] = (("reordered", 2 * QUICK), ("integers", 2 * QUICK))
"""For the many facts, most of them linear, that are gathered about a structured claim."""
PATIENT_TRIES: tuple[Try, ...] = (
    ("reordered", PATIENT // 5),
    ("nlsat", PATIENT // 5),
    ("reordered", PATIENT),
    ("nlsat", PATIENT),
)
"""One order of the variables is often far quicker than the other, and there is no telling which."""
ALONE = {2: PATIENT, 3: 200 * PATIENT}
"""For a goal that is all in z3's own language, before the rounds with these numbers."""
DEGREE, PATIENT_DEGREE, INTEGER_DEGREE, MODEL_DEGREE = 16, 22, 12, 12
"""The highest degree that it is given."""
LARGE_FACTOR = 10
"""The sum of the degrees of a polynomial's terms, above which glue is first tried by signs."""
ATOMS_COMPARED = 14
"""With more atoms than this, it is not told how they compare."""

# Sampling and refuting

SAMPLES, SAMPLES_OF_MEANS, SAMPLES_OF_INTEGRALS = 22, 10, 7
"""The points that guide a proof."""
TIES = 6
"""Points too close to call at which the prover is asked."""
SHRINKS, SHRINKS_OF_TOTALS = 300, 40
"""Tries at making a counterexample simpler."""


class Hunt(NamedTuple):
    """One search for a counterexample: random draws, then descents from the closest of them."""

    draws: int
    wildness: float
    """From 0, for small round values, to 1, for extreme ones."""
    descents: int = 0
    steps: int = 0


GLANCE, GLANCE_AT_INTEGRALS = Hunt(10, 0), Hunt(4, 0)
AT_KNOWN_SAMPLES, BESIDE_KNOWN_SAMPLES = Hunt(12, 0), Hunt(12, 0.1)
BEFORE_SOLVER, AFTER_SOLVER = Hunt(60, 0), Hunt(160, 0.6, 2, 40)
LONG_HUNTS = {
    (3,): Hunt(700, 1, 5, 100),
    (4, 5): Hunt(1500, 0.4, 8, 250),
    (7,): Hunt(3000, 1, 12, 400),
}
"""Each comes before the tries at a proof of those depths."""
FOR_UNDEFINED = Hunt(300, 0.5)
FOR_WITNESS, FOR_RARE_WITNESS = Hunt(30, 0), Hunt(150, 0.4)
COST_OF_TOTALS, COST_OF_INTEGRALS = 5, 20
"""A hunt is shorter by this factor where each evaluation adds something up."""

SMALL_CASES = (
    (5, 3, Hunt(10, 0)),
    (8, 8, Hunt(40, 0.1)),
    (14, 8, Hunt(120, 0.4, 2, 40)),
    (30, 8, Hunt(300, 0.7, 3, 100)),
)
"""For each effort at a structured goal: how many sizes and families, and the hunt at each."""
EFFORT_IN_ROUND = (0, 0, 1, 2, 3, 3)
SIZES_LOOKED_AT = 2000
LONGEST_UNROLLED, UNROLLED = 40, 3000
"""The terms of one range that are written out, and of all."""
ARGUMENTS_UNROLLED = 2
"""Where a function of more is taken at endlessly many points, a witness has only constants."""
VAGUE_ARGUMENTS = 14
CELLS, CELLS_OF_EXAMPLES = 18, 80
"""With more unknown numbers than this, most of them are taken to be equal."""
HUNTED_CELLS, DICE_WORK, SOLVED_SIZE = 6, 200, 40
"""The most that the scalar sampler is given; and for each draw of a hunt, the size of the terms
that are evaluated at round values, and of those that z3 is shown."""
UNCONFIRMED, CONFIRMING = 3, 1500
"""The candidates of one size and family that may fail their proofs, and the ticks for each."""

# Finite sample spaces

SPACE_GLANCE = 100_000
SPACE_WORK = (200_000, 1_400_000, 2_000_000, 2_000_000)
"""Before any proof is tried, and for each further search at each effort: the entries of columns
that are worked out, or work of that worth."""
BESIDE_THE_SAMPLER = 5
"""A search is shorter by this factor where the scalar one can look at the goal too."""
WALK_WORK, LAYOUT_WORK, MISS_WORK, OPAQUE_WORK, SIMPLIFYING = 20_000, 1500, 30_000, 3000, 100_000
"""For the search in one layout; to make one; for a candidate that the kernel refuses; for an
integral; and to make a counterexample plainer."""
KERNEL_WORK = 60
"""For each term that the kernel adds up."""
HEAVY_TAILS = 10
"""Ways to give variables no mean that are tried."""
ADVICE_DEPTHS, ADVICE_TICKS, ADVICE_SECONDS = (0, 1, 2), 3000, 2
"""For each proof that a claim holds with one more hypothesis; and a backstop for them all."""
MEMBERS, OUTCOMES, TRIALS = 70, 1024, 8
"""The most random variables, outcomes, and trials of one binomial variable."""
SETBACKS = 12
"""Layouts in a row that may come to nothing, before their size is given up."""
DEARNESS = 1.6
"""The power of its size by which a case is tried less often."""
POSTPONED = 100
"""The factor by which a size waits, if the hypotheses on numbers seem to exclude it."""
STYLES = 4
"""That are gone through for a layout that has not been tried."""
RESTARTS, PATIENCE = 2, 10
"""In one layout: the starts, and from each the moves in a row that may gain nothing."""
CELLS_TRIED, SECANTS = 4, 7
"""For mending one hypothesis: the unknowns that are tried, and the steps to solve for each."""
