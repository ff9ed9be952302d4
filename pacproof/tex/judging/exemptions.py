"""Links that may be false as they were read, and are still not to be accused."""

from __future__ import annotations

import re

from pacproof.syntax.tree import Syntax
from pacproof.tex.judging.clouds import is_clouded, is_lawless, is_only_in_part
from pacproof.tex.judging.relevance import Relevance
from pacproof.tex.judging.repairs import NAMING, Repair
from pacproof.tex.posing.instances import applications
from pacproof.tex.posing.known import is_asymptotic
from pacproof.tex.posing.question import Question
from pacproof.tex.posing.randomness import measures_in
from pacproof.tex.terms.reader import Read
from pacproof.tex.terms.symbols import bound_in, free_texts, is_symbol, kind_of, placed, shape_of

SHORT = 20
"""Nodes. A condition with no more is often one edit from an identity by chance."""
_DECIMAL = re.compile(r"\d*\.\d\d+")


def is_meant(question: Question, read: Read) -> bool:
    """Whether the text claims it exactly as it was read."""
    claim = read.syntax
    is_rough = is_asymptotic(claim) or _frees_an_index(claim) or _is_rounded(claim)
    is_doubtful = "reading" in read.doubts and (question.annotated or question.relation != "==")
    return question.asserted and not (is_rough or is_doubtful)


def is_exempt(question: Question, read: Read, relevance: Relevance) -> bool:
    """Whatever edit may prove it."""
    is_computed = question.is_in_a_chain or len([*read.syntax.walk()]) > SHORT
    is_identity = is_computed and question.relation == "=="
    is_clear = is_computed and is_only_in_part(question, read)
    if (question.is_hazy or (is_clouded(question, read) and not is_clear)) and not is_identity:
        return True
    is_stated = _gives_a_value(read.syntax) or _states_a_property(question, read, relevance)
    return is_stated and not question.annotated


def is_inexcusable(question: Question, read: Read, mended: Repair | None) -> bool:
    """Whether a link that is a remark, or is clouded, has a slip which that does not explain."""
    if _is_a_remark(question, read.syntax) and not (mended and mended.edit.kind == "sign"):
        return False
    return not is_clouded(question, read) or bool(mended and is_lawless(question, read, mended))


def _is_rounded(claim: Syntax) -> bool:
    """``1/3 = 0.333`` may be meant roughly, and ``floor(n/2) = n/2`` of an even n."""
    left, right = (
        {x.text for x in side.walk() if x.text in ("floor", "ceil") or _DECIMAL.fullmatch(x.text)}
        for side in (claim.args[0], claim.args[-1])
    )
    return claim.operators == ("==",) and left != right


def _is_a_remark(question: Question, claim: Syntax) -> bool:
    """A short equation in running text mostly says what some letter is, here and now."""
    is_short = len([*claim.walk()]) <= NAMING and bool(free_texts(claim))
    return is_short and question.is_inline and question.relation == "==" and not question.annotated


def _states_a_property(question: Question, read: Read, relevance: Relevance) -> bool:
    """As ``Var(f(Z)) <= E[f(Z)]`` does, of a function that only words describe."""
    if question.relation == "==" or question.is_in_a_chain:
        return False
    means = measures_in(read.syntax)
    functions = {x.text for mean in means for x in applications(mean) if "(" in shape_of(x)}
    return len([*read.syntax.walk()]) <= SHORT and not functions <= relevance.symbols


def _gives_a_value(claim: Syntax) -> bool:
    """As ``c = 0.5`` does, in some case or for some experiment."""
    name, value = claim.args[0], claim.args[-1]
    is_numeral = value.kind == "number" or (value.kind == "neg" and value.args[0].kind == "number")
    return claim.operators == ("==",) and kind_of(name) == "plain" and is_numeral


def _frees_an_index(claim: Syntax) -> bool:
    """As in ``Sum(E[X_i]) = n E[X_i]``, where the terms are meant to be alike."""
    bound = {part for part, around in placed(claim) if part.args and bound_in(around)}
    return any(
        part.args and is_symbol(part) and part in bound and not bound_in(around)
        and free_texts(part) & {x for _, others in placed(claim) for x in bound_in(others)}
        for part, around in placed(claim)
    )  # fmt: skip
