"""The finite checks that a theorem can `verify`, and the quantities that they speak of."""

from pacproof.vc.certificates.constructions import (
    EmbeddingsShatter,
    MetricsShatter,
    lp_vc,
    metric_vc,
)
from pacproof.vc.certificates.pair_graphs import CyclesObstruct, FormsForest, LabelsDetermine

__all__ = [
    "CyclesObstruct",
    "EmbeddingsShatter",
    "FormsForest",
    "LabelsDetermine",
    "MetricsShatter",
    "lp_vc",
    "metric_vc",
]
