"""The judge and the generator, on finite probability spaces."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import islice
from random import Random

import pytest
from mpmath import mp

from pacproof.logic import ops
from pacproof.logic.term import subterms, variable
from pacproof.proofs.authoring.questions import question
from tests.differential.arithmetic import Unsure
from tests.differential.generator import distinct_cases
from tests.differential.judge import judge
from tests.differential.probability.generator import TRUTHS, WAYS, generate, is_finite, written
from tests.differential.probability.meaning import Probable
from tests.differential.probability.models import Models
from tests.differential.test_sequences import as_the_oracle_takes_it
from tests.differential.trees import PROPERTIES, asked, parts
from tests.oracle import Oracle
from tests.sweeps import sampled
from tests.witnesses import cases_in, goal_of

PROVED, VACUOUS = {"verdict": "proved"}, {"verdict": "vacuous"}
PUBLIC, HELD_OUT = (
    [line for line in cases_in(name).values() if is_finite(asked(line))]
    for name in ("probability", "held_out_probability")
)
LINES = [*PUBLIC, *HELD_OUT]
"""Tests take them by number, so that a run does not show what is held out."""


def case_of(line):
    return replace(asked(line), on_spaces=True)


def has_a_table(line):
    """A witness that declares a variable of its own does so for want of a finite space."""
    return "witness" in line and line["witness"].keys() <= line["vars"].keys()


def at(point, verdict="refuted"):
    return {"verdict": verdict, "counterexample": point}


def table(*values):
    return [{"value": value, "probability": f"1/{len(values)}"} for value in values]


@pytest.mark.parametrize("k", [k for k, line in enumerate(LINES) if has_a_table(line)])
def test_a_witness_is_confirmed_for_its_own_verdict_only(k):
    for verdict in ("refuted", "undefined"):
        word = judge(case_of(LINES[k]), at(LINES[k]["witness"], verdict)).word
        assert word == ("confirmed" if verdict == LINES[k]["expect"] else "wrong")


@pytest.mark.parametrize(
    "k", sampled((k for k, line in enumerate(LINES) if "witness" not in line), every=8)
)
def test_a_claim_that_is_labelled_true_or_vacuous_survives_small_spaces(k):
    assert judge(case_of(LINES[k]), {"verdict": LINES[k]["expect"]}).word == "confirmed"


@pytest.mark.exhaustive
def test_most_false_claims_are_caught():
    false = [line for line in PUBLIC if "witness" in line]
    missed = {line["id"] for line in false if judge(case_of(line), PROVED).word != "wrong"}
    # Each is false only in a narrow range of its numbers.
    assert missed <= {"relative-upper-tail-any-gamma", "class-size-missing-from-radius"}


@pytest.mark.parametrize(
    "line",
    [
        "abs(X) <= 1; abs(Y) <= 1 |- Mean(X*Y) == Mean(X)*Mean(Y)",
        "independent(A, B); independent(B, C); independent(A, C) |- independent(A, B, C)",
        "independent(s(1), s(2)); independent(s(1), s(3)) |- Mean(s(1) | s(2), s(3)) == 0",
        "n >= 2; 0 < p < 1; independent(K(i), (i, 2, n)) |- Cov(K(1), K(n)) == 0",
        "1 <= m < n; independent(U(i), (i, 1, n)) |- independent(Sum(U(i), (i, 1, m)), U(m))",
        "abs(X) <= 1; abs(Y) <= 1; Cov(X, Y) == 0 |- independent(X, Y)",
        "abs(X) <= 1; abs(Z) <= 1; Mean(X | Y) == 0 |- Mean(X*Z) == 0",
        "0 < p < 1; independent(K(1), K(2)); independent(K(1), K(3)); independent(K(2), K(3))"
        " |- Mean(K(1)*K(2)*K(3)) == p^3",
        "abs(X) <= 1 |- Mean(X | X^2) == X",
        "1 <= H <= 2; independent(L(h, 1), (h, 1, 2)) |- Mean(L(H, 1)) == 1/2",
        "independent(U(i), (i, 1, 2)) |- P(U(1) > c) == P(U(2) > c)",
        "|- Mean(Mean(X | Y)) == Mean(X)",
        "integrable(X); integrable(Y) |- Cov(X, Y) == Cov(Y, X)",
        "integrable(X^2) |- Mean(X^4) >= 0",
        "integrable(X) |- Mean(X | A)*P(A) == Mean(X*Ind(A))",
        "norm(G) <= 1; norm(W) <= 1 |- Mean(dot(G, W)) == dot(Mean(G), Mean(W))",
    ],
)
def test_a_false_claim_passed_off_as_proved_is_caught(line):
    assert judge(written(line), PROVED).word == "wrong"


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("independent(X, X) |- X == 0", VACUOUS),
        ("independent(s(i), (i, 1, n)); s(1) == s(2); n >= 1 |- n == 0", VACUOUS),
        ("|- Mean(R) == 0", at({"R": table("1", "0")})),
        ("|- Mean(s(1)) == 0", at({"s(i)": table("1", "i")})),
        ("|- H > 1", at({"H": table("1/2")})),
        ("|- U(1) == U(2)", at({"U(1)": table("0")})),
        ("|- X == Y", at({"X": table("0", "1"), "Y": table("1")})),
        ("|- norm(G) == norm(W)", at({"G": table("[1]"), "W": table("[1, 1]")})),
        (
            "independent(s(i), (i, 1, 3)) |- Mean(s(1)*s(2)*s(3)) == 0",
            at(
                {
                    "s(1)": table("1", "1", "-1", "-1"),
                    "s(2)": table("1", "-1", "1", "-1"),
                    "s(3)": table("1", "-1", "-1", "1"),
                }
            ),
        ),
    ],
)
def test_a_planted_wrong_verdict_is_caught(line, answer):
    assert judge(written(line), answer).word == "wrong"


@pytest.mark.parametrize(
    ("x", "y", "word"),
    [("2^G", "-2^G", "confirmed"), ("G", "-G", "wrong"), ("2^G", "0", "wrong")],
)
def test_a_reported_variable_may_be_a_formula_in_a_geometric_one(x, y, word):
    answer = at({"X": table(x), "Y": table(y)}, "undefined") | {"laws": {"G": "Geometric(1/2)"}}
    assert judge(written("integrable(X + Y) |- Mean(X) + Mean(Y) < 1"), answer).word == word


@pytest.mark.parametrize("quarter", sampled(range(4), every=4))
def test_the_known_truths_are_not_accused(quarter):
    for case in TRUTHS[1::8][quarter::4]:
        assert judge(case, PROVED).word == "confirmed", case.question()


def test_generated_formulas_are_well_formed_and_are_spoiled_in_every_way():
    origins = set()
    for _, case in islice(distinct_cases(0, make=generate), 600):
        put = case.question()
        assert question(put["claim"], put["assume"], put["vars"]).steps
        again = asked(put)
        assert (again.claim, again.hypotheses) == (case.claim, case.hypotheses)
        origins.add(case.origin)
    assert origins == {"true", *WAYS}


def test_the_parser_reads_a_formula_as_the_judge_does():
    statuses = Counter()
    for index, case in islice(distinct_cases(1, make=generate), 200):
        goal, trees = goal_of_case(case), [case.claim, *case.hypotheses]
        with mp.workdps(60), suppress(Unsure):
            values, rows = Models(case, Random(index)).point()
            rows.heavy = None
            evaluator = Probable(case.kinds, values, rows)
            for tree, term in zip(trees, [goal.claim, *goal.hypotheses], strict=True):
                if not any(part[0] in (*PROPERTIES, "Integral") for part in parts(tree)):
                    status = evaluator.status(tree)
                    found = oracle_for(term, evaluator).status(term)
                    assert found == status or evaluator.doubtful, (case.question(), values, rows)
                    statuses[status] += 1
    assert min(statuses[True], statuses[False]) > 10
    assert statuses[None]


def goal_of_case(case):
    put = case.question()
    reals = {name: "real" for name, kind in case.kinds.items() if kind == ("real",)}
    return goal_of(put | {"vars": reals | put["vars"]})


def oracle_for(term, evaluator):
    """With the same table, where a family is a Python function of its indices."""

    def member(row, name, *indices):
        if (name, indices) not in row:
            raise Unsure("a member that the table leaves out")
        return row[name, indices]

    def entry(row, drawn):
        count = len(drawn.law.parameters)
        indices = [variable(f"index{k}") for k in range(len(drawn.args) - count)]
        value = partial(member, row, drawn.name)
        return drawn.rebuilt([*drawn.args[:count], *indices]), value if indices else value()

    drawn = {x.name: x for x in subterms(term) if x.op is ops.RANDOM}.values()
    outcomes = [(weight, dict(entry(row, x) for x in drawn)) for weight, row in evaluator.rows]
    values = {x: as_the_oracle_takes_it(x, evaluator) for x in term.free}
    return Oracle(values, outcomes, digits=60, thorough=True)
