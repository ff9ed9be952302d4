"""``pacproof new``."""

from __future__ import annotations

import os
import re
from pathlib import Path

import click

from pacproof.cli.conventions import HOLDS, json_option

_STARTER = '''\
"""A classifier with a small error rate is rarely wrong on half of a sample."""

from pacproof import Theorem, step
from pacproof.lemmas import markov

t = Theorem("{title}")
t.let(n="int", eta="real", S="Binomial(n, eta)")  # S counts the errors in n draws
t.given("n >= 1", "0 < eta <= 1/10")

t.calc(
    "P(S >= n/2)",
    step("<= Mean(S)/(n/2)", by=markov, name="markov"),
    step("== 2*eta", name="mean"),
    step("<= 1/5", name="constant"),
)
t.conclude("P(S < n/2) >= 4/5")
'''


@click.command(short_help="Write a short working theorem to start from.")
@click.argument("name")
@json_option
def new(name: str, as_json: bool) -> int:
    """Write NAME.py, a short theorem that holds. An existing file is never overwritten.

    \b
      pacproof new lemma_3
      pacproof new theorems/lemma_3
    """
    import json
    import shlex

    from pacproof.controls import printable_json
    from pacproof.proofs.model.errors import TheoremError
    from pacproof.report.terminal.styles import show
    from pacproof.runtime.files import create_whole

    folder, stem = os.path.split(name.removesuffix(".py"))
    if not re.fullmatch(r"[^\W_][\w.-]*", stem):
        raise TheoremError(
            f"{stem!r} cannot name a theorem: begin with a letter or a digit, and go on with "
            "those, '_', '-' and '.', as in lemma_3"
        )
    if stem.startswith("test_") or stem in ("conftest", "pacproof"):
        raise TheoremError(f"{stem}.py would not be taken for a theorem: choose another name")
    path = Path(folder, f"{stem}.py")
    title = stem.replace("_", " ")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        created = create_whole(path, _STARTER.format(title=title[0].upper() + title[1:]).encode())
    except OSError as error:
        cause = "a file is in the way" if isinstance(error, FileExistsError) else error.strerror
        raise TheoremError(f"cannot write {path}: {cause}") from None
    if not created:
        raise TheoremError(f"{path} exists already, and is left as it is: choose another name")
    if as_json:
        print(printable_json(json.dumps({"format": 1, "name": stem, "file": str(path)})))
    else:
        show([[f"Wrote {path}. Check it with: pacproof check {shlex.quote(str(path))}"]])
    return HOLDS
