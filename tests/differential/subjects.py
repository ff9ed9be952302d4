"""Each part of the language: how its questions are made, and how they are put to pacproof."""

from tests.differential import (
    angles,
    generator,
    named_laws,
    papers,
    sequence_generator,
    theorem_files,
)
from tests.differential.probability import generator as probability_generator
from tests.differential.trial import answers


def _formulas(cases, folder, timeout, jobs=1):
    return ([pair] for pair in zip(cases, answers(cases, timeout, jobs), strict=True))


SUBJECTS = {
    "scalars": (generator.generate, _formulas),
    "sequences": (sequence_generator.generate, _formulas),
    "probability": (probability_generator.generate, _formulas),
    "angles": (angles.generate, _formulas),
    "laws": (named_laws.generate, _formulas),
    "theorems": (theorem_files.generate, theorem_files.judged_steps),
    "papers": (papers.generate, papers.judged_links),
}
"""The second function gives, for each question, the cases in it with pacproof's answers."""
