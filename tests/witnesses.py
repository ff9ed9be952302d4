"""The claims in ``cases`` as goals, and their witnesses as terms."""

import json
from pathlib import Path
from types import SimpleNamespace

from pacproof.kernel import Goal
from pacproof.logic import ops
from pacproof.logic import term as t
from pacproof.syntax.hypotheses import as_hypothesis
from pacproof.syntax.meaning import Reader
from pacproof.syntax.parser import parse
from pacproof.syntax.scope import Scope
from pacproof.syntax.tree import unmarked
from pacproof.theories.functions.symbols import function_of
from pacproof.theories.probability.symbols import surely
from pacproof.theories.vectors.symbols import UNNAMED, dimension


def cases_in(name):
    lines = (Path(__file__).parent / "cases" / f"{name}.jsonl").read_text().splitlines()
    return {case["id"]: case for case in map(json.loads, lines)}


_FIXED = ("real", "int", "vector", "Vector")
CASES = cases_in("sequences")
WITNESSED = [name for name, case in CASES.items() if "witness" in case]


def goal_of(case):
    scope = Scope("test")
    scope.declare_all(case["vars"])
    given = tuple(as_hypothesis(scope.claim(text)) for text in case.get("assume", ()))
    return Goal(surely(scope.claim(case["claim"])), given, variables=scope.variables)


def values_of(goal, witness):
    """The unnamed dimension is that of the first vector, unless the witness gives it."""
    unknowns, values, sizes = {x.name: x for x in goal.unknowns}, {}, []
    for signature, formula in witness.items():
        if signature == UNNAMED.name:
            sizes.insert(0, t.num(int(formula)))
            continue
        head = parse(signature)
        variable = unknowns[head.text]
        sorts = variable.sort.split("->")[:-1]
        local = {
            unmarked(name).text: t.variable(f"{unmarked(name).text}'", sort)
            for name, sort in zip(head.args, sorts, strict=True)
        }
        text = formula if isinstance(formula, str) else f"[{', '.join(formula)}]"
        body = Reader({}, local).value(parse(text))
        values[variable] = function_of(list(local.values()), body)
        sizes += [dimension(body)] if body.sort == "vector" else []
    if UNNAMED in goal.unknowns:
        values[UNNAMED] = next((size for size in sizes if size is not None), t.ONE)
    return values


def as_counterexample(case, witness, verdict):
    """A witness about random variables, in the form that the kernel gives to a counterexample.

    A variable has a table of outcomes, or else is a formula in one that the witness declares.
    """
    goal, kinds = goal_of(case), case["vars"]
    random = {x: witness[x] for x in witness if x in kinds and kinds[x].split("(")[0] not in _FIXED}
    more = {x: witness[x] for x in witness if x not in kinds}
    values = values_of(goal, {x: witness[x] for x in witness.keys() - random.keys() - more.keys()})
    indices = {index.text: "int" for head in random for index in parse(head).args}
    scope = Scope("test")
    scope.declare_all(kinds | more | indices)
    rows = {}
    for head, table in random.items():
        member = next(x for x in t.subterms(scope.term(head)) if x.op is ops.RANDOM)
        for k, entry in enumerate([{"value": table}] if isinstance(table, str) else table):
            value = _at_an_outcome(scope, entry["value"])
            weight = scope.term(entry.get("probability", "1"))
            rows.setdefault(k, (weight, {}))[1][member] = value
            if value.sort == "vector" and UNNAMED in values:
                values[UNNAMED] = dimension(value)
    return SimpleNamespace(
        goal=goal,
        verdict=verdict,
        values=tuple(values.items()),
        outcomes=tuple(rows.values()),
        term=goal.claim if verdict == "undefined" else None,
    )


def _at_an_outcome(scope, value):
    text = value if isinstance(value, str) else f"[{', '.join(value)}]"
    term = scope.term({"true": "1", "false": "0"}.get(text, text))
    return t.indicator(term) if term.is_proposition else term
