"""One theorem's formulas, prose and declarations in LaTeX, with its own symbols."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence, Set
from itertools import groupby

from pacproof.logic.term import Term
from pacproof.proofs.model.proof import Block, Declaration, Proof, Statement
from pacproof.report.latex.text import escape
from pacproof.report.wording.entries import for_every, head, sort_in_words
from pacproof.report.wording.sentences import FormulaText, Sentence, as_text, listed
from pacproof.syntax.errors import FormulaError
from pacproof.syntax.parser import parse
from pacproof.syntax.printers.latex import latex_pieces, to_latex
from pacproof.syntax.printers.quoting import quote
from pacproof.syntax.tree import (
    FUNCTIONS,
    OF_ITEMS,
    PROPERTIES,
    UNRESERVED,
    Syntax,
    declared_with,
    free_names,
    name,
    parameters_of,
)

_SURELY_FITS = 70
"""A piece with no more source than this is narrower than any line."""
_RUN_IN = 400
"""The most source that the definitions in one running sentence have."""
_NAME = re.compile(r"[^\W\d]\w*")
_SUBSCRIPTED = re.compile(r"(?<!\w)([A-Za-z]{1,3})_([A-Za-z]{1,3})(?!\w)")
_OPERATION = re.compile(r"[*^]|\w\(| [-+<>=]=? ")
_NESTING = re.compile(r"\\ \\text\{(?:and|or)\}|\\[A-Za-z]+|\\.|[{}]")
_DEEPER = {"{": 1, "}": -1, r"\left": 1, r"\right": -1, r"\begin": 1, r"\end": -1}
_PROPOSITIONS = ("chain", "not", "and", "or", "implies")
_CLAIMING = {"forall", "exists", *PROPERTIES, *OF_ITEMS}
_ENGLISH = frozenset("aAI")
_STOPS = (".", "?", "!", r"\dots{}")


def sentence(text: str) -> str:
    return text if not text or text.removesuffix("{''}").endswith(_STOPS) else text + "."


class ProofNotation:
    def __init__(self, proof: Proof) -> None:
        self.proof = proof
        self.declarations = [entry for entry in proof.entries if isinstance(entry, Declaration)]
        names = {_declared(entry) for entry in self.declarations}
        blocks = (entry for entry in proof.entries if isinstance(entry, Block))
        names |= {block.variable.name for block in blocks if block.variable is not None}
        self._known = {*names, *FUNCTIONS, *UNRESERVED, "O", "Omega", "Theta"}
        symbols = {word: to_latex(name(word), proof.symbols) for word in names - _ENGLISH}
        # A name that is spelled out in formulas, such as `failure`, is also an English word.
        self._names = {
            word: symbol
            for word, symbol in symbols.items()
            if len(word) == 1 or not (f"{{{word}}}" in symbol or word in proof.symbols)
        }

    def prose(self, text: str) -> str:
        return escape(text, self._names)

    def mixed(self, text: str) -> str:
        """As `prose`, but a formula in the theorem's own names, such as ``2*eta``, is typeset."""
        words, done, start = text.split(), [], 0
        while start < len(words):
            end = start
            while end < len(words) and self._known.issuperset(_NAME.findall(words[end])):
                end += 1
            runs = ((n, self._formula(" ".join(words[start:n]))) for n in range(end, start, -1))
            plain = (start + 1, self._with_subscripts(words[start]))
            start, piece = next((run for run in runs if run[1]), plain)
            done.append(piece)
        return " ".join(done)

    def _with_subscripts(self, word: str) -> str:
        """A source's own symbol, such as ``R_S`` or ``L_con``, is no name of the theorem."""
        found = _SUBSCRIPTED.search(word)
        if not found or found[0] in self._names or min(map(len, found.groups())) > 1:
            return self.prose(word)
        base, index = (rf"\mathrm{{{x}}}" if x[1:] else x for x in found.groups())
        before, after = word[: found.start()], word[found.end() :]
        return self.prose(before) + rf"\({base}_{{{index}}}\)" + self._with_subscripts(after)

    def _formula(self, text: str) -> str:
        body = text.rstrip(".,;:")
        if not _OPERATION.search(body):
            return ""
        try:
            return self.inline(parse(body)) + text[len(body) :]
        except FormulaError:
            return ""

    def math(self, syntax: Syntax) -> str:
        """For math mode, with the places where a line may break."""
        pieces = [cut for piece in latex_pieces(syntax, self.proof.notation) for cut in _cut(piece)]
        return r" \pacbreak ".join(
            piece if len(piece) <= _SURELY_FITS else rf"\pacfit{{{piece}}}" for piece in pieces
        )

    def inline(self, subject: Syntax | Term | str) -> str:
        """Within a sentence. Text that is no formula stays text."""
        if isinstance(subject, str):
            try:
                return self.inline(parse(subject))
            except FormulaError:
                return self.prose(subject)
        return rf"\({self.math(quote(subject) if isinstance(subject, Term) else subject)}\)"

    def claim(self, statement: Statement) -> str:
        """A finite check has no formula, and says nothing beyond its range."""
        if statement.check is None:
            return self.inline(statement.formula.syntax)
        return f"{self.prose(statement.text)} (for {self.inline(statement.check.range)})"

    def conditions(self, statements: Iterable[Statement]) -> str:
        return listed([self.inline(statement.formula.syntax) for statement in statements])

    def needed(self, statements: Iterable[Statement], blocks: Sequence[Block]) -> list[Declaration]:
        """The declarations, seen from within `blocks`, without which one cannot read these."""
        wanted = {n for s in statements if not s.check for n in free_names(s.formula.syntax)}
        visible = [d for d in self.declarations if all(block in blocks for block in d.blocks)]
        while True:
            found = [entry for entry in visible if _declared(entry) in wanted]
            more = {word for entry in found for word in _mentioned(entry)}
            if more <= wanted:
                return found
            wanted |= more

    def declare(self, entries: Iterable[Declaration]) -> str:
        """Sentences that introduce them, in their order."""
        sentences, own = [], self.proof.notation.keys()
        for kind, group in groupby(entries, lambda entry: entry.kind):
            run = list(group)
            if kind == "define":
                sentences.append(_put([self._stated(d, _sign(d, own)) for d in run]))
            else:
                alike = groupby(
                    run, lambda d: (d.words or d.about, d.kind == "let" and d.meaning, for_every(d))
                )
                sentences.append(f"Let {listed([self._introduced(list(g)) for _, g in alike])}.")
        return "\n".join(sentences)

    def _introduced(self, alike: list[Declaration]) -> str:
        first, several = alike[0], len(alike) > 1
        subjects = ", ".join(self.inline(head(entry)) for entry in alike)
        if first.kind == "unspecified":
            return (
                f"{subjects} be {self.mixed(first.words or first.about) or 'fixed but unspecified'}"
            )
        if sort := sort_in_words(first, several):
            return f"{subjects} be {self._words(sort)}"
        return ", ".join(self._stated(entry, r"\sim") for entry in alike)

    def _stated(self, entry: Declaration, sign: str) -> str:
        equation = self.equation(self.inline(head(entry)), sign, self.inline(entry.meaning))
        return equation + self._words(for_every(entry))

    def _words(self, pieces: Sentence) -> str:
        """Of a declaration, whose words are not the author's and so need no escaping."""
        return "".join(
            self.inline(p.text) if isinstance(p, FormulaText) else as_text([p]) for p in pieces
        )

    @staticmethod
    def equation(left: str, sign: str, right: str) -> str:
        """Of two sides that are `inline`."""
        if left.endswith(r"\)") and right.startswith(r"\(") and right.endswith(r"\)"):
            return f"{left[:-2]} {sign} {right[2:]}"
        return rf"{left} \({sign}\) {right}"


def _put(definitions: Sequence[str]) -> str:
    """Long ones get a line each."""
    if len(definitions) < 2 or sum(map(len, definitions)) <= _RUN_IN:
        return f"Put {listed(definitions)}."
    line = r"\newline\hspace*{1em}"
    return f"Put{line}{f',{line}'.join(definitions)}."


def _cut(piece: str) -> list[str]:
    """A long piece may also break inside plain brackets, before an ``and`` or an ``or``."""
    if len(piece) <= _SURELY_FITS:
        return [piece]
    depth, cuts = 0, [0]
    for token in _NESTING.finditer(piece):
        depth += _DEEPER.get(token[0], 0)
        if token[0].startswith(r"\ \text") and token.start() and not depth:
            cuts.append(token.start())
    return [piece[start:end] for start, end in zip(cuts, [*cuts[1:], len(piece)], strict=True)]


def _sign(definition: Declaration, hidden: Set[str]) -> str:
    try:
        body = parse(definition.meaning)
    except FormulaError:
        return "="
    is_claim = body.kind in _PROPOSITIONS or (body.args and body.text in _CLAIMING - hidden)
    return r"\;:\Leftrightarrow\;" if is_claim else "="


def _declared(entry: Declaration) -> str:
    """As formulas spell it, which is in ASCII."""
    try:
        return parse(entry.signature).text
    except FormulaError:
        return entry.signature.partition("(")[0].strip()


def _mentioned(entry: Declaration) -> set[str]:
    try:
        if entry.kind == "unspecified":
            return set(parameters_of(parse(entry.signature)))
        return declared_with(parse(entry.signature), parse(entry.meaning))
    except FormulaError:
        return set()
