"""Holds a verdict, in the JSON of ``pacproof prove``, against the evaluator."""

from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import pairwise
from random import Random

from mpmath import mp

from tests.differential.arithmetic import ZERO, Undefined, Unsure, real, whole
from tests.differential.evaluator import Evaluator
from tests.differential.points import LONGEST, Walk
from tests.differential.probability.meaning import Probable, is_probabilistic
from tests.differential.probability.models import Models
from tests.differential.probability.reported import reported
from tests.differential.sequences import FIXED, UNNAMED, Function
from tests.differential.tables import Tables, has_sequences
from tests.differential.trees import ORDERS, num, read, signature

POINTS, WORK = 200, 9000
"""The search for a failure ends after so many points, or so many evaluations of a node."""
SEQUENCE_WORK, PROBABILITY_WORK = 60_000, 120_000

_TRUTHS = {"true": "1", "false": "0"}
_QUICK = 40
_CAREFUL = (600, 80)
"""Digits. The second is for formulas that need quadrature."""


@dataclass(frozen=True)
class Ruling:
    word: str
    """`confirmed`, `wrong`, `unjudged`, or `undecided` where there is no verdict to judge."""
    why: str = ""
    points: int = 0
    """The allowed points at which the claim was evaluated."""


def judge(case, answer):
    verdict = answer["verdict"]
    if verdict in ("unknown", "unjustified"):
        return Ruling("undecided")
    try:
        if verdict in ("proved", "vacuous"):
            return _search(_explicit(case, answer.get("constants")), verdict)
        if "parameter" in answer:
            return _follow(case, answer)
        return _revisit(case, verdict, answer["counterexample"], answer.get("laws"))
    except Unsure as reason:
        return Ruling("unjudged", str(reason))


def _order(case):
    op = case.claim[-1][0]
    return op if op in ORDERS else None


def _explicit(case, constants):
    """An O or Omega claim with the reported constants; with none, "some constant serves here"."""
    if not _order(case):
        return case
    f, g = ("abs", case.claim[1]), ("abs", case.claim[2][1])
    bounds = []
    for side, absent, small, large in (("upper", "Omega", f, g), ("lower", "O", g, f)):
        if _order(case) == absent:
            continue
        if constants:
            constant = read(constants[side])
            scaled = ("<=" if side == "upper" else ">=", f, ("*", constant, g))
            bounds += [(">", constant, num(0)), scaled]
        else:
            bounds.append(("or", (">", large, num(0)), ("==", small, num(0))))
    return replace(case, claim=("and", (">=", ("+", f, g), num(0)), *bounds))


def _standing(case, evaluator):
    """What the point shows: `excluded`, `undefined`, `refuted` or `holds`; and if it is allowed."""
    given = []
    for hypothesis in case.hypotheses:
        given.append(evaluator.status(hypothesis))
        if given[-1] is False:
            return "excluded", False
    if None in given:
        return "excluded" if case.where_defined else "undefined", False
    if (status := evaluator.status(case.claim)) is None and case.where_defined:
        return "excluded", False
    return {None: "undefined", False: "refuted", True: "holds"}[status], True


def _carefully(evaluate):
    """`evaluate` gives an evaluator and what it found."""
    for digits in _CAREFUL:
        try:
            with mp.workdps(digits):
                evaluator, found = evaluate()
            if evaluator.doubtful:
                raise Unsure("a tie among numbers of very different sizes")
            return found
        except Unsure as reason:
            if "many digits" not in str(reason):
                raise
    raise AssertionError("the last precision allows quadrature")


def _search(case, verdict):
    draw, budget = (Tables, SEQUENCE_WORK) if has_sequences(case) else (Walk, WORK)
    meaning = Evaluator
    if is_probabilistic(case):
        draw, budget, meaning = Models, PROBABILITY_WORK, Probable
    walk, seen, count, sampled = draw(case, Random(str(case.question()))), set(), 0, {}

    def evaluate(sampled=None):
        evaluator = meaning(case.kinds, values, outcomes, LONGEST, sampled)
        try:
            return evaluator, _standing(case, evaluator)
        finally:
            walk.work += evaluator.work

    def contradicts(standing, allowed):
        return allowed if verdict == "vacuous" else standing in ("refuted", "undefined")

    if verdict == "vacuous":
        case = replace(case, claim=read("0 == 0"))
    for _ in range(POINTS if case.kinds else 1):
        if walk.work > budget:
            break
        with mp.workdps(_QUICK), suppress(Unsure):
            values, outcomes = walk.point()
            key = (*values.values(), *((mass, *row.values()) for mass, row in outcomes))
            if key in seen:
                continue
            seen.add(key)
            standing, allowed = evaluate(sampled)[1]
            if contradicts(standing, allowed):
                standing, allowed = _carefully(evaluate)
            if contradicts(standing, allowed):
                return Ruling("wrong", f"{standing} at {values} {outcomes}")
            if allowed:
                walk.keep(values)
            count += allowed or verdict == "vacuous"
    if not count:
        return Ruling("unjudged", "no allowed point could be evaluated")
    return Ruling("confirmed", points=count if verdict == "proved" else 0)


def _at(case, point, laws=None, /, **parameter):
    """An evaluator at a reported point. Raises `ValueError` if that is no point."""
    reader = Evaluator({}, {})

    def number(source, **indices):
        try:
            return reader.value(read(_TRUTHS.get(source, source)), parameter | indices)
        except Undefined:
            raise ValueError(f"{source} has no value") from None
        except KeyError:
            raise Unsure("a value is given as a mean or a probability") from None

    values, lists = {}, {}
    for head, x in point.items():
        if isinstance(x, list) and any(isinstance(entry, dict) for entry in x):
            lists[head] = x
            continue
        name, parameters = (head, {}) if head == UNNAMED else signature(head)
        if parameters:
            values[name] = Function(tuple(parameters), read(x))
        elif isinstance(x, str):
            values[name] = number(x)
        else:
            values[name] = tuple(map(number, x))
    for name, kind in case.kinds.items():
        if kind[0] in FIXED and name not in values:
            raise ValueError(f"{name} is missing")
        if kind == ("int",) and not whole(values[name]):
            raise ValueError(f"{name} is no integer")
    if laws or is_probabilistic(case):
        return reported(case, values, lists, laws or {}, number)
    outcomes = []
    for entries in zip(*lists.values(), strict=True):
        row = {name: number(entry["value"]) for name, entry in zip(lists, entries, strict=True)}
        outcomes.append((number(entries[0]["probability"]), row))
    if outcomes and (min(m for m, _ in outcomes) <= 0 or sum(m for m, _ in outcomes) != 1):
        raise ValueError("the probabilities are no distribution")
    evaluator = Evaluator(case.kinds, values, outcomes)
    evaluator.check_shapes()
    for name in lists:
        if not _has_its_law(evaluator, name):
            raise ValueError(f"{name} has another law")
    return evaluator


def _has_its_law(evaluator, name):
    kind, law = evaluator.kinds[name][0], {}
    for mass, row in evaluator.outcomes:
        law[row[name]] = law.get(row[name], ZERO) + mass
    if kind in ("random", "event", "Normal"):
        return kind == "random" or (kind == "event" and law.keys() <= {0, 1})
    try:
        return law == {x: mass for mass, x in evaluator.masses(name)}
    except Undefined:
        return False


def _revisit(case, verdict, point, laws):
    def evaluate():
        evaluator = _at(case, point, laws)
        return evaluator, _standing(_explicit(case, None), evaluator)[0]

    try:
        standing = _carefully(evaluate)
    except ValueError as fault:
        return Ruling("wrong", str(fault))
    return Ruling("confirmed", points=1) if standing == verdict else Ruling("wrong", standing)


def _follow(case, answer):
    """A family must stay allowed, and the ratio must keep moving the wrong way along it."""
    ratios = []
    with mp.workdps(_CAREFUL[0]):
        for power in (3, 6, 12, 24):
            index = {answer["parameter"]: Fraction(10**power)}
            try:
                evaluator = _at(case, answer["counterexample"], **index)
            except ValueError as fault:
                return Ruling("wrong", str(fault))
            if not _standing(_explicit(case, None), evaluator)[1]:
                return Ruling("wrong", f"the family is not allowed at {index}")
            sides = case.claim[1], case.claim[2][1]
            f, g = (real(abs(evaluator.value(side, evaluator.values))) for side in sides)
            ratios.append(f / g if g else mp.inf)
        grows = all(b > a * 1.05 or b == mp.inf for a, b in pairwise(ratios))
        falls = all(b < a / 1.05 or b == 0 for a, b in pairwise(ratios))
    if {"O": grows, "Omega": falls, "Theta": grows or falls}[_order(case)]:
        return Ruling("confirmed", points=len(ratios))
    return Ruling("wrong", f"the ratios are {[mp.nstr(ratio, 5) for ratio in ratios]}")
