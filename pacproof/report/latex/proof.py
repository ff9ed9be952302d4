"""The body of a proof in LaTeX: prose, blocks, and displays with a reason on each line."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import groupby

from pacproof.proofs.model.proof import Block, Declaration, Note, Proof, ProofEntry, Step, Use
from pacproof.proofs.model.results import StepResult, TheoremResult
from pacproof.report.latex.notation import ProofNotation, sentence
from pacproof.report.latex.sentences import paragraph, phrase
from pacproof.report.latex.text import escape
from pacproof.report.wording.citations import Citations, is_qualified
from pacproof.report.wording.entries import variable_of
from pacproof.report.wording.findings import evidence, findings, method, yielded
from pacproof.report.wording.indices import explained
from pacproof.report.wording.sentences import counted
from pacproof.search.explanation import Line
from pacproof.syntax.parser import parse

_RELATIONS = {"<=": r"\le", ">=": r"\ge", "==": "=", "!=": r"\ne"}
_DEEPEST = 3
"""LaTeX limits the nesting of lists, and the line would get too short."""
_WIDEST_LEFT = 22
"""A chain whose first term has more characters gives it a line of its own."""


class ProofBody:
    """`labels` has a key for each theorem in the document, from which those of its steps derive."""

    def __init__(
        self,
        result: TheoremResult,
        notation: ProofNotation,
        labels: Mapping[Proof, str],
        explain: bool,
    ) -> None:
        self._proof, self._notation = result.proof, notation
        self._labels, self._explain = labels, explain
        self._results = {found.step: found for found in result.steps}
        self._citations = Citations(result)
        self._cases: Counter[Block] = Counter()

    def lines(self, stated: Collection[Declaration]) -> Iterator[str]:
        """Less the errata, blocks that hold nothing else, and what the statement declared."""
        blocks = {block for step in self._results for block in step.blocks}
        entries = [
            entry
            for entry in self._proof.entries
            if (
                entry in self._results or entry in blocks
                if isinstance(entry, Step | Block)
                else blocks.issuperset(entry.blocks) and entry not in stated
            )
        ]
        return self._stretch(entries, 0)

    def _stretch(self, entries: list[ProofEntry], depth: int) -> Iterator[str]:
        def part(entry: ProofEntry) -> Block | type:
            inner = (*entry.blocks, entry) if isinstance(entry, Block) else entry.blocks
            return inner[depth] if len(inner) > depth else type(entry)

        previous: Block | type | None = None
        for key, group in groupby(entries, part):
            run = list(group)
            if isinstance(key, Block):
                opening = self._opening(key)
                inside = self._stretch([entry for entry in run if entry is not key], depth + 1)
                if depth < _DEEPEST:
                    yield from (r"\begin{pacblock}", opening, *inside, r"\end{pacblock}")
                else:
                    yield from (
                        r"\par",
                        opening,
                        *inside,
                        rf"\par This ends the part: {opening}\par",
                    )
            elif key is Declaration:
                yield self._notation.declare(e for e in run if isinstance(e, Declaration))
            elif key is Note:
                yield r"\par\smallskip" if previous else "%"
                yield from (self._notation.prose(e.text) for e in run if isinstance(e, Note))
            else:
                steps = [e for e in run if isinstance(e, Step) and self._citations.line(e) is e]
                yield from self._steps(steps, previous)
            previous = key

    def _opening(self, block: Block) -> str:
        conditions = self._notation.conditions(block.conditions)
        if block.variable is not None:
            words = phrase(variable_of(block.variable.name, parse(block.sort)), self._notation)
            article = "an" if words.startswith("integer") else "a"
            return f"Fix {article} {words}{conditions and ' with '}{conditions}."
        if block.kind == "suppose":
            return f"Suppose that {conditions}."
        split = block.first_case or block
        self._cases[split] += 1
        return rf"\emph{{Case {self._cases[split]}:}} {conditions}."

    def _steps(self, steps: list[Step], previous: Block | type | None) -> Iterator[str]:
        """A chain is one display. So are neighbouring claims, until one needs words after it."""
        displays: list[list[Step]] = []
        for step in steps:
            last = displays[-1][-1] if displays else None
            continues = bool(step.link and not step.first_link)
            if last and (continues or (self._joins(last, step) and not self._remarks(last))):
                displays[-1].append(step)
            else:
                displays.append([step])
        for number, display in enumerate(displays):
            first = display[0]
            if first.statement.check:
                yield self._finite_check(self._results[first])
            elif self._citations.is_remark(first):
                either = self._notation.inline(first.statement.formula.syntax)
                yield f"The cases are exhaustive: {either}."
            else:
                if lead := self._lead(display, number, previous):
                    yield lead
                yield from self._display(display)
            if remarks := [remark for step in display for remark in self._remarks(step)]:
                yield from (rf"\pacremark{{{remark}}}" for remark in remarks)

    @staticmethod
    def _joins(last: Step, step: Step) -> bool:
        apart = any(s.statement.check or s.link or s.kind == "cover" for s in (last, step))
        return not apart and last.kind == step.kind

    def _lead(self, display: list[Step], number: int, previous: Block | type | None) -> str:
        """Words into a display. None of them vouches for a step that does not hold."""
        kind = display[0].kind
        if any(self._results[step].standing != "holds" for step in display):
            return "It is claimed that"
        leads = {
            "cover": "The cases are exhaustive, since",
            "cases": "So in every case",
            "conclusion": "Therefore",
            "assumption": "We assume that",
        }
        if kind in leads:
            return leads[kind]
        if number or isinstance(previous, Block):
            return ("Now", "Next,", "Further,")[number % 3]
        return "" if previous is Note else "Then" if previous or display[0].blocks else "We have"

    def _display(self, steps: list[Step]) -> Iterator[str]:
        math, rows, left = self._notation.math, [], ""
        if link := steps[0].link:
            start = math(steps[0].statement.formula.syntax.args[0])
            if len(link[0]) <= _WIDEST_LEFT:
                left = start
            else:
                left = r"\quad"
                rows.append(rf"&\pacline{{\hspace{{-1em}}{start}}}{{}} \notag")
        for step in steps:
            syntax = step.statement.formula.syntax
            if step.link:
                relation = _RELATIONS.get(step.link[1], step.link[1])
                formula = f"{{}}{relation} {math(syntax.args[1])}"
            else:
                formula = math(syntax)
            found = self._results[step]
            tag = rf"\label{{{self._label(step)}}}"
            head = left if step is steps[0] else ""
            rows.append(rf"{head} &\pacline{{{formula}}}{{{self._reason(found)}}} {tag}".lstrip())
        yield rf"\pacleft{{{left}}}\begin{{align}}"
        yield " \\\\\n".join(f"  {row}" for row in rows)
        yield r"\end{align}"

    def _finite_check(self, found: StepResult) -> str:
        step = found.step
        mark = r"\pacchecked{Finite check" if found.fact else rf"\pacfailed{{{_failure(found)}"
        mark += rf" \refstepcounter{{equation}}\label{{{self._label(step)}}}(\theequation)"
        text = rf"\par {mark}:}} {self._notation.claim(step.statement)}."
        if found.fact:
            text += f" This was checked on that range only, in {counted(found.cases, 'case')}."
        if facts := yielded(found):
            text += f" It gives {phrase(facts, self._notation)}."
        return text + r"\par"

    def _reason(self, found: StepResult) -> str:
        if found.standing != "holds":
            return rf"\pacfailed{{{_failure(found)}}}"
        if found.verdict == "assumed":
            return r"\pacassumed{Assumed}"
        step = found.step
        references = self._references(self._citations.grounds(step))
        words = escape(found.method)
        if isinstance(step.reason, Use) and step.reason.proof in self._labels:
            words = rf"\paclink{{{self._labels[step.reason.proof]}}}{{{words}}}"
        if found.verdict == "checked":
            words = rf"\pacchecked{{Checked}} by {words}"
        elif references and found.method in ("an earlier step", "arithmetic", "cases"):
            return f"by {references}"
        return ", ".join(filter(None, [words, references]))

    def _remarks(self, step: Step) -> list[str]:
        """What is too long for the margin."""
        found, notation = self._results[step], self._notation
        said = []
        if found.standing != "holds":
            why = paragraph(findings(found, self._proof), notation, self._numbered)
            said.append(rf"\pacfailed{{Step {self._reference(step)} is not proved.}} {why}")
        if step.trust:
            lead = "Argued, not checked:" if step.trust.kind == "argued" else "Cited, not checked:"
            said.append(rf"\pacassumed{{{lead}}} {sentence(notation.prose(step.trust.source))}")
            if remark := evidence(found):
                said[-1] += f" ({paragraph([remark], notation)})"
        elif found.fact and not step.statement.check and is_qualified(found):
            how = sentence(phrase(method(found, self._proof), notation))
            said.append(f"Step {self._reference(step)}: {how}")
        if self._explain and found.fact and found.explanation:
            lines = "\n".join(map(self._explained, explained(found)))
            said.append(f"\\emph{{How {self._reference(step)} was proved.}}\n{lines}")
        return said

    def _explained(self, line: Line) -> str:
        words = phrase(line.parts, self._notation, prose=escape)
        return rf"\pacreasoning{{{min(line.depth, _DEEPEST) + 1}}}{{{words}}}"

    def _numbered(self, steps: Sequence[Step]) -> str:
        """A reader of the page has equation numbers, and not the file's lines."""
        return self._references([step for step in steps if step in self._results])

    def _references(self, steps: list[Step]) -> str:
        return ", ".join(
            "--".join(map(self._reference, run)) for run in self._citations.runs(steps)
        )

    def _label(self, step: Step) -> str:
        return f"{self._labels[self._proof]}:{self._citations.number(step)}"

    def _reference(self, step: Step) -> str:
        return rf"\eqref{{{self._label(step)}}}"


def _failure(found: StepResult) -> str:
    return "Not proved" if found.verdict == "unknown" else found.verdict.capitalize()
