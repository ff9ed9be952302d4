"""``pacproof replay``."""

from __future__ import annotations

import os
from typing import Any

import click

from pacproof.cli.conventions import (
    BAD_INPUT,
    FAILS,
    HOLDS,
    OPEN,
    jobs_option,
    json_option,
    valid_seconds,
)


@click.command(short_help="Check certificates with the kernel alone.")
@click.argument("targets", nargs=-1, required=True, metavar="FILE|DIR...")
@json_option
@click.option(
    "--timeout",
    type=float,
    callback=valid_seconds,
    default=60.0,
    metavar="SECONDS",
    help="The time for one certificate: 60 unless given.",
)
@jobs_option
def replay(targets: tuple[str, ...], as_json: bool, timeout: float, jobs: int | None) -> int:
    """Replay the certificates that check --certificates wrote, and print what they prove.

    No theorem file is run, and nothing is searched for.
    """
    import json
    from contextlib import closing

    from pacproof.cli.replaying import replayed
    from pacproof.controls import printable_json
    from pacproof.report.answers.replay import replayed_lines
    from pacproof.report.terminal.styles import show, tell

    answers: list[dict[str, Any]] = []
    with closing(replayed([path for t in targets for path in _files(t)], timeout, jobs)) as run:
        for data in run:
            if "error" in data:
                place = f"{data['file']}:{data['line']}" if data["line"] else data["file"]
                tell(f"{place}: error: {data['error']}")
            elif not as_json:
                show([*([[]] if answers else []), *replayed_lines(data)])
            answers.append(data)
    verdicts = [data["verdict"] for data in answers]
    if as_json:
        print(printable_json(json.dumps({"format": 1, "certificates": answers})))
    elif len(answers) > 1:
        show([[], [f"{verdicts.count('holds')} of {len(answers)} certificates hold"]])
    codes = {"unreadable": BAD_INPUT, "fails": FAILS, "open": OPEN}
    return next((code for verdict, code in codes.items() if verdict in verdicts), HOLDS)


def _files(target: str) -> list[str]:
    if not os.path.isdir(target):
        return [target]
    below = (os.path.join(folder, name) for folder, _, names in os.walk(target) for name in names)
    if found := sorted(path for path in below if path.lower().endswith(".cert")):
        return found
    raise click.UsageError(f"{target} holds no certificate: the name of one ends in .cert")
