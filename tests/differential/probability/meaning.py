"""What formulas with families, joint laws and conditions mean on a finite space.

A *cell* is a random variable or one member of a family: a name, and the values of its indices.
"""

from fractions import Fraction
from functools import cache, partial, reduce
from itertools import count, pairwise

from tests.differential.arithmetic import ONE, ZERO, Undefined, Unsure, whole
from tests.differential.evaluator import Evaluator
from tests.differential.probability.laws import Finite, law
from tests.differential.probability.space import Space, label
from tests.differential.sequences import FIXED, Function
from tests.differential.tables import has_sequences
from tests.differential.trees import (
    CONDITIONAL,
    OF_ITEMS,
    RELATIONS,
    children,
    names,
    num,
    parts,
)

ARBITRARY = ("random", "event")
AVERAGES = ("P", "Mean", "Var", "Cov", "given", *CONDITIONAL)
ENCLOSING = (*AVERAGES, *OF_ITEMS, "integrable", "surely")
RARE = Fraction(1, 10**24)
"""An outcome this rare, with a huge value, stands for a heavy tail: see `Rows.heavy`."""

_PROPOSITIONS = (*RELATIONS, "chain", "and", "or", "not", "implies", "forall", "exists")
_SCALAR = ("real", "int", "event", "Binomial", "Bernoulli", "Normal")
_TABLE = "the table"
_STAND_IN = Function((), num(0))


class Diverges(Undefined):
    """The mean is infinite."""


class Rows(list):
    """Outcomes: each a probability, and a value for each cell that is listed."""

    heavy = None
    """If set, a mean counts as infinite when a rare outcome adds more than this to it.

    Countably many such outcomes, ever rarer and larger, would make it so.
    """

    def fill(self, cell, evaluator):
        """Called for a cell that is read and not listed. It may list it."""


def is_probabilistic(case):
    """Whether it needs more than scalar variables with their plain means."""
    kinds = [kind for kind in case.kinds.values() if kind[0] not in FIXED]
    found = list(parts(case.claim, *case.hypotheses))
    plain = all(kind[0] in _SCALAR or kind == ("random",) for kind in kinds)
    plain &= not any(part[0] in ("Cov", "integrable", *CONDITIONAL, *OF_ITEMS) for part in found)
    plain &= all(is_event(part[2], case.kinds) for part in found if part[0] == "given")
    return case.on_spaces or not plain or (bool(kinds) and has_sequences(case))


def member_kind(kind):
    return kind[1] if kind[0] == "family" else kind


def random_name(tree, kinds):
    """The name, if `tree` is a random variable or a member of a family."""
    name = tree[1] if tree[0] == "var" else tree[1][1] if tree[0] == "call" else None
    return name if name in kinds and kinds[name][0] not in FIXED else None


def is_event(tree, kinds):
    name = random_name(tree, kinds)
    return member_kind(kinds[name]) == ("event",) if name else tree[0] in _PROPOSITIONS


def is_random(tree, kinds):
    if tree[0] in ("given", *CONDITIONAL):
        return not is_event(tree[2], kinds)
    if tree[0] in ENCLOSING:
        return False
    return bool(random_name(tree, kinds)) or any(is_random(x, kinds) for x in children(tree))


class Probable(Evaluator):
    """A cell with a named law that the rows leave out is independent of all others."""

    def __init__(self, kinds, values, outcomes=(), longest=3000, sampled=None):
        super().__init__(kinds, values, (), longest, None if sampled is None else {})
        self.rows = outcomes
        self.space = Space(self._weighted)
        self.values |= dict.fromkeys(self._random, _STAND_IN)
        self._laws, self._found = {}, {}

    def status(self, formula):
        try:
            return self.value(("surely", formula), self.values)
        except Undefined:
            return None

    def value(self, tree, at):
        op = tree[0]
        if op in ("var", "call") and random_name(tree, self.kinds):
            self.work += 1
            return self._read(self.cell(tree, at))
        if op in ("given", *CONDITIONAL) and not is_event(tree[2], self.kinds):
            given = self._together(tree[2:], at)
            return self._once(tree, at, partial(self._given_terms, given))[label(given())]
        if op in ENCLOSING:
            return self._once(tree, at, self._enclosed)
        if op == "all" and is_random(tree[1], self.kinds):
            return self.value((op, ("surely", tree[1]), *tree[2:]), at)
        if op == "Integral" and names(tree) & self._random:
            return self._tail_integral(tree, at)
        if op == "coordinate" and names(tree) & self._random:
            raise Unsure("a coordinate of a random vector")
        return super().value(tree, at)

    def cell(self, tree, at):
        if tree[0] == "var":
            return tree[1], ()
        return tree[1][1], tuple(self.value(index, at) for index in tree[2:])

    def law(self, cell):
        """None for an arbitrary variable. Raises `Undefined` if a parameter is not valid."""
        kind = self.kinds[cell[0]]
        name, *parameters = member_kind(kind)
        if name in ARBITRARY:
            return None
        if cell not in self._laws:
            indices = [index for _, index in kind[2:]] if kind[0] == "family" else []
            at = self.values | dict(zip(indices, cell[1], strict=True))
            self._laws[cell] = law(name, [self.value(x, at) for x in parameters])
        if self._laws[cell] is None:
            raise Undefined
        return self._laws[cell]

    def row(self):
        """The number of this outcome's row."""
        if len(self.rows) < 2:
            return 0
        return self.space.draw(_TABLE, lambda: Finite([*zip((w for w, _ in self.rows), count())]))

    def members(self, item, at):
        """Each term that an item stands for, with its indices."""
        if item[0] != "each":
            return [(item, at)]
        if ("oo",) in parts(*item[3:]):
            raise Unsure("infinitely many members")
        places = (at | {item[2][1]: i} for i in self.indices(item, at))
        return [member for place in places for member in self.members(item[1], place)]

    def _read(self, cell):
        declared = self.law(cell)
        if self.rows and cell not in self.rows[0][1]:
            self.rows.fill(cell, self)
        if self.rows and cell in self.rows[0][1]:
            return self.rows[self.row()][1][cell]
        if declared is None:
            raise ValueError(f"{cell[0]} has no value at {', '.join(map(str, cell[1]))}")
        if type(declared) is not Finite:
            raise Unsure("an infinite law")
        return self.space.draw(cell, lambda: declared)

    def _once(self, tree, at, find):
        key = tree, *(at[name] for name in _names(tree))
        if key not in self._found:
            self._found[key] = find(tree, at)
        return self._found[key]

    def _variable(self, tree, at):
        """An event is its indicator."""

        def variable():
            value = self.value(tree, at)
            return Fraction(value) if type(value) is bool else value

        return variable

    def _variables(self, items, at):
        return [self._variable(*member) for item in items for member in self.members(item, at)]

    def _together(self, items, at):
        variables = self._variables(items, at)
        return lambda: tuple(variable() for variable in variables)

    def _enclosed(self, tree, at):
        op, *args = tree
        if op in OF_ITEMS:
            members = self._variables(args, at)
            return self.space.independent(members) & (op != "iid" or self.space.alike(members))
        body = self._variable(args[0], at)
        if op == "surely":
            return all([value for _, value, _ in self.space.atoms(body)])  # noqa: C419
        if op == "integrable":
            self.space.atoms(body)
            try:
                return self._mean(body) is not None
            except Diverges:
                return False
        if op == "Cov":
            other = self._variable(args[1], at)
            product = self._mean(lambda: self.multiply(body(), other()))
            return self.add(product, -self.multiply(self._mean(body), self._mean(other)))
        mean = self._mean if len(args) == 1 else partial(self._given_event, args[1], at)
        centre = mean(body)
        return mean(lambda: self.add(body(), -centre) ** 2) if op in ("Var", "Var|") else centre

    def _given_event(self, event, at, variable):
        """The variable need be defined only where the event holds."""
        holds = self._variable(event, at)
        part = self._mean(lambda: variable() if holds() else ZERO)
        return self.apply("/", [part, self._mean(holds)])

    def _given_terms(self, given, tree, at):
        body = self._variable(tree[1], at)
        self._mean(body)
        means = self.space.means_given(body, given)
        if tree[0] != "Var|":
            return means

        def square():
            return self.add(body(), -means[label(given())]) ** 2

        self._mean(square)
        return self.space.means_given(square, given)

    def _tail_integral(self, tree, at):
        """Between two values of what is compared it is linear, so Milne's rule is exact."""
        _, body, index, *limits = tree
        if ("oo",) in parts(limits[0]):
            raise Unsure("an integral from -oo")
        ends = [self.value(limit, at) for limit in limits if limit != ("oo",)]
        compared = self._variable(_compared(body, index), at)
        cuts = {*ends, *(x for _, x, _ in self.space.atoms(compared))}
        if any(type(x) is not Fraction for x in cuts) or ends != sorted(ends) or self._is_heavy():
            raise Unsure("an integral with awkward steps")
        cuts = sorted(x for x in cuts if x >= ends[0] and (len(ends) == 1 or x <= ends[1]))

        def height(x):
            return self.value(body, at | {index[1]: x})

        if len(ends) == 1 and (height(cuts[-1] + 1) or height(cuts[-1] + 2)):
            raise Diverges
        return self._weighted(
            [(ONE, ZERO)]
            + [
                ((b - a) * share / 3, height(a + (b - a) * k / 4))
                for a, b in pairwise(cuts)
                for k, share in ((1, 2), (2, -1), (3, 2))
            ]
        )

    def _is_heavy(self):
        return bool(self.rows) and self.rows.heavy

    def _mean(self, variable):
        atoms = [(weight, value) for weight, value, _ in self.space.atoms(variable)]
        if self._is_heavy():
            sizes = (self.multiply(w, _size(x)) for w, x in atoms if w <= RARE)
            if any(size > self.rows.heavy for size in sizes):
                raise Diverges
        return self._weighted(atoms)

    def _weighted(self, pairs):
        self.work += len(pairs)
        terms = (self.apply("*", pair) for pair in pairs)
        return reduce(lambda x, y: self.apply("+", [x, y]), terms)


def fits(value, kind):
    """Whether an arbitrary variable of this kind can take the value."""
    if kind[1:] and kind[1][0] != "int":
        return type(value) is tuple
    if type(value) is tuple:
        return False
    return value in (ZERO, ONE) if kind == ("event",) else not kind[1:] or whole(value)


def _compared(body, index):
    """The term that a tail such as ``2*t*P(X > t)`` compares with the index."""
    factors = [factor for factor in _factors(body) if index[1] in names(factor)]
    tails = [factor for factor in factors if factor != index]
    match tails:
        case [("P", (op, term, other))] if op in RELATIONS and other == index and len(factors) < 3:
            if index[1] not in names(term):
                return term
    raise Unsure("an integral of another form")


def _factors(tree):
    return [x for arg in tree[1:] for x in _factors(arg)] if tree[0] == "*" else [tree]


def _size(value):
    return max(map(abs, value)) if type(value) is tuple else abs(value)


@cache
def _names(tree):
    return sorted(names(tree))
