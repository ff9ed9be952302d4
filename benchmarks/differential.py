"""Generated formulas, with every verdict judged by an evaluator that shares no code with pacproof.

    python benchmarks/differential.py [--count 20000] [--seed 1] [--start 0] [--log FILE]

With ``--sequences`` the formulas are about sequences, functions and vectors, and with
``--probability`` about independence and conditioning on finite spaces.

A formula depends on the seed and its number only, so ``--start N --count 1`` repeats one.
Answers that the log already holds are judged again, and not asked again.
Exits with 1 if a verdict is wrong or pacproof fails.
"""

from __future__ import annotations

import argparse
import json
import os
import statistics
import sys
from collections import Counter, defaultdict
from itertools import islice
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from tests.differential import sequence_generator
from tests.differential.generator import distinct_cases
from tests.differential.judge import judge
from tests.differential.probability import generator as probability_generator
from tests.differential.trial import answers, is_fault

BATCH = 200
WORDS = ("confirmed", "unjudged", "wrong")


def answered(options):
    """Each number with its case and its answer."""
    lines = options.log.read_text().splitlines() if options.log.is_file() else []
    logged = {json.dumps(entry["question"]): entry["answer"] for entry in map(json.loads, lines)}
    stream = islice(distinct_cases(options.seed, options.start, options.make), options.count)
    while cases := dict(islice(stream, BATCH)):
        keys = {k: json.dumps(case.question()) for k, case in cases.items()}
        new = {keys[k]: case for k, case in cases.items() if keys[k] not in logged}
        found = answers(list(new.values()), options.timeout, options.jobs)
        with options.log.open("a") as log:
            for (key, case), answer in zip(new.items(), found, strict=True):
                logged[key] = answer
                print(json.dumps({"question": case.question(), "answer": answer}), file=log)
        yield from ((k, case, logged[keys[k]]) for k, case in cases.items())


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--count", type=int, default=20_000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--start", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--timeout", type=float, default=0.5)
    parser.add_argument("--log", type=Path, default=Path(os.devnull))
    subject = parser.add_mutually_exclusive_group()
    for flag, module in (("sequences", sequence_generator), ("probability", probability_generator)):
        subject.add_argument(f"--{flag}", dest="make", action="store_const", const=module.generate)
    options = parser.parse_args()
    table, reasons, planted = defaultdict(Counter), Counter(), Counter()
    points, faults = [], 0
    for k, case, answer in answered(options):
        asked, verdict = json.dumps(case.question(), ensure_ascii=False), answer["verdict"]
        if is_fault(answer):
            faults += 1
            print(f"{k}: {asked}: {answer['advice']}", flush=True)
            continue
        ruling = judge(case, answer)
        table[verdict][ruling.word] += 1
        if ruling.word == "wrong":
            print(f"{k}: {asked}: {json.dumps(answer)}, but: {ruling.why}", flush=True)
        elif ruling.word == "unjudged":
            reasons[ruling.why] += 1
        elif verdict == "proved" and case.kinds:
            points.append(ruling.points)
        elif verdict in ("refuted", "undefined") and "parameter" not in answer:
            # How often would the judge have noticed, had this false claim been called proved?
            planted[judge(case, {"verdict": "proved"}).word == "wrong"] += 1
    print("| Verdict | Formulas | Confirmed | Could not judge | Wrong |\n|---|---|---|---|---|")
    for verdict in ("proved", "refuted", "undefined", "vacuous", "unknown"):
        row = table[verdict]
        cells = [f"{row[word]:,}" if verdict != "unknown" else "" for word in WORDS]
        print(f"| `{verdict}` | {row.total():,} | {' | '.join(cells)} |")
    print(f"\nCrashes and refusals: {faults}.")
    print(f"Allowed points for a proved formula, median: {statistics.median(points or [0]):g}.")
    print(f"False claims passed off as proved: {planted[True]:,} of {planted.total():,} caught.")
    for reason, count in reasons.most_common():
        print(f"Could not judge {count}: {reason}.")
    return int(faults > 0 or any(row["wrong"] for row in table.values()))


if __name__ == "__main__":
    sys.exit(main())
