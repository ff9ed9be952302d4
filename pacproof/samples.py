"""Formulas for lower bounds in which a learner is any function of its sample.

There are K kinds of labelled example, 0 to K - 1, and kind x has the probability law(c, x) under
target c. A sample is the number whose digits in base K are its examples. So sample K*s + x is the
sample s with one more example, and its chance is that of s times law(c, x).
"""

__all__ = ["drawn", "errors", "light_points", "over_samples", "shattered"]


def drawn(K: str) -> str:
    """That chance(c, k, s) is the probability of the sample s of k <= n independent examples."""
    grows = f"chance(c, k + 1, ({K})*s + x) == law(c, x)*chance(c, k, s)"
    later = f"forall(forall({grows}, (x, 0, {K} - 1)), (k, 0, n - 1))"
    every = f"forall(forall(chance(c, k, s) >= 0, (k, 0, n)) and {later}, s: int)"
    return f"forall(chance(c, 0, 0) == 1 and {every}, c: int)"


def over_samples(K: str, c: str, value: str) -> str:
    """The mean of `value`, a formula in the sample s of n examples, under target c."""
    return f"Sum(chance({c}, n, s)*({value}), (s, 0, floor(({K})^n) - 1))"


def errors(K: str, a: str, b: str) -> dict[str, str]:
    """How often a learner names the wrong one of two targets, if says(s) is its belief in b."""
    return {
        "first_error": over_samples(K, a, "says(s)"),
        "second_error": over_samples(K, b, "1 - says(s)"),
    }


def shattered() -> str:
    """That the targets 1 to T give the points 1 to L all labelings.

    Target c gives point j the label(c, j), and other(c, j) is c with that one label changed.
    """
    labels = "(label(c, j) == 0 or label(c, j) == 1)"
    paired = "1 <= other(c, j) <= T and other(other(c, j), j) == c"
    changed = "forall(abs(label(other(c, j), i) - label(c, i)) == Ind(i == j), (i, 1, L))"
    return f"T >= 1 and forall(forall({labels} and {paired} and {changed}, (j, 1, L)), (c, 1, T))"


def light_points(eta: str) -> str:
    """That each of the points 1 to L has the weight w, and is shown with its label.

    Kind 2*j + y is point j with the label y. Point 0 has the weight 2*eta and is shown with either
    label equally often. The last kind is a point that takes all the weight that is left.
    """
    light = "law(c, 2*j) == w*(1 - label(c, j)) and law(c, 2*j + 1) == w*label(c, j)"
    rest = f"law(c, 0) == {eta} and law(c, 1) == {eta} and law(c, 2*L + 2) == 1 - 2*{eta} - L*w"
    rest += " and forall(law(c, x) >= 0, (x, 0, 2*L + 2))"
    return f"forall({rest} and forall({light}, (j, 1, L)), (c, 1, T))"
