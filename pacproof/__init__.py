"""Check the steps of learning-theory proofs.

The names below are the public API. Each is imported on first use, so that a command, or a test
suite that merely has pacproof installed, pays only for what it needs.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from pacproof.api import Theorem, prove, tighten
    from pacproof.proofs.authoring.chains import step
    from pacproof.proofs.authoring.reasons import exhaustion, induction, pointwise
    from pacproof.proofs.loading.theorem_files import load
    from pacproof.proofs.model.errors import TheoremError
    from pacproof.syntax.errors import FormulaError
    from pacproof.syntax.formula import Formula

__all__ = [
    "Formula",
    "FormulaError",
    "Theorem",
    "TheoremError",
    "exhaustion",
    "induction",
    "load",
    "pointwise",
    "prove",
    "step",
    "tighten",
]

_HOMES = {
    "Formula": "syntax.formula",
    "FormulaError": "syntax.errors",
    "Theorem": "api",
    "TheoremError": "proofs.model.errors",
    "exhaustion": "proofs.authoring.reasons",
    "induction": "proofs.authoring.reasons",
    "load": "proofs.loading.theorem_files",
    "pointwise": "proofs.authoring.reasons",
    "prove": "api",
    "step": "proofs.authoring.chains",
    "tighten": "api",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'pacproof' has no attribute {name!r}")
    return getattr(import_module(f"pacproof.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
