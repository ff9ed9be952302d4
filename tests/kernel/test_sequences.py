"""The rules of logic and arithmetic, and evaluation, on random terms with functions and vectors."""

from contextlib import suppress
from random import Random

import pytest

from pacproof.kernel import Goal, Refused, confirm, generalize, instantiate, specialize, suppose
from pacproof.kernel.arithmetic import rewrite, ring
from pacproof.kernel.normal_form import normal
from pacproof.kernel.oracles.interval import Undefined, Unsure
from pacproof.kernel.oracles.point import Point
from pacproof.logic import term as t
from pacproof.logic.binding import substitute
from pacproof.logic.domain import domain
from pacproof.theories.vectors.symbols import listed
from tests.judging import (
    WITH_SEQUENCES,
    assert_sound,
    draw,
    encloses,
    n,
    random_claim,
    random_function,
    random_number,
    random_vector,
    variables,
    x,
    y,
)
from tests.oracle import NoValue, Oracle, check_counterexample
from tests.witnesses import CASES, WITNESSED, goal_of, values_of

d = variables["d"]


def numbers(seed, count):
    rng = Random(seed)
    return [(rng, random_number(rng, [x, y, n], 3, WITH_SEQUENCES)) for _ in range(count)]


def as_terms(values):
    def term(value):
        if isinstance(value, tuple):
            return listed([*map(t.num, value)])
        return t.lift(value)

    return {name: term(value) for name, value in values.items()}


def test_a_normal_form_has_the_value_of_its_term():
    for rng, term in numbers(0, 250):
        fact = ring(term, normal(term).term)
        oracle = Oracle(draw(rng, fact.claim.free), total=True, digits=60)
        assert oracle.value(fact.claim), fact


def test_a_domain_holds_just_where_its_term_has_a_value():
    found = set()
    for rng, term in numbers(1, 400):
        values = draw(rng, term.free)
        defined = Oracle(values, digits=60).status(t.eq(term, term)) is not None
        assert Oracle(values, total=True, digits=60).value(domain(term)) == defined, (term, values)
        found.add(defined)
    assert found == {False, True}


def test_a_point_gives_the_value_or_says_that_there_is_none():
    answered = 0
    for rng, term in numbers(2, 400):
        values = as_terms(draw(rng, term.free) | {d: rng.choice([0, 4, 5, 5])})
        point = Point({name: Point({}).number(value) for name, value in values.items()})
        oracle = Oracle(values, digits=60)
        with suppress(Unsure):
            try:
                assert encloses(point.number(term), oracle.value(term)), (term, values)
            except Undefined:
                with pytest.raises(NoValue):
                    oracle.value(term)
            answered += 1
    assert answered > 300


def test_an_instance_has_the_value_that_its_functions_give():
    for rng, term in numbers(3, 200):
        functions = [f for f in t.ordered(term.free) if "->" in f.sort]
        formulas = {f: random_function(rng, f.sort, [x, n]) for f in functions}
        formulas |= {variables["u"]: random_vector(rng, [y], 0), d: n + 1, x: y, y: x}
        instance = instantiate(suppose(t.eq(term, 0)), formulas).claim.args[0]
        values = draw(rng, {x, y, n, d, *term.free}.union(*(f.free for f in formulas.values())))
        closed = {name: substitute(f, as_terms(values)) for name, f in formulas.items()}
        found = Oracle(values, total=True, digits=60).value(instance)
        expected = Oracle(values | closed, total=True, digits=60).value(term)
        assert float(found) == pytest.approx(float(expected)), (term, formulas)


def test_a_vector_is_generalised_and_specialised_without_capture():
    u = variables["u"]
    for rng, term in numbers(4, 60):
        identity, value = ring(term, term), random_vector(rng, [x, n], 2)
        instance = specialize(generalize(identity, u), value)
        assert instance.claim is instantiate(identity, {u: value}).claim


def test_equal_numbers_are_exchanged_inside_vectors_and_dimensions():
    for rng, term in numbers(5, 80):
        fact = rewrite(term, [suppose(t.eq(d, n)), suppose(t.eq(x, y))])
        values = draw(rng, {*fact.claim.free, n, y})
        assert_sound(fact, [values | {d: values[n], x: values[y]}])


def test_what_is_confirmed_at_a_random_point_is_a_counterexample():
    rng, verdicts = Random(6), []
    for _ in range(300):
        claim, given = (random_claim(rng, [x, n], depth, WITH_SEQUENCES) for depth in (3, 1))
        goal = Goal(claim, (given,))
        with suppress(Refused):
            found = confirm(goal, as_terms(draw(rng, goal.unknowns)))
            check_counterexample(found)
            verdicts.append(found.verdict)
    assert min(map(verdicts.count, ("refuted", "undefined"))) > 15


@pytest.mark.parametrize("name", WITNESSED)
def test_a_witness_is_confirmed_unless_that_takes_a_proof(name):
    case, goal = CASES[name], goal_of(CASES[name])
    values, text = values_of(goal, case["witness"]), " ".join([case["claim"], *case["assume"]])
    if any(word in text for word in ("Sup(", "lipschitz(", "increasing(", ": int")):
        with pytest.raises(Refused, match=r"not be evaluated|defined everywhere"):
            confirm(goal, values)
    else:
        assert confirm(goal, values).verdict == case["expect"]
