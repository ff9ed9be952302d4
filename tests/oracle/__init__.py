"""A second evaluator of terms, on fractions and mpmath. It shares no code with the kernel.

It is accurate and not rigorous: numbers that agree to most of the working digits are equal, a
``forall`` without a finite range and a ``Sup`` are sampled, and convergence is read off two distant
points. Random variables that the sample space does not list are independent, which is one of the
joint laws that a claim allows. A vector is a tuple, whose later coordinates are 0.
"""

from tests.oracle.counterexamples import check_counterexample
from tests.oracle.numbers import NoValue, fraction, real
from tests.oracle.terms import Oracle

__all__ = ["NoValue", "Oracle", "check_counterexample", "fraction", "real"]
