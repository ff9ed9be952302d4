"""Check the whole library, and write errata.md beside this file from what was found."""

from pathlib import Path

from pacproof.lemmas import library
from pacproof.proofs.checking.run import check
from pacproof.proofs.loading.finding import bundled
from pacproof.proofs.loading.theorem_files import load_file
from pacproof.report.referee import referee_page

PAGE = Path(__file__).with_suffix(".md")
HEAD = """\
# Errata and assumptions of the library

`python docs/errata.py` writes this page from a run of `pacproof check --all`, and a test keeps it
current. The theorem files hold the repaired proofs, and define the names in these formulas.
`pacproof latex --all --errata -o errata.pdf` writes the same report with those definitions.

Each error is listed once, with all its places, and the worst come first. A *gap* is a claim that
may be true, but that the argument given does not carry. An *edge case* fails only at the end of a
range.
"""


def checked_library():
    proofs = [load_file(path).proof for path in bundled().values()]
    return list(check(proofs, library, timeout=120))


def page(results):
    return "\n".join([HEAD, *referee_page(results), ""])


if __name__ == "__main__":
    draft = PAGE.with_suffix(".tmp")
    draft.write_text(page(checked_library()), encoding="utf-8")
    draft.replace(PAGE)
