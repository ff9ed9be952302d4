"""Generated questions, with every verdict judged by an evaluator that shares no code with pacproof.

    python benchmarks/differential.py LOG [--subject NAME] [--count 1000] [--seed 1] [--minutes M]
    python benchmarks/differential.py --report LOG...

A question depends only on its subject, the seed and its number, so ``--start N --count 1`` repeats
one. A run goes on where its log ends. To split one, give each part a seed and a log of its own.
Exits with 1 if a verdict is wrong or pacproof fails.
"""

from __future__ import annotations

import argparse
import json
import sys
import time
from collections import Counter, defaultdict
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from tests.differential.generator import distinct_cases
from tests.differential.judge import judge
from tests.differential.subjects import SUBJECTS
from tests.differential.trial import is_fault

BATCH = 500
"""The questions that share a worker, and so its imports and the lemmas that it has checked."""
PROBED = 10
"""One in so many false claims is also given to the judge as if it were proved."""
SHARES = {"scalars": 50, "sequences": 20, "probability": 10, "angles": 10, "laws": 10}
"""Of each hundred formulas, if no subject is named."""
WORDS = ("confirmed", "unjudged", "wrong")


def rows_of(log):
    lines = log.read_text(encoding="utf-8").splitlines(keepends=True) if log.is_file() else []
    return [json.loads(line) for line in lines if line.endswith("}\n")]


def ruled(case, answer, is_probed):
    if is_fault(answer):
        return {"verdict": "error", "word": "wrong", "why": answer["advice"]}
    try:
        ruling = judge(case, answer)
    except (LookupError, NotImplementedError, ValueError) as error:  # it must not end a long run
        return {
            "verdict": answer["verdict"],
            "word": "wrong",
            "why": f"the judge failed: {error!r}",
            "answer": answer,
        }
    row = {"verdict": answer["verdict"], "word": ruling.word, "why": ruling.why}
    if ruling.word == "wrong":
        row["answer"] = answer
    elif is_probed and answer["verdict"] in ("refuted", "undefined") and "parameter" not in answer:
        row["caught"] = judge(case, {"verdict": "proved"}).word == "wrong"
    return row


def batches(subject, count, options):
    """Asks and logs the questions that the log lacks, and pauses after each few."""
    make, ask = SUBJECTS[subject]
    logged = (row for row in rows_of(options.log) if row["subject"] == subject)
    done = {row["number"] for row in logged if row["seed"] == options.seed}
    stream = islice(distinct_cases(options.seed, options.start, make), count)
    stream = (pair for pair in stream if pair[0] not in done)
    while batch := dict(islice(stream, BATCH)):
        with TemporaryDirectory() as folder:
            found = list(ask([*batch.values()], Path(folder), options.timeout, options.jobs))
        with options.log.open("a", encoding="utf-8") as log:
            for (number, item), pairs in zip(batch.items(), found, strict=True):
                row = {"subject": subject, "seed": options.seed, "number": number}
                rulings = [ruled(*pair, number % PROBED == 0) for pair in pairs]
                row |= {"question": item.question(), "rulings": rulings}
                print(json.dumps(row), file=log, flush=True)
        yield len(batch) / count


def run(options):
    """The subjects take turns, so that a run which is cut short has some of each."""
    shares = {options.subject: 100} if options.subject else SHARES
    running = {x: batches(x, options.count * share // 100, options) for x, share in shares.items()}
    progress, began = dict.fromkeys(running, 0.0), time.monotonic()
    while progress and time.monotonic() - began < 60 * options.minutes:
        subject = min(progress, key=progress.get)
        if (step := next(running[subject], None)) is None:
            del progress[subject]
        else:
            progress[subject] += step


def report(logs):
    rows = {json.dumps(row["question"]): row for log in logs for row in rows_of(log)}
    table, reasons = defaultdict(Counter), Counter()
    for row in rows.values():
        own = table[row["subject"]]
        own["questions"] += 1
        for ruling in row["rulings"]:
            own.update([ruling["verdict"], ruling["word"], ruling.get("caught")])
            reasons[ruling["why"]] += ruling["word"] == "unjudged"
            if ruling["word"] == "wrong":
                print(*(row[x] for x in ("subject", "seed", "number", "question")), ruling)
    columns = ("questions", "proved", "refuted", "undefined", "vacuous", "undecided", *WORDS)
    print("| Subject |", " | ".join(columns), "| false claims caught |")
    print("|---" * (len(columns) + 2) + "|")
    for subject, own in table.items():
        caught = f"{own[True]:,} of {own[True] + own[False]:,}"
        print(f"| {subject} |", " | ".join(f"{own[x]:,}" for x in columns), f"| {caught} |")
    for reason, count in (+reasons).most_common():
        print(f"Could not judge {count}: {reason}.")
    return int(any(own["wrong"] for own in table.values()))


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("logs", nargs="+", type=Path, metavar="LOG")
    parser.add_argument("--report", action="store_true", help="only sum up the logs")
    parser.add_argument("--subject", choices=SUBJECTS, help="unless given, all kinds of formula")
    parser.add_argument("--count", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--start", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--timeout", type=float, default=0.5)
    parser.add_argument("--minutes", type=float, default=float("inf"))
    options = parser.parse_args()
    if not options.report:
        options.log = options.logs[0]
        run(options)
    return report(options.logs)


if __name__ == "__main__":
    sys.exit(main())
