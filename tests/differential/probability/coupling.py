"""Joint laws that have the independence that is asked for, and as a rule no more.

There are some independent digits. Each cell reads a linear form in them, so cells are independent
just if their forms are. Sums of digits give variables that are independent in pairs only.
"""

from fractions import Fraction
from itertools import accumulate, pairwise, product
from math import prod

from tests.differential.arithmetic import ONE, ZERO

MOST_OUTCOMES = 40


def coupled(rng, masses, constraints, base):
    """The weights of the outcomes, and for each cell which of its masses it takes at each.

    A constraint is a list of sets of cells, which are to be independent. With a prime `base` the
    digits are uniform, and all masses must be multiples of its inverse. With None a digit is a
    point of the unit interval, and is shared or not. Cells that would need too many outcomes are
    left out.
    """
    forms, digits, tying = {}, [], rng.choice([0, 0.5, 0.5, 1, 1])
    for cell in rng.sample([*masses], len(masses)):
        crowded = _count(digits, masses, base) * (base or len(masses[cell])) > MOST_OUTCOMES
        for _ in range(4 if forms and (crowded or rng.random() < tying) else 0):
            earlier = [*forms.values()]
            others = rng.sample(earlier, min(len(earlier), rng.choice([1, 2, 2, 3]) if base else 1))
            form = _sum(others, base or 2)
            if form and all(_apart(sets, forms | {cell: form}, base or 2) for sets in constraints):
                forms[cell] = form
                digits[min(form)].append(cell)
                break
        if cell not in forms and not crowded:
            forms[cell] = {len(digits): 1}
            digits.append([cell])
    ends = {cell: [*accumulate(masses[cell])] for cell in forms}
    pieces = [_pieces(cells, masses, base) for cells in digits]
    weights, columns = [], {cell: [] for cell in forms}
    for outcome in product(*pieces):
        weights.append(prod((b - a for a, b in outcome), start=ONE))
        for cell, form in forms.items():
            place = sum(outcome[digit][0] * factor for digit, factor in form.items()) % 1
            columns[cell].append(sum(end <= place for end in ends[cell]))
    return weights, columns


def _pieces(cells, masses, base):
    if base:
        return [*pairwise(Fraction(k, base) for k in range(base + 1))]
    return [*pairwise(sorted({ZERO, *(end for x in cells for end in accumulate(masses[x]))}))]


def _count(digits, masses, base):
    return prod(len(_pieces(cells, masses, base)) for cells in digits)


def _sum(forms, base):
    total = {digit: sum(form.get(digit, 0) for form in forms) % base for x in forms for digit in x}
    return {digit: factor for digit, factor in total.items() if factor}


def _apart(sets, forms, base):
    groups = [[forms[cell] for cell in cells if cell in forms] for cells in sets]
    together = [form for group in groups for form in group]
    return sum(_rank(group, base) for group in groups) == _rank(together, base)


def _rank(forms, base):
    pivots = {}
    for form in forms:
        while form and min(form) in pivots:
            form = _sum([form, pivots[min(form)]], base)
        if form:
            pivots[min(form)] = form
    return len(pivots)
