"""One folder a subject. Importing this package fills the signature and the tables of the kernel.

In a subject, `tactics` and `lemmas` are not trusted, and every other file is.
"""

from importlib import import_module

SUBJECTS = (
    "elementary",
    "counting",
    "calculus",
    "sums",
    "functions",
    "vectors",
    "asymptotics",
    "probability",
    "independence",
    "conditioning",
    "binomial",
    "gaussian",
    "trigonometry",
    "uniform",
    "rademacher",
    "exponential",
    "counts",
)

for _subject in SUBJECTS:
    import_module(f"{__name__}.{_subject}.symbols")
    import_module(f"{__name__}.{_subject}.rules")
