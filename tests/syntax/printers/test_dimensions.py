import pytest

from pacproof.kernel.integers import floor
from pacproof.logic import ops
from pacproof.logic.term import random_variable, variable
from pacproof.syntax.printers.dimensions import dimensions
from pacproof.theories.functions.symbols import applied
from pacproof.theories.sums.symbols import summation
from pacproof.theories.vectors.symbols import UNNAMED, dot, norm, plus, sized
from tests.judging import i, n

U, V, D = variable("u", "vector"), variable("v", "vector"), variable("d", "int")
W, G = random_variable("W", ops.ANY_VECTOR), variable("g", "real->vector")
F = variable("f", "vector->real")
UNCUT = floor(norm(U))

IRREGULAR = {
    "a parameter whose size depends on its function": applied(
        F, sized(V, floor(applied(F, plus())))
    ),
    "a sum that is cut": sized(plus(sized(U, n), sized(V, n)), D),
    "a size that depends on its vector": sized(V, floor(norm(sized(V, D)))),
    "a size that depends on its function": sized(
        applied(G, 1), floor(norm(sized(applied(G, 2), D)))
    ),
    "a random size": sized(V, random_variable("N", ops.ANY_INTEGER)),
    "a size that an index sets": summation(i, norm(sized(V, i)), 1, n),
    "an uncut vector in a size": sized(V, UNCUT),
    "an uncut vector in a random vector's size": sized(W, UNCUT),
    "an uncut vector in an argument": sized(applied(G, UNCUT), D),
    "an uncut vector in a limit": summation(i, i, UNCUT, n),
    "an uncut value of a function": applied(G, 1),
    "a product of two dimensions": dot(sized(U, n), sized(V, D)),
    "the unnamed dimension as a number": UNNAMED + 1,
}


@pytest.mark.parametrize("name", IRREGULAR)
def test_cuts_that_no_declaration_can_state_are_not_left_out(name):
    assert dimensions([IRREGULAR[name]]) is None
