"""``check --certificates DIR``."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from pacproof.cli.conventions import warn
from pacproof.proofs.model.errors import TheoremError
from pacproof.proofs.model.results import TheoremResult
from pacproof.report.certificates import certificate, certified, file_name
from pacproof.report.files import write_atomically
from pacproof.report.terminal.styles import tell


def write_certificates(results: Sequence[TheoremResult], folder: Path) -> None:
    """A theorem that no longer holds loses its old one, which would speak of another proof."""
    taken: set[str] = set()
    written = 0
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for result in results:
            path = folder / file_name(result, taken)
            taken.add(path.name.lower())
            if result and certified(result):
                write_atomically(path, certificate(result))
                written += 1
            else:
                path.unlink(missing_ok=True)
                is_proved = result and any(found.fact for found in result.steps)
                cause = "is proved only from the paper's text" if is_proved else "is not proved"
                warn([f"{result.name} {cause}, so it has no certificate"])
    except OSError as error:
        raise TheoremError(f"cannot write in {folder}: {error.strerror}") from None
    tell(f"Certificates in {folder}: {written}")
