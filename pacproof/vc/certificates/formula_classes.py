"""Classes given by a polynomial formula with parameters, and certificates of what they shatter."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import product
from typing import TypeAlias

from flint import ctx, fmpq

from pacproof.kernel import Fact, Refused, require
from pacproof.kernel.oracles.interval import Unsure
from pacproof.kernel.oracles.point import Point
from pacproof.logic import ops
from pacproof.logic.binding import substitute
from pacproof.logic.term import TRUE, Term, conjunction, negation, num, subterms, variable
from pacproof.syntax.scope import Scope
from pacproof.syntax.tree import Syntax
from pacproof.vc.certificates.set_systems import ClassError
from pacproof.vc.certificates.triplets import Labeling as Labeling

Vector: TypeAlias = tuple[Fraction, ...]
Question: TypeAlias = tuple[Vector, ...] | int
"""Are these points shattered, or are some points of this number?"""
Places: TypeAlias = Sequence[Sequence[Term]]

_POLYNOMIAL = frozenset(
    {
        ops.NUM,
        ops.VAR,
        ops.ADD,
        ops.MUL,
        ops.POW,
        ops.REL,
        ops.NOT,
        ops.AND,
        ops.OR,
        ops.IMPLIES,
        ops.TRUE,
        ops.FALSE,
    }
)


@dataclass(frozen=True)
class Parametric:
    """The sets ``{point: member}``, for all real `parameters` that are `allowed`."""

    member: Term
    point: tuple[Term, ...]
    parameters: tuple[Term, ...]
    allowed: Term

    def __post_init__(self) -> None:
        names = (*self.point, *self.parameters)
        if not self.point or len(set(names)) < len(names):
            raise ClassError("a point needs a coordinate, and every name must be different")
        if any(name is not variable(name.name) or "@" in name.name for name in names):
            raise ClassError("coordinates and parameters are real variables")
        if not self.member.free <= set(names) or not self.allowed.free <= set(self.parameters):
            raise ClassError("the condition on the parameters may mention nothing else")
        # Polynomials are defined everywhere, so every point has exactly one label.
        for part in subterms(self.member, self.allowed):
            if part.op not in _POLYNOMIAL or (part.op is ops.POW and not _is_natural(part.args[1])):
                raise ClassError(f"a class is given by polynomials, and {part!r} is not one")

    def __str__(self) -> str:
        point, parameters = (shown([x.name for x in xs]) for xs in (self.point, self.parameters))
        where = "" if self.allowed is TRUE else f" with {self.allowed!r}"
        return f"the class of sets {{{point}: {self.member!r}}} for real {parameters}{where}"

    def any_points(self, k: int) -> Places:
        """Variables for k points. No user can write their names."""
        return [[variable(f"{x.name}@{i}") for x in self.point] for i in range(k)]

    def unknowns(self, labeling: Labeling) -> list[Term]:
        """Variables for the parameters that realise `labeling`, apart from any other's."""
        return [variable(f"{w.name}@{''.join(map(str, labeling))}") for w in self.parameters]

    def at(self, term: Term, place: Sequence[Term], parameters: Sequence[Term]) -> Term:
        require(len(place) == len(self.point), "a point has the wrong number of coordinates")
        values = zip((*self.point, *self.parameters), (*place, *parameters), strict=True)
        return substitute(term, dict(values))

    def realises(self, places: Places, labeling: Labeling) -> Term:
        """That the labeling's `unknowns` are allowed, and give each point its label."""
        require(len(labeling) == len(places) and set(labeling) <= {0, 1}, "not a labeling")
        unknowns = self.unknowns(labeling)
        inside = (self.at(self.member, place, unknowns) for place in places)
        labels = (x if y else negation(x) for x, y in zip(inside, labeling, strict=True))
        return conjunction(self.at(self.allowed, self.point, unknowns), *labels)

    def never_all(self, places: Places, wanted: Iterable[Labeling]) -> Term:
        """That these labelings are not all realised."""
        return negation(conjunction(*(self.realises(places, labeling) for labeling in wanted)))


def read_class(
    member: str | Syntax, point: str, parameters: str, where: str | Syntax | None = None
) -> Parametric:
    """A class from formulas, and from names that commas or spaces separate."""
    scope, declared = Scope(), []
    for names in (point, parameters):
        if not isinstance(names, str):
            raise ClassError(f'write the names as text, such as "x, y", and not as {names!r}')
        found = [scope.declare(name, "real") for name in names.replace(",", " ").split()]
        declared.append(tuple(x for x in found if x is not None))
    allowed = TRUE if where is None else scope.claim(where)
    return Parametric(scope.claim(member), declared[0], declared[1], allowed)


def labelings(k: int) -> list[Labeling]:
    return list(product((0, 1), repeat=k))


def numerals(points: Iterable[Vector]) -> Places:
    return [[num(x.numerator, x.denominator) for x in point] for point in points]


def is_realisation(
    family: Parametric, points: Sequence[Vector], labeling: Labeling, parameters: Vector
) -> bool:
    """Whether `parameters` certainly give the points these labels."""
    require(len(parameters) == len(family.parameters), "the wrong number of parameters")
    exact = (fmpq(w.numerator, w.denominator) for w in parameters)
    values = dict(zip(family.unknowns(labeling), exact, strict=True))
    try:
        with ctx.workprec(1024):
            return Point(values).truth(family.realises(numerals(points), labeling))
    except Unsure:
        return False


@dataclass(frozen=True)
class ClassShattering:
    """Whether points are `shattered`, or None if that is undecided. True in an ``if`` if so."""

    shattered: bool | None
    points: tuple[Vector, ...] = ()
    """Empty if the question was about any points, and none were found."""
    parameters: Mapping[Labeling, Vector] = field(default_factory=dict)
    """If they are shattered: for each labeling, parameters that realise it."""
    labeling: Labeling | None = None
    """If given points are not shattered: a labeling that has no parameters."""

    def __bool__(self) -> bool:
        return self.shattered is True

    def __str__(self) -> str:
        points = ", ".join(map(shown, self.points))
        if self.shattered:
            rows = (f"  {shown(y)} by {shown(w)}" for y, w in self.parameters.items())
            return "\n".join([f"shattered: {points}", *rows])
        if self.shattered is None:
            return "unknown"
        if self.labeling is None:
            return "no set of that size is shattered"
        return f"not shattered: no parameters give {points} the labels {shown(self.labeling)}"


Proposal: TypeAlias = tuple[ClassShattering, Fact | None]
"""An answer and, if it is no, the fact that `Parametric.never_all` states."""


def confirm_answer(family: Parametric, question: Question, proposal: Proposal) -> ClassShattering:
    """The answer, if its parameters realise every labeling or its proof shows that none can."""
    answer, proof = proposal
    if answer.shattered is None:
        return answer
    k = question if isinstance(question, int) else len(question)
    require(isinstance(question, int) or answer.points == question, "these are other points")
    if answer.shattered:
        require(len(answer.points) == k, "not as many points as were asked for")
        for y in labelings(k):
            require(
                y in answer.parameters
                and is_realisation(family, answer.points, y, answer.parameters[y]),
                f"the labeling {y} is not realised",
            )
        return answer
    if isinstance(question, int):
        claim = family.never_all(family.any_points(k), labelings(k))
        require(answer == ClassShattering(False), "an answer for all points names none")
    elif answer.labeling is None:
        raise Refused("no labeling is named")
    else:
        claim = family.never_all(numerals(question), [answer.labeling])
    if type(proof) is not Fact or proof.claim is not claim:
        raise Refused("the proof is of something else")
    require(not proof.hypotheses and not proof.rests_on, "the proof assumes something")
    return answer


def shown(values: Sequence[object]) -> str:
    return str(values[0]) if len(values) == 1 else f"({', '.join(map(str, values))})"


def _is_natural(term: Term) -> bool:
    return bool(term.op is ops.NUM and term.value.q == 1 and term.value >= 0)
