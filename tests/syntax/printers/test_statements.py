import pytest

from pacproof.logic import ops
from pacproof.logic.term import HALF, conjunction, eq, random_variable, unspecified, variable
from pacproof.syntax.printers.statements import PlainNames, PlainStatement
from pacproof.syntax.scope import Scope
from pacproof.theories.binomial.symbols import BINOMIAL
from pacproof.theories.probability.symbols import mean, surely
from pacproof.theories.vectors.symbols import UNNAMED, coordinate, dot, norm, sized

V, D = variable("v", "vector"), variable("d", "int")


def printed(term):
    statement = PlainStatement([term], PlainNames([term]))
    return statement.text(term), statement.declarations()


def test_functions_and_vectors_are_declared_with_their_kinds(declared):
    text = "convex(F) and c(n) <= F(p + G(n)) + f(u) + w(1, 2)"
    assert printed(declared.claim(text)) == (
        text,
        [
            "F(x: Vector(d)), f(x: vector), w(x, y): real",
            "d, c(x: integer), n: integer",
            "p, G(x): Vector(d)",
            "u: vector",
        ],
    )


def test_a_function_cannot_pass_for_a_built_in():
    scope = Scope()
    scope.declare_all({"norm(x: vector)": "real", "dot": "real", "v": "vector"})
    assert printed(scope.claim("norm(v) < dot"))[0] == "norm_2(v) < dot"


def test_a_vector_that_is_cut_in_two_places_shows_both():
    text, declarations = printed(norm(sized(V, D)) <= norm(sized(V, D + 1)))
    assert text == "norm(first(v, d)) <= norm(first(v, d + 1))"
    assert "a vector is any sequence of reals that ends in zeros" in declarations


def test_a_coordinate_beyond_the_dimension_is_not_shown_as_one():
    text, _ = printed(eq(coordinate(sized(V, D), D + 1, D + 1), 0))
    assert "unit(d + 1, d + 1)" in text


def test_what_is_said_of_the_unnamed_dimension_gives_it_a_name():
    v = sized(V, UNNAMED)
    text, declarations = printed(conjunction(eq(UNNAMED, 1), dot(v, v) >= 0))
    assert text == "dim == 1 and dot(first(v, dim), first(v, dim)) >= 0"
    assert "dim: integer" in declarations


def test_a_property_in_one_dimension_is_not_stated_for_another(declared):
    convex = declared.claim("convex(F)")
    elsewhere = declared.claim("F(p) >= 0").args[0].rebuilt([declared.names["F"], sized(V, D + 1)])
    text, _ = printed(conjunction(convex, elsewhere >= 0))
    assert "convex" not in text


def test_a_quantity_is_declared_as_unspecified_and_with_its_sort():
    claim = unspecified("c", "1") < unspecified("k", "1", (), "int")
    assert printed(claim)[1] == ["c: unspecified real", "k: unspecified integer"]


@pytest.mark.parametrize("compared", [lambda event: event > 1, lambda event: event >= 0])
def test_an_event_that_is_compared_otherwise_is_declared_as_a_number(compared):
    assert printed(surely(compared(random_variable("A", ops.EVENT))))[1] == ["A: random"]


def test_a_parameter_that_only_sometimes_equals_an_index_is_written():
    first, second = (random_variable("S", BINOMIAL, trials, HALF, 1) for trials in (1, 2))
    assert printed(mean(first - second) > 0)[0] == "Mean(S(1, 1) - S(1, 2)) > 0"
