"""LaTeX into PDF, by pdflatex."""

from __future__ import annotations

import os
import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from pacproof.proofs.model.errors import TheoremError

_SECONDS = 120
_MOST_PASSES = 4
_INSTALL = (
    "install TeX Live. On Debian or Ubuntu: apt install texlive-latex-base "
    "texlive-latex-recommended texlive-fonts-recommended lmodern"
)


def find_pdflatex() -> str:
    program = shutil.which("pdflatex")
    if program is None:
        raise TheoremError(f"--pdf needs pdflatex, which was not found: {_INSTALL}")
    return os.path.abspath(program)


def typeset(source: str) -> tuple[bytes, str]:
    """The PDF and TeX's log, once the references have settled."""
    command = [find_pdflatex(), "-no-shell-escape", "-interaction=batchmode", "-halt-on-error"]
    # TeX may read any file. What keeps it from doing so is that `source` has only our commands.
    environment = os.environ | {"openout_any": "p", "max_print_line": "1000"}
    with TemporaryDirectory(prefix="pacproof-") as folder:
        Path(folder, "proof.tex").write_text(source, encoding="utf-8")
        log_file, pdf = Path(folder, "proof.log"), Path(folder, "proof.pdf")
        for _ in range(_MOST_PASSES):
            try:
                run = subprocess.run(
                    [*command, "proof.tex"],
                    cwd=folder,
                    env=environment,
                    stdin=subprocess.DEVNULL,
                    capture_output=True,
                    timeout=_SECONDS,
                    check=False,
                )
            except subprocess.TimeoutExpired:
                raise TheoremError(f"pdflatex did not finish in {_SECONDS} s") from None
            except OSError as error:
                raise TheoremError(f"cannot run pdflatex: {error.strerror}") from None
            written = log_file.read_bytes() if log_file.exists() else run.stdout + run.stderr
            log = written.decode(errors="replace")
            if run.returncode or not pdf.exists():
                raise _failure(log)
            if "Rerun to get" not in log:
                break
        return pdf.read_bytes(), log


def _failure(log: str) -> TheoremError:
    lines = log.strip().splitlines() or ["it gave no reason"]
    at = next((n for n, line in enumerate(lines) if line.startswith("!")), len(lines) - 1)
    cause = lines[at].removeprefix("! ")
    advice = f" To get it, {_INSTALL}" if "not found" in cause else ""
    excerpt = "\n".join(filter(str.strip, lines[at + 1 : at + 5]))
    return TheoremError(f"pdflatex failed: {cause}{advice}", excerpt=excerpt)
