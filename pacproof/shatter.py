"""Shattering: untrusted searches, whose certificates the kernel checks.

The names below are public. Each is imported on first use.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from pacproof.vc.reading import TripletError
    from pacproof.vc.search.answer import Shattering
    from pacproof.vc.search.dimension import TripletVC, triplet_vc
    from pacproof.vc.search.shattering import shatter

__all__ = [
    "Shattering",
    "TripletError",
    "TripletVC",
    "shatter",
    "triplet_vc",
]

_HOMES = {
    "Shattering": "search.answer",
    "TripletError": "reading",
    "TripletVC": "search.dimension",
    "shatter": "search.shattering",
    "triplet_vc": "search.dimension",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'pacproof.shatter' has no attribute {name!r}")
    return getattr(import_module(f"pacproof.vc.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
