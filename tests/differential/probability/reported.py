"""Reads a table of outcomes as pacproof reports it, and checks that it is one."""

from fractions import Fraction

from tests.differential.arithmetic import ONE, ZERO, Undefined, Unsure
from tests.differential.probability.laws import Finite, law
from tests.differential.probability.meaning import Probable, Rows, fits, member_kind
from tests.differential.sequences import UNNAMED
from tests.differential.trees import names, read

_LAST = 100
"""Where a geometric law is cut off. The last value takes what probability is left."""


class _Reported(Rows):
    """A whole family, as in ``X(i)``, has a formula in its indices at each outcome.

    A formula may also be in variables that the counterexample brings in, with their `laws`.
    """

    def __init__(self, weights, laws, number):
        self.places = [(weight, k, {}) for k, weight in enumerate(weights)]
        for name, declared in laws.items():
            points = self._points(declared)
            self.places = [
                (w * mass, k, at | {name: x}) for w, k, at in self.places for mass, x in points
            ]
        super().__init__((weight, {}) for weight, *_ in self.places)
        self.families, self.number = {}, number

    def _points(self, declared):
        if declared == "Rademacher":
            return law(declared, []).points
        if declared != "Geometric(1/2)":
            raise Unsure("an infinite law")
        self.heavy = Fraction(1, 10**6)
        return [(ONE / 2 ** min(k, _LAST - 1), Fraction(k)) for k in range(1, _LAST + 1)]

    def fill(self, cell, evaluator):
        if cell[0] in self.families:
            indices, entries = self.families[cell[0]]
            self.enter(cell, entries, **dict(zip(indices, cell[1], strict=True)))
            _check(cell, evaluator)

    def enter(self, cell, entries, **indices):
        for (_, row), (_, k, at) in zip(self, self.places, strict=True):
            text = entries[k]["value"]
            text = f"[{', '.join(text)}]" if isinstance(text, list) else text
            if not names(read(text)) <= {*indices, *at, "true", "false"}:
                raise Unsure("a variable that is given as another")
            value = self.number(text, **indices, **at)
            row[cell] = ZERO + value if type(value) is bool else value


def reported(case, values, lists, laws, number):
    """The evaluator. Raises `ValueError`, then or later, if the table breaks a declaration."""
    weights = {tuple(number(x["probability"]) for x in entries) for entries in lists.values()}
    if len(weights) > 1 or any(min(each) <= 0 or sum(each) != 1 for each in weights):
        raise ValueError("the probabilities are no distribution")
    rows = _Reported(next(iter(weights), ()), laws, number)
    for head, entries in lists.items():
        name, *indices = tree[1:] if (tree := read(head))[0] == "call" else [tree]
        if names(*indices):
            rows.families[name[1]] = [index[1] for index in indices], entries
        else:
            reader = Probable({}, {})
            rows.enter((name[1], tuple(reader.value(x, {}) for x in indices)), entries)
    for (name, _), value in rows[0][1].items() if rows else ():
        if member_kind(case.kinds[name]) == ("random", ("vector",)) and type(value) is tuple:
            values.setdefault(UNNAMED, len(value))
    evaluator = Probable(case.kinds, values, rows)
    evaluator.check_shapes()
    for cell in rows[0][1] if rows else ():
        _check(cell, evaluator)
    return evaluator


def _check(cell, evaluator):
    kind, found = member_kind(evaluator.kinds[cell[0]]), {}
    for weight, row in evaluator.rows:
        found[row[cell]] = found.get(row[cell], ZERO) + weight
    try:
        declared = evaluator.law(cell)
    except Undefined:
        raise ValueError(f"{cell[0]} is listed and has no law") from None
    if declared is None:
        right = all(fits(value, kind) for value in found)
        sizes = {len(value) for value in found if type(value) is tuple}
        right &= not sizes or sizes == {evaluator.size(kind[1])}
    else:
        right = type(declared) is Finite and found == {x: mass for mass, x in declared.points}
    if not right:
        raise ValueError(f"{cell[0]} has another law")
