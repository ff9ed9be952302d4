"""Whatever comes from another process or from the cache is made again by the rules."""

import pickle
from dataclasses import dataclass

import pytest
from flint import fmpq

from pacproof import Theorem, TheoremError
from pacproof.kernel import (
    Assumption,
    Goal,
    Proved,
    Refused,
    confirm,
    conjoin,
    postulate,
    suppose,
)
from pacproof.kernel.arithmetic import arithmetic
from pacproof.kernel.counterexample import confirm_at
from pacproof.kernel.derivation import (
    Inference,
    Made,
    Premise,
    derivation,
    infer,
    replayed,
)
from pacproof.kernel.enclosure import compute
from pacproof.kernel.goal import confirm_vacuous
from pacproof.kernel.oracles.interval import INFINITY, Interval
from pacproof.logic.term import FALSE, INF, ONE, ZERO, num, variable
from pacproof.proofs.checking.run import check_with
from pacproof.proofs.checking.tasks import Decide
from pacproof.runtime.cache import Cache
from pacproof.runtime.pool import Inline, Loss, Pool, _unpickled
from pacproof.search.outcome import Outcome
from pacproof.theories.calculus.rules import Segment, monotone, subdivide
from pacproof.theories.elementary.symbols import exp

x, y = variable("x"), variable("y")
BOOK = Assumption("book", "x >= 0", "a book")
TRUE_GOAL, FALSE_GOAL = Goal(x**2 >= x, (x >= 1,)), Goal(x**2 >= x, (x >= 0,))
EMPTY_GOAL = Goal(y > 0, (x > 1, x < 0))


def crossed(value):
    return pickle.loads(pickle.dumps(value))


def said(fact):
    return fact.claim, fact.hypotheses, fact.rests_on


@dataclass
class Forged:
    """Is pickled as a call that its maker never made."""

    function: object
    arguments: tuple

    def __reduce__(self):
        return self.function, self.arguments


def forged_fact(claim):
    return Forged(replayed, ([Inference("arithmetic", (claim,))], 0))


def forged_proof(goal):
    return Forged(Proved, (goal, conjoin(), conjoin(), forged_fact(goal.claim)))


def forged_counterexample():
    site = confirm(FALSE_GOAL, {x: num(1, 2)}).site
    return Forged(confirm_at, (TRUE_GOAL, site))


FACTS = {
    "no premise": conjoin,
    "a hypothesis": lambda: arithmetic(x > 0, [suppose(x > 1)]),
    "an assumption": lambda: arithmetic(x > -1, iter([postulate(x >= 0, [y > 0], BOOK)])),
    "options": lambda: arithmetic(exp(x) + 1 > exp(x), opaque=[exp(x)], engine="reordered"),
    "intervals": lambda: subdivide(1 / x <= 1, {x: Interval(fmpq(1), INFINITY)}),
    "a function": lambda: monotone(
        exp(y * x), Segment(x, ZERO, INF, (False, True)), "<", lambda term: -1
    ),
}


@pytest.mark.parametrize("name", FACTS)
def test_a_fact_is_made_again(name):
    fact = FACTS[name]()
    again = crossed(fact)
    assert again is not fact
    assert said(again) == said(fact)
    assert said(crossed(again)) == said(fact)


def test_a_derivation_has_each_inference_once_and_after_its_premises():
    fact = conjoin(*(arithmetic(x > k, [suppose(x > 1)]) for k in (0, -1, 0)))
    inferences, positions = derivation([fact])
    assert sorted(i.rule for i in inferences) == ["arithmetic", "arithmetic", "conjoin", "suppose"]
    assert said(replayed(inferences, *positions)) == said(fact)


def test_a_long_derivation_needs_no_deep_stack():
    fact = suppose(x > 1)
    for _ in range(3000):
        fact = conjoin(fact)
    assert said(crossed(fact)) == said(fact)


def test_a_fact_keeps_its_arguments_as_they_were():
    premises = [suppose(x > 1)]
    fact = arithmetic(x > 0, premises)
    premises.clear()
    assert said(crossed(fact)) == said(fact)


@pytest.mark.parametrize(
    ("inference", "cause"),
    [
        (Inference("arithmetic", (x > 2, (Premise(0),))), "z3 answers sat"),
        (Inference("compute", (ONE < 0,)), "it is false"),
        (Inference("mint", (FALSE,)), "no rule mint"),
        (Inference("derive", (FALSE, ())), "no rule derive"),
        (Inference("conjoin", (Premise(1),)), "does not come before"),
        (Inference("conjoin", (Premise(-1),)), "does not come before"),
        (Inference("conjoin", (FALSE,)), "does not take"),
        (Inference("conjoin", (Made("Fact", (FALSE,)),)), "does not take"),
        (Inference("generalize", (Premise(0), x)), "free in a hypothesis"),
        (Inference("postulate", (FALSE, (), None)), "must have a name"),
        (Inference("suppose", (x,)), "whole proposition"),
        (Inference("suppose", (x > 0,), (("hypotheses", ()),)), "does not take"),
    ],
)
def test_a_forged_inference_is_refused(inference, cause):
    with pytest.raises(Refused, match=cause):
        infer(inference, [suppose(x > 1)])


def test_a_function_that_a_rule_consulted_answers_nothing_new():
    [inference], _ = derivation([FACTS["a function"]()])
    other = inference._replace(arguments=(exp((y + 1) * x), *inference.arguments[1:]))
    with pytest.raises(Refused):
        infer(other, [])


@pytest.fixture(scope="module")
def pool():
    with Pool(1, 30) as pool:
        yield pool


def test_a_workers_answers_are_replayed(pool):
    proved, refuted, vacuous = (
        pool.result(Decide(goal)) for goal in (TRUE_GOAL, FALSE_GOAL, EMPTY_GOAL)
    )
    assert said(proved.record.fact(TRUE_GOAL)) == (x**2 >= x, {x >= 1}, set())
    assert (refuted.counterexample.goal, refuted.verdict) == (FALSE_GOAL, "refuted")
    assert vacuous.verdict == "vacuous"
    confirm_vacuous(EMPTY_GOAL, vacuous.contradiction)


FORGERIES = {
    "a fact": lambda: forged_fact(FALSE),
    "a proof": lambda: forged_proof(FALSE_GOAL),
    "a proof of another claim": lambda: Forged(
        Proved, (FALSE_GOAL, conjoin(), conjoin(), compute(ONE > 0))
    ),
    "a proof that supposes its claim": lambda: Forged(
        Proved, (FALSE_GOAL, conjoin(), conjoin(), suppose(FALSE_GOAL.claim))
    ),
    "a counterexample": forged_counterexample,
}


@pytest.mark.parametrize("name", FORGERIES)
def test_a_forgery_does_not_cross_processes(name):
    with pytest.raises(Refused):
        crossed(FORGERIES[name]())


def test_a_worker_that_forges_is_not_believed():
    answer = _unpickled(pickle.dumps(Outcome("proved", record=forged_proof(FALSE_GOAL))))
    assert answer == Loss("unconfirmed", "z3 answers sat")


class Shelf:
    """A store whose entries a test can alter."""

    def __init__(self):
        self.entries = {}

    def read(self, key):
        return self.entries.get(key)

    def write(self, key, content):
        self.entries[key] = content


def kept(goal):
    shelf, task = Shelf(), Decide(goal)
    Cache(shelf, 10).keep(task, 1, task.run(10))
    return shelf


@pytest.mark.parametrize(
    ("goal", "verdict"), [(TRUE_GOAL, "proved"), (FALSE_GOAL, "refuted"), (EMPTY_GOAL, "vacuous")]
)
def test_an_answer_comes_back_from_the_cache_with_its_evidence(goal, verdict):
    outcome = Cache(kept(goal), 10).recall(Decide(goal), 1)
    assert outcome.verdict == verdict
    assert outcome.record or outcome.counterexample or outcome.contradiction.claim is FALSE


@pytest.mark.parametrize(
    ("goal", "forge"),
    [
        (FALSE_GOAL, lambda: Outcome("proved", record=forged_proof(FALSE_GOAL))),
        (FALSE_GOAL, lambda: Decide(TRUE_GOAL).run(10)),
        (TRUE_GOAL, lambda: Outcome("refuted", counterexample=forged_counterexample())),
        (TRUE_GOAL, lambda: Outcome("vacuous", contradiction=forged_fact(FALSE))),
    ],
    ids=["a proof", "another goal's proof", "a counterexample", "a contradiction"],
)
def test_a_forged_entry_of_the_cache_is_missing(goal, forge, monkeypatch):
    shelf = Shelf()
    with monkeypatch.context() as careless:
        careless.setattr("pacproof.runtime.cache._answers", lambda outcome, task: True)
        Cache(shelf, 10).keep(Decide(goal), 1, forge())
    assert shelf.entries
    assert Cache(shelf, 10).recall(Decide(goal), 1) is None


def test_an_entry_cannot_alter_a_proof_after_its_check():
    class Altered:
        def __reduce__(self):
            return *Decide(TRUE_GOAL).run(10).record.__reduce__(), {"goal": FALSE_GOAL}

    assert pickle.loads(pickle.dumps(Altered())).goal == FALSE_GOAL
    shelf = kept(FALSE_GOAL)
    [key] = shelf.entries
    shelf.write(key, pickle.dumps((Outcome("proved", record=Altered()), 10.0)))
    assert Cache(shelf, 10).recall(Decide(FALSE_GOAL), 1) is None


def test_an_empty_case_is_not_vacuous():
    clash = arithmetic(FALSE, [suppose(x > 1), suppose(x < 0)])
    confirm_vacuous(Goal(x > 5, (x > 1, x < 0)), clash)
    for goal in (Goal(x > 5, (x > 1,), (x < 0,)), Goal(x > 5, (x > 1,), (x < -1,), (x < 0,))):
        with pytest.raises(Refused, match="other things"):
            confirm_vacuous(goal, clash)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: None, "no contradiction"),
        (lambda: suppose(x > 1), "no contradiction"),
        (lambda: suppose(FALSE), "other things"),
        (lambda: arithmetic(FALSE, [suppose(x > 1), suppose(x < -1)]), "other things"),
        (lambda: postulate(FALSE, (), BOOK), "an assumption"),
    ],
)
def test_vacuous_needs_a_contradiction_of_what_is_given(make, cause):
    with pytest.raises(Refused, match=cause):
        confirm_vacuous(EMPTY_GOAL, make())


def test_the_search_is_not_believed_that_hypotheses_clash(monkeypatch):
    monkeypatch.setattr(Decide, "run", lambda task, seconds: Outcome("vacuous"))
    t = Theorem("Squares", implicit=True)
    t.conclude("x^2 >= 0")
    [result] = check_with(Inline(10), [t.proof], None)
    assert result.steps[0].verdict == "unknown"


def test_two_theorems_are_not_lemmas_of_each_other():
    first, second = Theorem("First", implicit=True), Theorem("Second", implicit=True)
    first.conclude("sin(pi*x) == 0")
    second.conclude("sin(pi*x) == 0", by=first)
    with pytest.raises(TheoremError, match="own proof"):
        first.lemmas(second)
