import pytest

from pacproof import FormulaError, Theorem, prove


def squares():
    theorem = Theorem("Costs $5 <b>*now*")
    theorem.let(x="real")
    theorem.given("x >= 1")
    theorem.symbols(x=r"\xi")
    theorem.argued("x^3 >= 1", why="clear", name="cube")
    theorem.conclude("x^2 >= 2")
    return theorem


def test_a_theorem_shows_its_statement_with_its_symbols_and_no_verdict():
    shown = squares()._repr_markdown_()
    assert r"Suppose that $\xi \ge 1$" in shown
    assert "not yet checked" in shown
    assert "<b>" not in shown
    assert "*now*" not in shown


def test_a_result_marks_what_is_assumed_and_what_fails():
    shown = squares().check(jobs=1)._repr_markdown_()
    assert "(fails" in shown
    assert r"**assumed**: $\xi^{3} \ge 1$" in shown
    assert r"**refuted**: $\xi^{2} \ge 2$, at $\xi = " in shown


def test_a_step_shows_its_counterexample():
    shown = prove("n^2 > n", assume="n >= 1", vars={"n": "int"})._repr_markdown_()
    assert shown.startswith("**refuted**: $n^{2} > n$, at $n = 1$")


def test_a_refused_symbol_leaves_the_others_as_they_were():
    theorem = squares()
    with pytest.raises(FormulaError):
        theorem.symbols(x="y", y=r"\input{notes}")
    assert theorem.proof.symbols == {"x": r"\xi"}
    theorem.symbols(x="z")
    assert theorem.proof.symbols == {"x": "z"}
