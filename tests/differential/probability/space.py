"""A probability space that is explored by evaluating. Both evaluators use it.

A *source* is a variable with a named law, or the row of a table of outcomes. Sources are
independent. A *variable* is a function without arguments, which calls `draw` for what it reads.
"""

from collections import defaultdict
from fractions import Fraction
from functools import reduce

from mpmath import mp, mpf

from tests.differential.arithmetic import ONE, ZERO, Unsure, real
from tests.differential.probability.laws import Finite

_MOST_OUTCOMES = 70_000


class _Needs(Exception):
    """Evaluation reached a source whose value is not fixed yet."""


class Space:
    """`weighted` adds up pairs of a weight and a value. `spread` averages over an infinite law."""

    def __init__(self, weighted, spread=None):
        self._weighted, self._spread = weighted, spread
        self._outcome = {}

    def draw(self, source, law):
        """`law` is called only if the source is new."""
        if source not in self._outcome:
            raise _Needs(source, law())
        return self._outcome[source]

    def mean(self, variable, fixed=None, stepwise=False, size=1):
        """None if there is none. `stepwise` says that the variable is constant between jumps."""
        fixed = fixed or {}
        try:
            return self._at(fixed, variable)
        except _Needs as needs:
            source, law = needs.args

        size = _grown(size, law)

        def at(value):
            return self.mean(variable, fixed | {source: value}, stepwise, size)

        if type(law) is not Finite:
            if self._spread is None:
                raise Unsure("an infinite law")
            return self._spread(law, at, stepwise)
        means = [(weight, at(value)) for weight, value in law.points]
        return None if any(x is None for _, x in means) else self._weighted(means)

    def atoms(self, variable, fixed=None, size=1):
        """Each weight and value, with the laws of the sources that were read on the way.

        For an infinite law a few of its values stand in, so the weights then mean nothing.
        """
        fixed = fixed or {}
        try:
            return [(ONE, self._at(fixed, variable), {})]
        except _Needs as needs:
            source, law = needs.args
        size = _grown(size, law)
        return [
            (_times(weight, share), value, read | {source: law})
            for weight, x in law.points
            for share, value, read in self.atoms(variable, fixed | {source: x}, size)
        ]

    def means_given(self, variable, given):
        """The mean for each `label` of `given`, or None if a law is not finite."""
        atoms, groups = self.atoms(lambda: (given(), variable())), defaultdict(list)
        if not _is_finite(atoms):
            return None
        for weight, (key, value), _ in atoms:
            groups[label(key)].append((weight, value))
        masses = {key: reduce(_plus, (w for w, _ in group)) for key, group in groups.items()}
        return {
            key: self._weighted([(_times(w, 1 / masses[key]), x) for w, x in group])
            for key, group in groups.items()
        }

    def independent(self, variables):
        """Mutually. Only those that are linked through a source need their joint law."""
        groups = []
        for variable in variables:
            atoms = self.atoms(variable)
            read, members = {source for *_, laws in atoms for source in laws}, [variable]
            if _is_finite(atoms) and len({label(value) for _, value, _ in atoms}) == 1:
                continue
            for other, more in groups:
                if other & read:
                    read, members = read | other, members + more
            groups = [*(group for group in groups if not group[0] & read), (read, members)]
        return all(self._factors(members) for _, members in groups if len(members) > 1)

    def alike(self, variables):
        """Whether they have one law. Infinite laws are compared by the values that stand in."""
        found = [self.atoms(variable) for variable in variables]
        first, *rest = [_law((w, label(x)) for w, x, _ in atoms) for atoms in found] or [{}]
        if all(x.keys() == first.keys() and all(_same(x[k], first[k]) for k in x) for x in rest):
            return True
        if not all(map(_is_finite, found)):
            raise Unsure("whether two infinite laws are the same")
        return False

    def _factors(self, variables):
        """The products add up to 1 over all values, so those that occur are enough to check."""
        atoms = self.atoms(lambda: tuple(label(variable()) for variable in variables))
        if not _is_finite(atoms):
            raise Unsure("the independence of terms that share an infinite law")
        joint = _law((weight, values) for weight, values, _ in atoms)
        margins = [_law((w, key[k]) for key, w in joint.items()) for k in range(len(variables))]
        return all(
            _same(weight, reduce(_times, map(dict.get, margins, key)))
            for key, weight in joint.items()
        )

    def _at(self, outcome, variable):
        before, self._outcome = self._outcome, outcome
        try:
            return variable()
        finally:
            self._outcome = before


def label(value):
    """Equal for equal values, whether they are exact or rounded. Trailing zeros do not count."""
    if type(value) is tuple:
        labels = [label(x) for x in value]
        while labels and labels[-1] == 0:
            labels.pop()
        return tuple(labels) or ZERO
    if type(value) is not mpf:
        return value
    if value and abs(mp.mag(value)) > 3000:
        return mp.nstr(value, mp.dps // 2)
    rounded = Fraction(mp.nstr(value, mp.dps // 2))
    short = rounded.limit_denominator(10 ** (mp.dps // 8))
    return short if abs(short - rounded) * 10 ** (mp.dps // 2 - 1) <= abs(rounded) else rounded


def _grown(size, law):
    """The number of outcomes, with one more source."""
    grown = size * len(law.points)
    if size > 1 and grown > _MOST_OUTCOMES:
        raise Unsure("many outcomes")
    return grown


def _is_finite(atoms):
    return all(type(law) is Finite for *_, laws in atoms for law in laws.values())


def _law(pairs):
    masses = {}
    for weight, value in pairs:
        masses[value] = _plus(masses.get(value, ZERO), weight)
    return masses


def _plus(x, y):
    return x + y if type(x) is type(y) is Fraction else real(x) + real(y)


def _times(x, y):
    return x * y if type(x) is type(y) is Fraction else real(x) * real(y)


def _same(x, y):
    if type(x) is type(y) is Fraction:
        return x == y
    return mp.almosteq(real(x), real(y), mpf(2) ** -(mp.prec * 2 // 3), 0)
