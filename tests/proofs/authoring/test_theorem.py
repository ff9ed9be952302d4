"""Recording: what a theorem file's words leave behind, and what they refuse."""

import pytest
import sympy
import z3

from pacproof import FormulaError, Theorem, TheoremError, induction, pointwise, step


def kinds(theorem):
    return [recorded.kind for recorded in theorem.proof.steps]


def test_each_link_is_a_step_at_its_own_line(t):
    chain = t.calc(
        "x",
        "≤ x + 1",
        step("< x + 2"),
        "= 2 + x",
    )
    links = t.proof.steps[:3]
    assert [link.statement.text for link in links] == [
        "x <= x + 1",
        "x + 1 < x + 2",
        "x + 2 == 2 + x",
    ]
    assert [link.place.line - chain.place.line for link in links] == [2, 3, 4]
    assert (chain.statement.text, chain.place.file) == ("x < 2 + x", __file__)


@pytest.mark.parametrize("links", [("<= y", ">= 0"), ("!= y", "!= 0"), ("< y", "== 1", "!= 0")])
def test_a_chain_must_keep_its_direction(t, links):
    with pytest.raises(FormulaError, match="cannot go on"):
        t.calc("x", *links)


@pytest.mark.parametrize(
    ("link", "position"), [("y + 1", 0), ("<= y + w", 7), ("<= y < 1", None), ("<=", None)]
)
def test_an_error_in_a_link_points_into_the_link(t, link, position):
    with pytest.raises(FormulaError) as caught:
        t.calc("x", link)
    assert caught.value.text == link
    assert position in (None, caught.value.position)


def test_ids_outlast_the_insertion_of_other_steps():
    def ids(*claims):
        theorem = Theorem("Test", implicit=True)
        return [theorem.have(claim).id for claim in claims]

    assert ids("x^2 >= 0", "x^2 >= 0") == ["x_2_ge_0", "x_2_ge_0-2"]
    assert ids("y == y", "x^2 >= 0")[1] == "x_2_ge_0"


def test_a_step_can_be_named_once_and_used_by_name(t):
    square = t.have("x^2 >= 0", name="square")
    assert t.have("x^2 + 1 > 0", using="square").using == (square,)
    with pytest.raises(TheoremError, match="already a step named"):
        t.have("y^2 >= 0", name="square")
    with pytest.raises(TheoremError, match="did you mean square"):
        t.have("y^2 >= 0", using="sqare")


def test_a_step_of_another_theorem_is_refused(t):
    other = Theorem("Other", implicit=True)
    t.have("x > 0")
    with pytest.raises(TheoremError, match="another theorem"):
        t.have("x > 0", using=other.have("x > 0"))


def test_cases_that_end_alike_are_joined(t):
    with t.case("x > 0", "y > 0"):
        t.have("x^2 >= 0")
    with t.case("x < -1"):
        t.have("x^2 >= 0")
    with t.otherwise():
        last = t.have("x^2 >= 0")
    assert kinds(t) == ["claim", "claim", "claim", "cover", "cases"]
    assert [c.text for c in last.blocks[0].conditions] == ["not (x > 0 and y > 0)", "x >= -1"]


def test_cases_that_end_differently_are_not_joined(t):
    with t.case("x > 0"):
        t.have("x^3 > 0")
    with t.otherwise():
        t.have("x^3 <= 0")
    assert kinds(t) == ["claim", "claim"]


def test_a_case_does_not_end_in_a_claim_of_an_inner_block(t):
    with t.case("x > 0"), t.suppose("y > 1"):
        t.have("y > 0")
    with t.otherwise(), t.suppose("y > 1"):
        t.have("y > 0")
    assert kinds(t) == ["claim", "claim"]


def test_otherwise_needs_a_case_just_before_it(t):
    with t.case("x > 0"):
        t.have("x >= 0")
    t.have("x == x")
    with pytest.raises(TheoremError, match="straight after a case"), t.otherwise():
        t.have("x <= 0")


def test_a_name_from_a_block_ends_with_it(t):
    with t.fix("k"):
        t.have("k == k")
    with pytest.raises(FormulaError, match="k is not declared"):
        t.have("k == k")


def test_a_conclusion_stands_outside_all_blocks(t):
    with t.suppose("x > 0"), pytest.raises(TheoremError, match="after the block"):
        t.conclude("x >= 0")


def test_reasons_that_make_no_sense_are_refused(t):
    plain = t.have("x == x")
    for by, message in [("algebra", "prose"), (plain, "using="), (induction("x"), "int variable")]:
        with pytest.raises(TheoremError, match=message):
            t.have("x == x", by=by)
    with pytest.raises(TheoremError, match="fix block"):
        pointwise(plain)


def test_values_go_to_the_random_variables_first_and_must_fit(t):
    lemma = Theorem("Lemma")
    lemma.let(m="int", S="Binomial(m, 1/2)")
    with pytest.raises(TheoremError, match="concludes nothing"):
        lemma()
    lemma.conclude("S >= 0")
    assert lemma("M", "n").bindings == {"S": "M", "m": "n"}
    with pytest.raises(TheoremError, match="takes S, m, not k"):
        lemma(k="n")
    with pytest.raises(TheoremError, match="is an integer"):
        t.have("x == x", by=lemma(m="x"))
    with pytest.raises(TheoremError, match="binomial"):
        t.have("x == x", by=lemma("n"))


@pytest.mark.parametrize(
    ("evidence", "message"),
    [
        ({"n": [1]}, "needs values for x"),
        ({"n": ["1/2"], "x": [1]}, "an integer"),
        ({"n": [], "x": [1]}, "from 1 to"),
        ([1, 2], "a grid such as"),
    ],
)
def test_a_grid_must_settle_the_claim(t, evidence, message):
    with pytest.raises(TheoremError, match=message):
        t.argued("x^2 + n^2 >= 0", why="squares", evidence=evidence)


def test_a_sympy_assumption_becomes_a_hypothesis(t):
    t.conclude(sympy.Symbol("x", positive=True) + sympy.Symbol("y") ** 2 > sympy.Symbol("n"))
    assert [hypothesis.text for hypothesis in t.proof.hypotheses] == ["x > 0"]


def test_steps_and_theorems_convert_to_sympy_and_z3(t):
    t.given("x > 1")
    conclusion = t.conclude("x^2 > x")
    assert {symbol.name for symbol in conclusion.to_sympy().free_symbols} == {"x"}
    assert isinstance(t.to_sympy(), sympy.Implies)
    assert z3.Solver().check(z3.Not(t.to_z3())) == z3.unsat
    assert z3.Solver().check(z3.Not(conclusion.to_z3())) == z3.sat
