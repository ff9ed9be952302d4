"""Fuzz one reader. Any error but the reader's own is a failure, and so is a hang.

    python benchmarks/fuzz.py TARGET [--inputs 20000] [--seed 0] [--keep FOLDER]
    python benchmarks/fuzz.py TARGET --guided SECONDS [--keep FOLDER]
    python benchmarks/fuzz.py TARGET --keep FOLDER --replay

The inputs are mutants of the test cases, and depend only on the seed: to split a run, give each
part a seed of its own. With --guided, atheris makes them instead. For a certificate, accepting a
false fact is a failure too. The run goes on after a failure, and keeps the shortest input of each
kind in FOLDER/failures.
"""

from __future__ import annotations

import argparse
import json
import multiprocessing
import os
import random
import re
import signal
import sys
import tempfile
import time
import traceback
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))

from benchmarks.inputs import Material, archive_mutant, archive_seeds, text_mutant  # noqa: E402

HANG_SECONDS = 5
"""Of processor time, so that a busy machine causes no hang."""

Read = Callable[[bytes], None]

TALLY: Counter[str] = Counter()
"""How far the inputs came."""


def csv_reader(scratch: Path) -> Read:
    from pacproof.vc.reading import TripletError, read_triplets

    def read(data: bytes) -> None:
        with suppress(TripletError):
            sheet = read_triplets(data)
            assert len(sheet.lines) == len(sheet.triplets) > 0
            assert all(len(set(triplet) - {""}) == 3 for triplet in sheet.triplets)

    return read


def formula_reader(scratch: Path) -> Read:
    from pacproof.syntax.errors import FormulaError
    from pacproof.syntax.parser import parse
    from pacproof.syntax.printers.latex import to_latex
    from pacproof.syntax.scope import Scope

    def read(data: bytes) -> None:
        try:
            syntax = parse(data.decode(errors="ignore"))
        except FormulaError as error:
            error.caret()
            return
        to_latex(syntax)
        try:
            again = parse(str(syntax))
        except FormulaError as error:
            # Printing adds brackets and spaces, which may take it past a limit.
            if "at most" in error.cause:
                return
            raise
        assert str(again) == str(syntax)
        scope = Scope(implicit=True)
        scope.declare_all({"n": "int", "S": "Binomial(n, p)", "X": "random", "A": "event"})
        scope.declare("B(k)", "Bernoulli(1/k)")
        scope.define("g(k)", "k^2 + 1/k")
        scope.unspecified("c(k)")
        with suppress(FormulaError):
            scope.asymptotic(syntax) or repr(scope.term(syntax))

    return read


def _confine(scratch: Path) -> None:
    from pacproof.proofs.model.errors import TheoremError
    from pacproof.tex.document import sources

    read_text = sources.read_text

    def confined(path: str, place: object = None) -> str:
        if Path(os.path.realpath(path)).parent != scratch:
            raise TheoremError(f"{path} is outside the scratch folder")
        return read_text(path, place)

    sources.read_text = confined


def latex_reader(scratch: Path) -> Read:
    from pacproof.proofs.model.errors import TheoremError
    from pacproof.syntax.errors import FormulaError
    from pacproof.tex.document import expand_macros, read_document
    from pacproof.tex.formulas import Notation
    from pacproof.tex.question import question
    from pacproof.tex.theorems import proofs_of

    paper = scratch / "paper.tex"
    (scratch / "part.tex").write_text("\\newcommand{\\eps}{\\varepsilon}\n\\[ x \\le x + 1 \\]\n")
    (scratch / "style.sty").write_text("\\def\\a@b#1{#1}\\newcommand\\half{\\frac12}\n")
    _confine(scratch)

    def read(data: bytes) -> None:
        if re.search(rb"\\begin|\\\[|\$|%|\\def|\\new|\\input", data):
            paper.write_bytes(data)
            with suppress(TheoremError):
                proofs_of(read_document(str(paper)), str(paper))
            return
        text = data.decode(errors="ignore")
        with suppress(FormulaError):
            str(Notation().read(text))
        with suppress(FormulaError, TheoremError):
            question(expand_macros(text, ()), (), {})

    return read


def prose_reader(scratch: Path) -> Read:
    """From a text to the goals of its links: all that `check` does, but for the search."""
    from pacproof.proofs.model.errors import TheoremError
    from pacproof.syntax.errors import FormulaError
    from pacproof.tex.document import read_document
    from pacproof.tex.judging.relevance import Relevance
    from pacproof.tex.posing.goal import ILL_FORMED, posed
    from pacproof.tex.posing.known import besides, claims_of, known_of
    from pacproof.tex.theorems import proofs_of

    _confine(scratch)
    paper = scratch / "paper.tex"
    head = rb"\documentclass{article}\newtheorem{lemma}{Lemma}\begin{document} "

    def pose(question) -> None:
        said = (known_of(n, x, question.habits) for n, x in enumerate(question.said))
        given = list(filter(None, said))
        for claim in claims_of(question):
            known = besides(given, claim.syntax)
            relevance = Relevance(question, claim.syntax, known)
            for plan in (*list(relevance.plans())[-1:], relevance.widest()):
                with suppress(*ILL_FORMED):
                    posed(claim, known, plan, question.habits)
                    TALLY["goals posed"] += 1

    def read(data: bytes) -> None:
        paper.write_bytes(head + data + rb" \end{document}")
        with suppress(TheoremError):
            steps = [x for p in proofs_of(read_document(str(paper)), str(paper)) for x in p.steps]
            for question in filter(None, (getattr(x.reading, "question", None) for x in steps)):
                with suppress(FormulaError):
                    pose(question)

    return read


def archive_reader(scratch: Path) -> Read:
    from pacproof.proofs.model.errors import TheoremError
    from pacproof.tex.document import archives, read_document
    from pacproof.tex.finding import papers_in

    path = scratch / "paper.zip"

    def read(data: bytes) -> None:
        path.write_bytes(data)
        archives._read.cache_clear()  # two inputs may have one size and one time
        with suppress(TheoremError):
            for main in papers_in(str(path)):
                files = read_document(main).files
                assert all(os.path.abspath(x).startswith(f"{path}{os.sep}") for x in files)
                TALLY["documents read"] += 1

    return read


def certificate_reader(scratch: Path) -> Read:
    from benchmarks.forgeries import facts_of, judge

    def read(data: bytes) -> None:
        facts = facts_of(data.decode(errors="ignore"), TALLY)
        try:
            judge(facts, TALLY)
        except Hang:
            TALLY["too slow for the oracle"] += 1

    return read


def certificate_seeds() -> list[bytes]:
    from benchmarks.forgeries import examples

    return [(ROOT / "tests/cli/files/format_1.cert").read_bytes(), *map(str.encode, examples())]


def certificate_mutant(data: bytes, chance: random.Random, material: Material) -> bytes:
    from benchmarks.forgeries import mutant

    return mutant(data.decode(), chance).encode()


def _cases(name: str) -> list[dict]:
    return [json.loads(line) for line in (ROOT / "tests/cases" / name).read_bytes().splitlines()]


def _strings(*patterns: str) -> Iterator[str]:
    """The raw strings in these files."""
    for path in sorted(path for pattern in patterns for path in ROOT.glob(pattern)):
        found = re.findall(r'\br"""(.*?)"""|\br"([^"\n]+)"', path.read_text("utf-8"), re.DOTALL)
        yield from map("".join, found)


def csv_seeds() -> list[bytes]:
    seeds = [path.read_bytes() for path in sorted(ROOT.glob("tests/vc/files/*.csv"))]
    return seeds + ["anchor,y,z\né,b,c\n".encode(code) for code in ("utf-16", "utf-32", "cp1252")]


def formula_seeds() -> list[bytes]:
    cases = _cases("steps.jsonl") + _cases("traps.jsonl")
    more = ["P(S >= 1 | A) <= Var(B(2))", "g(n) == O(c(n))", "⌊√ε⌋² ≤ δ₁ ⇒ ¬A", "Mean(X*Ind(A))"]
    return [text.encode() for text in (*(case["claim"] for case in cases), *more)]


def latex_seeds() -> list[bytes]:
    texts = [case["latex"] for case in _cases("latex-forms.jsonl")]
    texts += _strings("tests/tex/**/*.py", "tests/cli/test_drafts.py")
    texts += [(ROOT / "tests/cases/draft.tex").read_text("utf-8"), r"\usepackage{style}\input part"]
    return [text.encode() for text in texts]


def prose_seeds() -> list[bytes]:
    names = ("described.txt", "misleading_false.txt", "misleading_true.txt")
    texts = [x for name in names for x in (ROOT / "tests/cases" / name).read_bytes().splitlines()]
    for path in sorted(ROOT.glob("tests/cases/papers/*.tex")):
        texts += [x for x in path.read_bytes().split(b"\n\n")[1:] if len(x) < 600]
    return texts


def prose_words() -> list[str]:
    """The words that the reader of prose looks for, and some formulas to put between them."""
    source = "".join(x.read_text("utf-8") for x in sorted(ROOT.glob("pacproof/tex/prose/*.py")))
    cues = sorted(set(re.findall(r"(?<=[|(])[a-z][a-z -]+(?=[|)])", source)))
    formulas = [r"x \in A", r"i = 1, \dots, n", r"a_1, \dots, a_n", r"\{2, 4, \dots\}", "i < j"]
    parts = [r"\dots", r"\in", r"\sum_{i<j}", r"\forall", r"\mid", r"\sim", ":=", r"\mathbb{N}"]
    around = [rf"\{end}{{{x}}}" for x in ("lemma", "proof", "itemize") for end in ("begin", "end")]
    words = [*cues, *(f"${x}$" for x in formulas), *parts * 8, *around, r"\item", *",.$=_^" * 8]
    return [f" {word} " for word in words]


def csv_words() -> list[str]:
    titles = ["anchor", "anchor,y,z", "positive", "negative", "anchor_id", "sep=;\n", "# ", "```"]
    return [*titles, *'\t;,|"\r\n\0\x1a\ufeff\u200b\x85\u2028', "\x1b[0m", "e\u0301"]


def formula_words() -> list[str]:
    from pacproof.syntax.tree import FUNCTIONS, RESERVED

    calls = [f"{name}(" for name in (*FUNCTIONS, "Sum", "Integral", "g", "c", "B", "O")]
    numbers = ["^10", "10^10", "1e9999", "1e-9999", "^(1/3)", "^(-1)", "/0", ", (i, 1, n))", "10^9"]
    return [*sorted(RESERVED), *calls, *numbers, "<=", "==", "!=", *"≤√⌊⌋⌈⌉²⁻∞ε₁¬∧"]


def latex_words() -> list[str]:
    from pacproof.tex.document.directives import EXAMPLES

    source = "".join(path.read_text("utf-8") for path in sorted(ROOT.glob("pacproof/tex/**/*.py")))
    commands = sorted(set(re.findall(r"\\[A-Za-z@]{2,}", source)))
    names = ("document", "align", "equation", "cases", "lemma", "proof", "array", "verbatim")
    return [
        *commands,
        *(f"\n% pacproof: {line}\n" for line in EXAMPLES.values()),
        *(f"% pacproof: {word} " for word in EXAMPLES),
        *(f"\\{end}{{{name}}}" for name in names for end in ("begin", "end")),
        *("\\\\", "\\[", "\\]", "\\{", "\\}", "#1", "##", "^{", "_{", "$$", "&", "10^{10}"),
    ]


@dataclass(frozen=True)
class Target:
    reader: Callable[[Path], Read]
    seeds: Callable[[], list[bytes]]
    words: Callable[[], list[str]]
    most_bytes: int
    mutant: Callable[[bytes, random.Random, Material], bytes] = text_mutant


TARGETS = {
    "csv": Target(csv_reader, csv_seeds, csv_words, 1024),
    "formula": Target(formula_reader, formula_seeds, formula_words, 512),
    "latex": Target(latex_reader, latex_seeds, latex_words, 2048),
    "prose": Target(prose_reader, prose_seeds, prose_words, 2048),
    "archive": Target(archive_reader, archive_seeds, list, 2**15, archive_mutant),
    "certificate": Target(certificate_reader, certificate_seeds, list, 2**20, certificate_mutant),
}


class Hang(BaseException):
    pass


def _hang(number: int, frame: object) -> None:
    raise Hang


def failure(read: Read, data: bytes) -> str | None:
    """The kind of failure: the error, and the innermost function of ours that it came through."""
    signal.signal(signal.SIGPROF, _hang)
    signal.setitimer(signal.ITIMER_PROF, HANG_SECONDS)
    try:
        read(data)
    except (Exception, Hang) as error:
        frames = traceback.extract_tb(error.__traceback__)
        last = [f for f in frames if f.filename.startswith(str(ROOT)) and f.name != "_hang"][-1]
        return f"{type(error).__name__}-{Path(last.filename).stem}-{last.name}-{last.lineno}"
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
    return None


def _attempt(read: Read, folder: Path, data: bytes) -> None:
    if kind := failure(read, data):
        kept = folder / "failures" / kind
        if not kept.exists() or len(data) < kept.stat().st_size:
            kept.write_bytes(data)


def _fuzz(target: Target, folder: Path, seconds: int) -> None:
    import atheris

    with atheris.instrument_imports(include=["pacproof"]):
        read = target.reader(folder / "scratch")

    options = {
        "max_total_time": seconds,
        "max_len": target.most_bytes,
        "dict": folder / "dictionary",
        "artifact_prefix": f"{folder}/failures/",
        "timeout": 12 * HANG_SECONDS,  # for a hang in C, which no signal handler can end
        "report_slow_units": 12 * HANG_SECONDS,
        "print_final_stats": 1,
    }
    os.dup2(os.open(folder / "log", os.O_WRONLY | os.O_CREAT | os.O_APPEND), 2)
    flags = [f"-{name}={value}" for name, value in options.items()]
    atheris.Setup(["fuzz", str(folder / "corpus"), *flags], partial(_attempt, read, folder))
    atheris.Fuzz()


def fuzz(target: Target, folder: Path, seconds: int) -> list[str]:
    for number, seed in enumerate(target.seeds()):
        (folder / "corpus" / f"seed-{number}").write_bytes(seed)
    quoted = ("".join(f"\\x{byte:02x}" for byte in word.encode()) for word in target.words())
    (folder / "dictionary").write_text("".join(f'"{word}"\n' for word in quoted))
    (folder / "log").write_text("")
    deadline = time.monotonic() + seconds
    # libFuzzer ends its process, after an abort in C as after the last input.
    while (left := round(deadline - time.monotonic())) > 0:
        process = multiprocessing.get_context("spawn").Process(
            target=_fuzz, args=(target, folder, left)
        )
        process.start()
        process.join()
        log = (folder / "log").read_text(errors="replace")
        if not (runs := re.findall(r"number_of_executed_units: *(\d+)", log)):
            sys.exit(f"the fuzzer did not start:\n{log[-2000:]}")
    edges = re.findall(r"cov: (\d+)", log)
    print(f"{sum(map(int, runs)):,} inputs in {seconds} s, {edges[-1] if edges else 0} edges")
    return sorted(os.listdir(folder / "failures"))


def mutate(target: Target, folder: Path, inputs: int, seed: int) -> list[str]:
    """The seeds, and whatever has been put in the corpus. After an abort, `last` is to blame."""
    read, chance = target.reader(folder / "scratch"), random.Random(seed)
    seeds = target.seeds() + [path.read_bytes() for path in sorted((folder / "corpus").iterdir())]
    material = Material(seeds, [word.encode() for word in target.words()])
    for _ in range(inputs):
        data = target.mutant(chance.choice(seeds), chance, material)[: target.most_bytes]
        (folder / "last").write_bytes(data)
        _attempt(read, folder, data)
    print(f"{inputs:,} inputs", *(f"{n:,} {what}" for what, n in sorted(TALLY.items())), sep=", ")
    return sorted(os.listdir(folder / "failures"))


def replay(target: Target, folder: Path) -> list[str]:
    read = target.reader(folder / "scratch")
    paths = sorted([*(folder / "corpus").iterdir(), *(folder / "failures").iterdir()])
    print(f"{len(paths):,} inputs")
    return [f"{kind}: {path}" for path in paths if (kind := failure(read, path.read_bytes()))]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("target", choices=TARGETS)
    parser.add_argument("--inputs", type=int, default=20_000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--guided", type=int, metavar="SECONDS", help="needs the fuzz extra")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="for the corpus and failures")
    parser.add_argument("--replay", action="store_true", help="only run what FOLDER holds")
    options = parser.parse_args()
    if options.replay and not options.keep:
        parser.error("--replay needs --keep")
    folder = (options.keep or Path(tempfile.mkdtemp(prefix="pacproof-fuzz-"))).resolve()
    for part in ("corpus", "failures", "scratch"):
        (folder / part).mkdir(parents=True, exist_ok=True)
    target = TARGETS[options.target]
    if options.replay:
        kinds = replay(target, folder)
    elif options.guided:
        kinds = fuzz(target, folder, options.guided)
    else:
        kinds = mutate(target, folder, options.inputs, options.seed)
    print(*kinds, f"{len(kinds)} failures, in {folder}", sep="\n")
    return bool(kinds)


if __name__ == "__main__":
    sys.exit(main())
