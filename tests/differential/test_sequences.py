"""The judge and the generator, on sequences, functions and vectors."""

import json
from collections import Counter
from contextlib import suppress
from functools import partial
from itertools import islice
from pathlib import Path
from random import Random

import pytest
from mpmath import mp

from pacproof.proofs.authoring.questions import question
from pacproof.syntax.scope import Scope
from tests.differential.arithmetic import ZERO, Undefined, Unsure
from tests.differential.evaluator import Evaluator
from tests.differential.generator import distinct_cases
from tests.differential.judge import judge
from tests.differential.sequence_generator import TRUTHS, generate, written
from tests.differential.tables import Tables
from tests.differential.trees import PROPERTIES, REAL, asked, parts
from tests.oracle import Oracle
from tests.sweeps import sampled

_LINES = (Path(__file__).parents[1] / "cases" / "sequences.jsonl").read_text().splitlines()
CASES = {case["id"]: case for case in map(json.loads, _LINES)}
WITNESSED = [name for name, case in CASES.items() if "witness" in case]
PROVED, VACUOUS = {"verdict": "proved"}, {"verdict": "vacuous"}


def at(point, verdict="refuted"):
    return {"verdict": verdict, "counterexample": point}


@pytest.mark.parametrize("name", WITNESSED)
def test_a_witness_is_confirmed_for_its_own_verdict_only(name):
    case = CASES[name]
    for verdict in ("refuted", "undefined"):
        word = judge(asked(case), at(case["witness"], verdict)).word
        assert word == ("confirmed" if verdict == case["expect"] else "wrong")


@pytest.mark.exhaustive
def test_most_false_claims_are_caught():
    missed = {name for name in WITNESSED if judge(asked(CASES[name]), PROVED).word != "wrong"}
    # The one needs three unit vectors close together, and the other a large size.
    assert missed <= {"vec-cosine-gaps-add", "trap-false-from-dimension-ten"}


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("forall(a(i) > 0, (i, 1, n)); forall(a(i) < 0, (i, 1, n)) |- n > 0", VACUOUS),
        ("convex(f); concave(f) |- f(1) == f(0)", VACUOUS),
        ("forall(a(i + 1) == 2*a(i), (i, 1, n - 1)); n >= 1 |- a(n + 1) == 2^n*a(1)", PROVED),
        ("|- abs(dot(u, v)) == norm(u)*norm(v)", PROVED),
        ("|- norm(X) >= 0", PROVED),
        ("|- Max(a(i)^2, (i, 1, n)) >= 0", PROVED),
        ("|- a(1) > 5", at({"a(i)": "1/i"})),
        ("|- a(1) > 5", at({"a(i)": "i + x"})),
        ("|- a(1) > 5", at({"a(i)": "[i]"})),
        ("|- a(1) > 5", at({})),
        ("|- N(1) != 1/2", at({"N(i: int)": "i/2"})),
        ("|- norm(X) < 5", at({"d": "1", "X": ["3", "4"]})),
        ("|- norm(X) < 0", at({"d": "2", "X": ["3"]})),
        ("|- norm(X) < 0", at({"d": "0", "X": ["3"]})),
        ("|- dot(u, v) < 0", at({"u": ["1"], "v": ["1", "1"]})),
        ("|- U(1) == u", at({"u": ["1"], "U(i)": "[i, 1]"})),
        ("convex(f) |- f(0) > 5", at({"f(x)": "min(x^2, 100)"})),
        ("increasing(f) |- f(0) > 5", at({"f(x)": "x - Ind(x == 17/3)"})),
        ("lipschitz(F, 1) |- F(0) > 5", at({"F(q: vector)": "norm(q)^2/1000"})),
        ("forall(a(i) >= 0, (i, 1, oo)) |- a(0) > 5", at({"a(i)": "-Ind(i == 50)"})),
        ("|- Sup(f(z), z) < 1", at({"f(x)": "x^2/(1 + x^2) - 1e-30"})),
        ("|- Sup(f(z), z) < 1", at({"f(x)": "min(x, 10^9)"}, "undefined")),
    ],
)
def test_a_planted_wrong_verdict_is_caught(line, answer):
    assert judge(written(line), answer).word == "wrong"


@pytest.mark.parametrize("quarter", sampled(range(4), every=4))
def test_the_known_truths_are_not_accused(quarter):
    for case in TRUTHS[::4][quarter::4]:
        assert judge(case, PROVED).word == "confirmed", case.question()


def test_a_generated_formula_is_well_formed():
    for _, case in islice(distinct_cases(0, make=generate), 300):
        put = case.question()
        assert question(put["claim"], put["assume"], put["vars"]).steps


def test_the_parser_reads_a_formula_as_the_judge_does():
    statuses = Counter()
    for index, case in islice(distinct_cases(1, make=generate), 100):
        put = case.question()
        scope = Scope("test", implicit=True)
        scope.declare_all(put["vars"])
        pairs = zip([case.claim, *case.hypotheses], [put["claim"], *put["assume"]], strict=True)
        with mp.workdps(60), suppress(Unsure):
            values, _ = Tables(case, Random(index)).point()
            evaluator = Evaluator(case.kinds, values)
            for tree, formula in pairs:
                if not any(part[0] in PROPERTIES for part in parts(tree)):
                    term, status = scope.claim(formula), evaluator.status(tree)
                    given = {x: as_the_oracle_takes_it(x, evaluator) for x in term.free}
                    found = Oracle(given, digits=60, thorough=True).status(term)
                    assert found == status or evaluator.doubtful, (formula, values)
                    statuses[status] += 1
    assert min(statuses[status] for status in (True, False, None)) >= 5


def as_the_oracle_takes_it(variable, evaluator):
    def applied(*args):
        if len(args) < variable.sort.count("->"):
            return partial(applied, *args)
        try:
            return evaluator.call(variable.name, [x if x != () else ZERO for x in args])
        except Undefined:
            return ()

    value = evaluator.values[variable.name]
    return applied if "->" in variable.sort else () if value is None else value


def test_a_case_is_written_out_as_it_was_read():
    for case in map(asked, CASES.values()):
        again = asked(case.question())
        assert (again.claim, again.hypotheses) == (case.claim, case.hypotheses)
        assert again.kinds == {name: kind for name, kind in case.kinds.items() if kind != REAL}
