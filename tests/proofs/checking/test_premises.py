from pacproof.kernel import suppose
from pacproof.logic import ops
from pacproof.proofs.checking.premises import (
    INDIRECT,
    LATEST,
    RELATED,
    Relevance,
    claim_seen_from,
    fact_seen_from,
)


def offered(theorem, step):
    return Relevance(theorem.proof.steps).related(step, step.claim)


def test_a_long_proof_offers_each_step_a_bounded_number_of_premises(t):
    t.unspecified("c")
    steps = [t.have(f"c + exp(x) > {bound}") for bound in range(200)]
    premises = offered(t, steps[-1])
    assert steps[-2] in premises
    assert len(premises) <= LATEST + RELATED + INDIRECT


def test_a_distant_step_is_found_through_a_shared_term(t):
    t.unspecified("c", "d")
    far = t.argued("d > 0", why="for the test")
    near = t.argued("c > d", why="for the test")
    noise = [t.have(f"x^2 + {number} > 0") for number in range(1, 50)]
    assert offered(t, t.conclude("c > 0")) == [far, near, *noise[-LATEST:]]


def test_later_steps_errata_and_rival_cases_are_never_offered(t):
    t.erratum("exp(x) > 1", where="page 1", fix="none")
    with t.case("x > 0"):
        t.have("exp(x) > 1")
    with t.otherwise():
        step = t.have("exp(x) <= 1")
    t.have("exp(x) > 0")
    assert offered(t, step) == []


def test_outside_its_blocks_a_claim_is_guarded_and_general(t):
    with t.suppose("x > 0"), t.fix("k", "k > 0", "k < n"):
        inner = t.have("k*x > 0")
    outer = t.have("x == x")
    seen = claim_seen_from(outer, inner)
    assert (seen.op, seen.args[1].op) == (ops.IMPLIES, ops.FORALL)
    assert "k" not in {variable.name for variable in seen.free}


def test_a_fact_leaves_a_block_as_its_claim_does(t):
    with t.suppose("x > 0"), t.fix("k", "k > 0"):
        inner = t.have("k > 0")
    outer = t.have("x == x")
    fact = fact_seen_from(outer, inner, suppose(inner.claim))
    assert (fact.claim, fact.hypotheses) == (claim_seen_from(outer, inner), frozenset())
