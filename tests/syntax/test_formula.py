import pickle
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import pytest

from pacproof.syntax.errors import FormulaError
from pacproof.syntax.formula import Formula


def test_exact_numbers_are_formulas():
    assert [str(Formula(x)) for x in (3, -3, Fraction(1, 342))] == ["3", "-3", "1/342"]


@pytest.mark.parametrize(
    ("source", "cause"), [(1 / 342, "float"), (True, "evaluated to True"), (None, "not NoneType")]
)
def test_a_python_value_that_has_lost_its_meaning_is_refused(source, cause):
    with pytest.raises(FormulaError, match=cause):
        Formula(source)


def test_a_formula_is_a_value():
    formula = Formula("x≥1")
    assert len({formula, Formula(formula), pickle.loads(pickle.dumps(formula))}) == 1
    assert repr(formula) == "Formula('x >= 1')"


def test_reading_text_imports_neither_sympy_nor_z3():
    program = (
        "import sys; from pacproof.syntax.formula import Formula; Formula('x > 0');"
        "print({'sympy', 'z3'} & set(sys.modules))"
    )
    root = Path(__file__).parents[2]
    assert subprocess.check_output([sys.executable, "-c", program], cwd=root).strip() == b"set()"
