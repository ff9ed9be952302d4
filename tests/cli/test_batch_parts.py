"""A long batch is decided in parts, each in a process of its own."""

import json
import os
import subprocess
import sys

import pytest

IN_PAIRS = "from pacproof.cli import batch, main; batch.PART = 2; main()"


def command(folder, claims, *options):
    lines = (claim and json.dumps({"claim": claim}) for claim in claims)
    (folder / "b.jsonl").write_text("\n".join(lines))
    return [sys.executable, "-c", IN_PAIRS, "prove", "--batch", folder / "b.jsonl", *options]


@pytest.mark.parametrize(
    ("first", "verdict", "code"),
    [("1 < 2", "proved", 0), ("2 < 1", "refuted", 1), ("<", "error", 2)],
)
def test_the_answers_keep_their_order_and_each_counts_for_the_exit_code(
    tmp_path, first, verdict, code
):
    run = subprocess.run(command(tmp_path, [first, "", "x^2 >= 0", "3 > 2"]), capture_output=True)
    answers = [(line["id"], line["verdict"]) for line in map(json.loads, run.stdout.splitlines())]
    assert answers == [(1, verdict), (3, "proved"), (4, "proved")]
    assert (run.returncode, run.stderr) == (code, b"")


def test_a_spawned_part_reads_latex(tmp_path):
    run = subprocess.run(
        command(tmp_path, [r"\frac{1}{2} < 1"] * 3, "--latex"),
        capture_output=True,
        env={**os.environ, "PACPROOF_START_METHOD": "spawn"},
    )
    assert (run.returncode, len(run.stdout.splitlines())) == (0, 3)


def test_a_closed_pipe_ends_the_whole_batch(tmp_path):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command(tmp_path, ["1 < 2"] * 5), **pipes) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)
