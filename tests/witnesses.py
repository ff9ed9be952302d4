"""The claims of ``cases/sequences.jsonl`` as goals, and their witnesses as terms."""

import json
from pathlib import Path

from pacproof.kernel import Goal
from pacproof.logic import term as t
from pacproof.syntax.meaning import Reader
from pacproof.syntax.parser import parse
from pacproof.syntax.scope import Scope
from pacproof.syntax.tree import unmarked
from pacproof.theories.functions.symbols import function_of
from pacproof.theories.vectors.symbols import UNNAMED, dimension

_LINES = (Path(__file__).parent / "cases" / "sequences.jsonl").read_text().splitlines()
CASES = {case["id"]: case for case in map(json.loads, _LINES)}
WITNESSED = [name for name, case in CASES.items() if "witness" in case]


def goal_of(case):
    scope = Scope("test")
    scope.declare_all(case["vars"])
    given = tuple(map(scope.claim, case.get("assume", ())))
    return Goal(scope.claim(case["claim"]), given, variables=scope.variables)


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
