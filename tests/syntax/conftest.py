import pytest

from pacproof.syntax.scope import Scope

KINDS = {
    **dict.fromkeys("ndm", "int"),
    **dict.fromkeys(("a(i)", "w(t, i)", "h(x)", "f(x: vector)"), "real"),
    **dict.fromkeys(("u", "v", "g(t)"), "vector"),
    "c(k: int)": "int",
    "p": "Vector(d)",
    "G(t)": "Vector(d)",
    "F(x: Vector(d))": "real",
    "q": "Vector(m)",
    "r": "Vector(3)",
    "A": "event",
    "X": "random",
}


@pytest.fixture
def declared():
    """A scope with sequences, functions and vectors of each kind."""
    scope = Scope("test", implicit=True)
    scope.declare_all(KINDS)
    return scope
