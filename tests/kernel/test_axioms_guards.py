import pytest
from flint import fmpq

from pacproof.kernel import Refused
from pacproof.kernel.axioms import axiom
from pacproof.logic import term as t
from tests.kernel.judging import assert_sound, x


@pytest.mark.parametrize("name", ["root", "exp_taylor"])
def test_an_order_above_one_is_still_an_integer(name):
    with pytest.raises(Refused, match="order"):
        axiom(name, x, t.num(3, 2))


@pytest.mark.parametrize("name", ["Phi_mills", "Phi_tail"])
def test_a_bound_in_one_variable_holds_on_a_fine_grid(name):
    assert_sound(axiom(name, x), at=[{x: fmpq(k, 10)} for k in range(-40, 41)])
