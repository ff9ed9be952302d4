"""Trusted: the checks of what is claimed about triplets and set systems.

- `triplets` accepts shattering from a forest or from a realisation of each labeling. It accepts
  that a labeling has no realisation from a cycle or from z3's ``unsat``.
- `dimension` lists the labelings that points in rising order on a line can give. It leaves one out
  only if z3 shows it to be impossible. Renaming the points, and the search over sets, are not
  repeated.
- `constructions` takes the slack of a triangle as a sum with one term for each anchor, and each
  term at its least, so that anchors can be enumerated alone.
- `class_claims` recounts a counterexample from its members.
- `formula_classes` needs exact parameters for each labeling, or a fact that there are none.
"""
