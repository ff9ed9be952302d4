from itertools import combinations

import pytest
import z3
from flint import fmpq

from pacproof import prove
from pacproof.cli import run
from pacproof.kernel.oracles import solver

RATIOS = "18*x/(x + 8) + 18*y/(y + 8) + 18*z/(z + 8) - x - y - z"


def test_a_model_is_read_with_its_sign():
    script = "(declare-const x Real)(assert (= (* 4.0 x) (- 1.0)))"
    assert solver.check(script, "nlsat", 10_000, ("x",)) == ("sat", [fmpq(-1, 4)])


def test_a_script_with_an_error_is_never_unsat_and_leaves_nothing_behind():
    assert solver.check("(assert false)(assert missing)", "nlsat", 10_000)[0] == "error"
    assert solver.check("(assert true)", "nlsat", 10_001)[0] == "sat"


def test_an_interrupted_query_leaves_nothing_behind(monkeypatch):
    answer = solver._run

    def interrupted(script):
        answer(script)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(solver, "_run", interrupted)
        with pytest.raises(KeyboardInterrupt):
            solver.check("(assert false)", "nlsat", 10_002)
    assert solver.check("(assert true)", "nlsat", 10_002)[0] == "sat"


def test_a_query_gets_all_its_effort_though_the_first_try_is_brief():
    pigeons = [f"p{i}" for i in range(6)]
    script = "".join(
        f"(declare-const {p} Real)(assert (or {' '.join(f'(= {p} {k}.0)' for k in range(5))}))"
        for p in pigeons
    )
    script += "".join(f"(assert (distinct {p} {q}))" for p, q in combinations(pigeons, 2))
    assert solver.check(script, "nlsat", 12_000)[0] == "unknown"
    assert solver.check(script, "nlsat", 20_000_000)[0] == "unsat"


def test_the_budget_is_a_number_and_not_part_of_the_script():
    with pytest.raises(ValueError, match="format code"):
        solver.check("", "integers", "0)(assert false")
    with pytest.raises(TypeError, match="not supported between"):
        solver.check("", "nlsat", "0)(assert false")


@pytest.mark.parametrize("version", [(4, 13, 0, 0), (4, 15, 4, 0), (3, 99, 0, 0)])
def test_a_z3_that_can_prove_false_claims_is_refused(version, monkeypatch, capsys):
    monkeypatch.setattr(z3, "get_version", lambda: version)
    solver._context.cache_clear()
    with pytest.raises(solver.OutdatedSolver):
        solver.check("(assert false)", "nlsat", 10_003)
    for command in (["prove", "x^2 >= 0"], ["vc", "--points", "3", "--dim", "1"]):
        assert run(command) == 2
        assert "z3-solver>=4.16" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("claim", "assume"),
    [
        (f"{RATIOS} < 6", []),
        ("x < 1", [f"{RATIOS} >= 6"]),
        ("n != 1", ["-b == x*(x + b)", "x^2 + b^2 == n"]),
    ],
)
def test_what_older_solvers_got_wrong_is_not_proved(claim, assume):
    found = prove(claim, ["x > 0", "y > 0", "z > 0", *assume], {"n": "int"}, timeout=2).verdict
    assert found in ("refuted", "unknown")
