import pytest
from flint import ctx

from pacproof.syntax.scope import Scope


@pytest.fixture
def scope():
    """The names of a typical theorem, with any other name a real variable."""
    scope = Scope("test", implicit=True)
    scope.declare_all(
        {
            "n": "int",
            "p": "real",
            "M": "Binomial(n, p)",
            "B(k)": "Binomial(k, p)",
            "Z": "Normal(0, 1)",
            "X": "random",
            "A": "event",
        }
    )
    return scope


@pytest.fixture
def working_precision():
    with ctx.workprec(96):
        yield
