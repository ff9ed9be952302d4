"""For the tests that run pdflatex."""

import os
import re
import shutil

import pytest

needs_tex = pytest.mark.skipif(
    not (shutil.which("pdflatex") and shutil.which("pdftotext")) and not os.environ.get("CI"),
    reason="pdflatex or pdftotext is not installed: see docs/publishing.md",
)


def blemishes(log):
    return re.findall(r"(?m)^(?:!|Overfull|Missing character|LaTeX Warning).*", log)
