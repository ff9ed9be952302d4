"""Whether a law that no formula gives may make up for a slip.

Words such as "by symmetry" may give one to any part of a link. Words such as "unit vector" give
one to their own symbol, and a form with a second reading to what stands inside it.
"""

from __future__ import annotations

from pacproof.syntax.tree import Syntax
from pacproof.tex.judging.repairs import Repair
from pacproof.tex.posing.abstraction import compounds, is_compound
from pacproof.tex.posing.question import Question
from pacproof.tex.terms.reader import Read
from pacproof.tex.terms.stems import mentioned
from pacproof.tex.terms.symbols import is_measure, is_symbol, number, stem_in


def is_clouded(question: Question, read: Read) -> bool:
    """By words that are not read, or by another reading."""
    return question.is_clouded or "reading" in read.doubts or bool(_special(question))


def is_only_in_part(question: Question, read: Read) -> bool:
    """Whether all that clouds it are symbols with laws of their own, each on both sides."""
    special = _special(question)
    is_shared = special <= mentioned(question.left) & mentioned(question.right)
    return is_shared and not (question.is_clouded or "reading" in read.doubts)


def is_lawless(question: Question, read: Read, mended: Repair) -> bool:
    """Whether no symmetry, unit length or other reading is likely to make up for such a slip."""
    if not question.is_clouded and _is_out_of_reach(question, read, mended):
        return True
    if not question.is_clouded and _flips_a_term(read, mended):
        return True
    # Those act on a sign or a power, or inside a mean, a sum or a norm.
    written, repaired = (
        (compounds(x), [y.args[1] for y in x.walk() if y.kind == "pow" and is_symbol(y.args[0])])
        for x in (read.syntax, mended.claim)
    )
    has_laws = question.is_clouded or _special(question) or "finite" in read.doubts
    kinds = ("number",) if has_laws else ("number", "sign", "inverse")
    return question.relation == "==" and mended.edit.kind in kinds and written == repaired


def _flips_a_term(read: Read, mended: Repair) -> bool:
    """In an equation, a term that a law makes 0 is dropped, and is not given the other sign.

    That may happen to a mean, to a value at 0, and to a cross term that only one side has.
    """
    if read.syntax.operators != ("==",) or mended.edit.kind != "sign" or "reading" in read.doubts:
        return False
    around, changed = _difference(read.syntax, mended.claim)
    is_outside = all(x.kind in ("chain", "add", "mul", "sum") for x in around)
    is_a_term = bool(around) and around[-1].kind == "add" and len(changed) == 1
    shared = compounds(read.syntax.args[0]) & compounds(read.syntax.args[-1])
    may_vanish = any(
        is_measure(x)
        or (is_symbol(x) and number(0) in x.args)
        or (x.text == "dot" and x not in shared)
        for x in changed[0].walk()
    )
    return is_outside and is_a_term and not may_vanish


def _special(question: Question) -> set[str]:
    return {stem for stem in mentioned(question.latex) if question.habits.has(stem, "special")}


def _is_out_of_reach(question: Question, read: Read, mended: Repair) -> bool:
    """Whether the edit is of plain numbers, in a place where no such law acts."""
    if mended.edit.kind in ("direction", "omission"):
        return False
    around, changed = _difference(read.syntax, mended.claim)
    if "reading" in read.doubts and any(
        is_compound(x) or (is_symbol(x) and x.args)
        for x in (*around, *(y for part in changed for y in part.walk()))
    ):
        return False
    # A law of a random variable acts on all that is averaged with it, and a sign under a bar.
    reached = (x for x in around if is_measure(x) or x.text in ("abs", "norm", "dot"))
    powers = (x for x in around if x.kind == "pow")
    parts = (*changed, *reached, *powers)
    return _special(question).isdisjoint(stem_in(x) for part in parts for x in part.walk())


def _difference(written: Syntax, edited: Syntax) -> tuple[list[Syntax], list[Syntax]]:
    """The terms around the place where they differ, and what each has there."""
    around: list[Syntax] = []
    while (written.kind, written.text, len(written.args)) == (
        edited.kind,
        edited.text,
        len(edited.args),
    ):
        pairs = [(a, b) for a, b in zip(written.args, edited.args, strict=True) if a != b]
        if written.kind == "add" and not pairs:
            signs = zip(written.operators, edited.operators, written.args[1:], strict=True)
            return [*around, written], [term for a, b, term in signs if a != b]
        if len(pairs) != 1 or written.operators != edited.operators:
            break
        around.append(written)
        [(written, edited)] = pairs
    return around, [written, edited]
