"""Writing a file whole, or not at all."""

from __future__ import annotations

import os
from pathlib import Path

from pacproof.proofs.model.errors import TheoremError
from pacproof.runtime.files import write_whole


def write_atomically(path: Path, content: str | bytes) -> None:
    """Text is written as UTF-8. The folder must exist."""
    data = content.encode(errors="backslashreplace") if isinstance(content, str) else content
    try:
        if path.exists() and not path.is_file():
            # Renaming onto a device or a pipe would replace it.
            path.write_bytes(data)
        else:
            write_whole(os.path.realpath(path), data)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise TheoremError(f"cannot write {path}: {error.strerror}") from None
