"""What a site holds: each theorem's page, and what uses or assumes what."""

from __future__ import annotations

import re
from collections.abc import Sequence
from urllib.parse import quote

from pacproof.kernel import Assumption
from pacproof.proofs.model.proof import Proof, Step, Use
from pacproof.proofs.model.results import TheoremResult
from pacproof.report.wording.errata import in_numbered_order


class Contents:
    def __init__(self, results: Sequence[TheoremResult]) -> None:
        ordered = sorted(results, key=lambda result: in_numbered_order(result.proof.title))
        self.results = {result.proof: result for result in ordered}
        self._taken = {"index", "errata"}
        self.pages = {proof: self.new_page(proof.name) for proof in self.results}

    def new_page(self, wanted: str) -> str:
        # In lower case, as two names must differ on every file system.
        name = stem = re.sub(r"[^a-z0-9_-]+", "_", wanted.lower())[:100]
        number = 1
        while name in self._taken:
            number += 1
            name = f"{stem}-{number}"
        self._taken.add(name)
        return f"{name}.html"

    def address(self, proof: Proof, step: Step | None = None) -> str:
        """Empty for a theorem that has no page here."""
        page = self.pages.get(proof, "")
        return f"{page}#{quote(anchor(step))}" if page and step else page

    def origin(self, assumption: Assumption, user: Proof) -> tuple[Proof, Step] | None:
        """The step that makes an assumption. A lemma that the search applied may not be known."""
        for proof in (*ancestry(user), *self.results):
            for step in assumed(proof):
                made = (f"{proof.name}:{step.id}", step.statement.text)
                if made == (assumption.id, assumption.statement):
                    return proof, step
        return None


def anchor(step: Step) -> str:
    return f"step-{step.id}"


def assumed(proof: Proof) -> list[Step]:
    return [step for step in proof.steps if step.trust]


def uses(proof: Proof) -> list[Proof]:
    reasons = (step.reason for step in proof.steps if step.kind != "erratum")
    named = (reason.proof for reason in reasons if isinstance(reason, Use))
    return list(dict.fromkeys([*named, *proof.lemmas]))


def ancestry(proof: Proof) -> list[Proof]:
    """It, and all that it names as a reason, however indirectly."""
    found = [proof]
    for user in found:
        found += [used for used in uses(user) if used not in found]
    return found
