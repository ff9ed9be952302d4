"""A single claim in LaTeX, as a theorem of one step."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

from pacproof.logic import ops
from pacproof.logic.term import Term, conjunction, subterms
from pacproof.proofs.authoring.recording import Recording
from pacproof.proofs.model.place import Place
from pacproof.proofs.model.proof import Draft, Proof, Statement
from pacproof.syntax.errors import FormulaError
from pacproof.syntax.formula import Formula
from pacproof.syntax.printers.latex_names import name_to_latex
from pacproof.syntax.printers.quoting import describe, quote
from pacproof.tex.annotations.setting import Setting
from pacproof.tex.document import Directive
from pacproof.tex.formulas.items import Item, Items, has, key, split
from pacproof.tex.posing.gathering import Plan
from pacproof.tex.posing.goal import ILL_FORMED, Posed, posed
from pacproof.tex.posing.known import claims_of, is_claim, known_of
from pacproof.tex.posing.question import Question, Said
from pacproof.tex.prose.relations import chain_of, listed, text_of
from pacproof.tex.prose.sorts import habits_of
from pacproof.tex.terms.habits import INDICES, Trait
from pacproof.tex.terms.reach import letters_bound_by
from pacproof.tex.terms.reader import readings
from pacproof.tex.terms.stems import index_letters, items_of, mentioned, rows
from pacproof.tex.theorems import proof_of
from pacproof.theories.probability.symbols import SURELY

_NOWHERE = Place("", 1)
_BINDING_MORE_WEAKLY = (r"\lor", r"\vee", r"\iff", r"\impliedby", r"\forall", r"\exists")


def question(claim: str, assume: Sequence[str], kinds: Mapping[str, str]) -> Proof:
    """With its means, sums and norms as the terms that they are, wherever all can be read so."""
    try:
        plain = _of_numbers(claim, assume, kinds)
    except FormulaError as error:
        if found := _in_full(claim, assume, kinds) or _with_conditions(claim, assume, kinds):
            return found
        raise error from None
    terms = (*plain.given, plain.claim)
    has_stand_ins = (
        plain.draft and plain.draft.signs and any(ops.UNSPECIFIED in x.ops for x in terms)
    )
    return (has_stand_ins and _in_full(claim, assume, kinds)) or plain


def _with_conditions(claim: str, assume: Sequence[str], kinds: Mapping[str, str]) -> Proof | None:
    r"""A law, as in ``X \sim N(0, 1) \implies ...``, can be a hypothesis and no part of a claim."""
    sides, _ = split(items_of(claim), (r"\implies",))
    if len(sides) != 2 or not has(sides[0], (r"\sim",)) or has(sides[0], _BINDING_MORE_WEAKLY):
        return None
    conditions = [text_of(claim, part) for part in split(sides[0], (r"\land",))[0]]
    if has(sides[1], (r"\iff", r"\impliedby")):
        return None
    return _in_full(text_of(claim, sides[1]), assume, kinds, conditions)


def _of_numbers(claim: str, assume: Sequence[str], kinds: Mapping[str, str]) -> Proof:
    notes = [Directive("assume", text, _NOWHERE) for text in assume]
    setting = Setting("claim", notes, [claim], kinds)
    statement = setting.claim(setting.notation.read(claim))
    setting.recording.add("conclusion", statement, place=_NOWHERE, doubt=setting.doubt(statement))
    return proof_of("claim", "claim", _NOWHERE, setting, Draft("", "claim", setting.signs))


def _in_full(
    claim: str, assume: Sequence[str], kinds: Mapping[str, str], conditions: Sequence[str] = ()
) -> Proof | None:
    """Nothing, if any part would be forgotten, or read in one of two ways.

    The `conditions` of an implication become hypotheses, which an event cannot: it would then hold
    almost surely, where its author may speak only of the outcomes at which it holds.
    """
    if not {*kinds.values()} <= {"real", "int", "integer"}:
        return None
    told: defaultdict[str, set[Trait]] = defaultdict(set)
    for name, kind in kinds.items():
        for stem in mentioned(name if "\\" in name else name_to_latex(name)):
            told[stem] |= {"scalar", "factor", "fixed", "variable"}
            told[stem].add("scalar" if kind == "real" else "integer")
    pieces = [piece for text in assume for piece in listed(text)]
    assumed = len(pieces)
    pieces += [piece for text in conditions for piece in listed(text)]
    habits = habits_of([claim, *pieces], told)
    operators = (item for row in rows(items_of(claim)) for item in row if item.is_large)
    bound = {letter.key for item in operators for letter in letters_bound_by(item)} & INDICES
    bound -= {x for piece in pieces for x in mentioned(piece) - index_letters(items_of(piece))}
    general = [tuple(sorted(index_letters(items_of(piece)) & bound)) for piece in pieces]
    said = [
        Said(piece, "hypothesis", general=own) for piece, own in zip(pieces, general, strict=True)
    ]
    known = [x for n, each in enumerate(said) if (x := known_of(n, each, habits))]
    try:
        chain = chain_of(claim)
        [read] = (
            claims_of(Question(*chain[0][:3], habits=habits))
            if len(chain) == 1
            else readings(claim, habits)
        )
        if len(known) < len(said) or not is_claim(read.syntax):
            return None
        if read.doubts.union(*(x.doubts for x in known)) & {"reading", "unread"}:
            return None
        parts = zip([claim, *pieces], [read.doubts, *(x.doubts for x in known)], strict=True)
        if any("finite" in doubts and _fixes_a_range(text) for text, doubts in parts):
            return None
        found = posed(read, known, Plan(given=tuple(range(len(known))), customary=False), habits)
    except ILL_FORMED:
        return None
    if found.dropped or found.asymptotic:
        return None
    if any(SURELY in x.ops and origin.number >= assumed for x, origin in found.origins.items()):
        return None
    # Of what makes its terms defined, only that the means exist is taken for granted.
    granted = {x: o for x, o in found.origins.items() if o.kind != "defined" or _is_of_a_mean(x)}
    return as_proof(replace(found, origins=granted))


def _fixes_a_range(latex: str) -> bool:
    """Whether a quantifier, a bound or a set of numbers rules out "any finite set" as a range."""
    items = [item for row in rows(items_of(latex)) for item in row]
    below = [x for item in items if item.is_large for row in rows(item.sub or ()) for x in row]
    return (
        has(items, (r"\forall", r"\exists"))
        or has(below, ("<", "<=", ">=", ">"))
        or any(x.text == r"\mathbb" for x in below)
        or any(_is_computed_with(x.sub, items) for x in items if x.is_large and x.sub)
    )


def _is_computed_with(subscript: Items, items: Sequence[Item]) -> bool:
    r"""Whether the lone letter of ``\sup_a`` is a number, and not just an index or argument."""
    lists = [x.sub for x in items if x.sub]
    lists += [b.inside for a, b in pairwise(items) if a.is_symbol and b.is_bracket]
    alone = sum(key(part) == key(subscript) for own in lists for part in split(own, ",")[0])
    return len(subscript) == 1 and sum(x.nucleus.key == key(subscript) for x in items) > alone


def as_proof(found: Posed, assume: Sequence[str] = ()) -> Proof:
    """`assume` holds further hypotheses, in the plain syntax."""
    recording = Recording(found.scope)
    for term in found.origins:
        recording.add_hypothesis(
            Statement(describe(term), Formula(quote(term)), term, place=_NOWHERE)
        )
    for text in assume:
        recording.add_hypothesis(recording.hypothesis(text))
    statement = Statement(str(found.shown), Formula(found.shown), conjunction(found.goal.claim))
    recording.add("conclusion", statement, place=_NOWHERE)
    draft = Draft("", "claim", {}, spellings=found.naming.latex)
    hypotheses, entries = tuple(recording.hypotheses), tuple(recording.entries)
    return replace(
        Proof("claim", "claim", "", _NOWHERE, found.scope.names, hypotheses, entries), draft=draft
    )


def _is_of_a_mean(term: Term) -> bool:
    return any(part.op is ops.CONVERGES and ops.RANDOM in part.ops for part in subterms(term))
