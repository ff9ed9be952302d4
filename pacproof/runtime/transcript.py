"""Each query whose ``unsat`` was believed, as an SMT-LIB file for another solver to replay."""

from __future__ import annotations

import os
from hashlib import sha256

from pacproof.kernel.oracles.solver import LISTENERS, Legend

VARIABLE = "PACPROOF_SMT2_DIR"
"""Names the folder. It is in the environment so that every worker has it, however it starts."""

DRAFT = ".draft"
"""Ends the name of a file that is not whole yet."""


def record(script: str, legend: Legend | None) -> None:
    if not (folder := os.environ.get(VARIABLE)):
        return
    path = os.path.join(folder, f"{sha256(script.encode()).hexdigest()[:20]}.smt2")
    if os.path.exists(path):
        return
    logic = "QF_NIRA" if " Int)" in script else "QF_NRA"
    lines = [f"; {name} is {term!r}" for term, name in (legend() if legend else {}).items()]
    lines += [f"(set-logic {logic})", "(set-info :status unsat)", script, "(check-sat)", ""]
    draft = f"{path}.{os.getpid()}{DRAFT}"
    with open(draft, "w", encoding="utf-8") as file:
        file.write("\n".join(lines))
    os.replace(draft, path)


LISTENERS.append(record)
