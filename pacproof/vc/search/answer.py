"""Whether triplets are shattered, with the certificate that the kernel accepted."""

from __future__ import annotations

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from pacproof.vc.certificates.triplets import Labeling, Space, Triplet, check_metric
from pacproof.vc.search.embedding import Points
from pacproof.vc.search.metric import find_metric


@dataclass(frozen=True, repr=False)
class Shattering:
    space: Space
    points: tuple[Hashable, ...]
    """The names, in order of first appearance."""
    triplets: tuple[Triplet, ...]
    """Over positions in `points`."""
    shattered: bool | None
    """None when undecided."""
    method: Literal["forest", "cycle", "embeddings", "z3", "none"]
    labeling: Labeling | None = None
    """When not shattered: one that cannot be realised."""
    core: tuple[int, ...] = ()
    """The positions of the triplets whose labels clash; for a cycle, in its order."""
    embeddings: Mapping[Labeling, Points] = field(default_factory=dict)
    stuck: Labeling | None = None
    """When undecided: a labeling that was tried, and neither realised nor ruled out."""
    late: bool = False
    """When undecided: whether the time ran out."""

    def realisation(self, labeling: Sequence[int]) -> Points | None:
        """For each point its coordinates in ℓp, or else its distances. None if none is known."""
        if self.space.dim is not None:
            return self.embeddings.get(tuple(labeling))
        table = find_metric(self.triplets, labeling)
        if table is not None:
            check_metric(table, self.triplets, labeling)
        return table

    def __bool__(self) -> bool:
        if self.shattered is None:
            raise ValueError("undecided, so neither true nor false: look at .shattered")
        return self.shattered

    def __repr__(self) -> str:
        verdict = {True: "shattered", False: "not shattered", None: "undecided"}[self.shattered]
        return f"<{verdict}: {self.space}, method {self.method}>"
